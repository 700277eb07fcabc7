// The adapter for pi's bash tool. docs/runners/pi.md gives the reasons for its features.

import { Library, catalogRecord, checkOptions, useScratchFolder } from "../adapters/node/library.mjs";
import { Refused, atOnce, serve } from "../adapters/node/protocol.mjs";

// pi throws unless the command succeeded, and says why in a last paragraph.
const ENDING =
  /(?:^|\n\n)Command (?:exited with code (?<code>-?\d+)|(?<timeout>timed out) after \S+ seconds|aborted)$/;
const CUT = /\n\n\[Showing (?:lines|last) [^\n]* Full output: [^\n]*\]$/;
// pi's refusal, and Node's two.
const NOT_STARTED = /^Working directory does not exist|^spawn |without null bytes/;

let library, pi, tool;

await serve({
  async hello({ options = {} }) {
    checkOptions(options, ["package"]);
    const { hello, name, tested } = catalogRecord();
    library = new Library({ name, tested, folder: options.package });
    process.env.PI_OFFLINE = "1";
    process.env.PI_CODING_AGENT_DIR = useScratchFolder();
    pi = await library.import("dist/index.js", ["createBashTool", "getShellConfig"]);
    const chosen = await library.api("getShellConfig", () => pi.getShellConfig());
    const shell = library.field("getShellConfig", chosen, "shell", "string");
    return { ...hello, runner: String(library), shell };
  },

  async open({ cwd }) {
    tool = await library.api("createBashTool", () => pi.createBashTool(cwd));
    library.field("createBashTool", tool, "execute", "function");
  },

  async run({ command, timeout }, signal) {
    let reply;
    try {
      reply = await tool.execute("asc", { command, timeout }, signal);
    } catch (error) {
      return failure(error);
    }
    return result(library.field("execute", reply, "content.0.text", "string"), { exit_code: 0 });
  },

  // As pi's agent loop does by default.
  run_together({ calls }, signal) {
    return atOnce(calls, (each) => this.run(each, signal));
  },

  // pi keeps nothing between commands, and ends nothing with a session.
  close() {},
});

function failure(error) {
  const text = library.field("execute", error, "message", "string");
  const ending = ENDING.exec(text);
  if (ending) {
    const { code, timeout } = ending.groups;
    const exit_code = code === undefined ? null : Number(code);
    return result(text.slice(0, ending.index), { exit_code, timed_out: Boolean(timeout), raw: text });
  }
  if (NOT_STARTED.test(text)) throw new Refused(text);
  if (error instanceof TypeError) throw library.raised("execute", error);
  const end = JSON.stringify(text.slice(-80));
  throw library.changed("execute", `the field 'message' has an unknown ending: ${end}`);
}

function result(text, { exit_code, timed_out = false, raw = text }) {
  const stdout = text === "(no output)" ? "" : text.replace(CUT, "");
  return { stdout, stderr: "", exit_code, timed_out, truncated: CUT.test(text), raw };
}
