// The adapter for pi's bash tool. docs/runners/pi.md gives the reasons for its features.

import { Library, catalogRecord, checkOptions, useScratchFolder } from "../adapters/node/library.mjs";
import { Refused, atOnce, serve } from "../adapters/node/protocol.mjs";

// Unless the command succeeded, pi throws or sets `isError`, and says why in a last paragraph.
const ENDING =
  /(?:^|\n\n)Command (?:exited with code (?<code>-?\d+)|(?<timeout>timed out) after \S+ seconds(?:\. The shell exited [^\n]*)?|aborted|terminated without an exit code)$/;
const CUT = /\n\n\[Showing (?:lines|last) [^\n]* (?:Full|Could not save the full) output: [^\n]*\]$/;
// pi's two refusals, and Node's two.
const NOT_STARTED = /^Working directory does not exist|^Invalid timeout|^spawn |without null bytes/;

let library, pi, tool;

await serve({
  async hello({ options = {} }) {
    checkOptions(options, ["package"]);
    const { hello, ...record } = catalogRecord();
    library = new Library(record, options.package);
    process.env.PI_OFFLINE = "1";
    process.env.PI_CODING_AGENT_DIR = useScratchFolder();
    pi = await library.import("dist/index.js", ["createBashTool", "getShellConfig"]);
    const chosen = await library.api("getShellConfig", () => pi.getShellConfig());
    const shell = library.field("getShellConfig", chosen, "shell", "string");
    await library.tryOut(this);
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
      return thrown(error);
    }
    const text = library.field("execute", reply, "content.0.text", "string");
    return reply.isError ? failure(text, "content.0.text") : result(text, { exit_code: 0 });
  },

  // As pi's agent loop does by default.
  run_together({ calls }, signal) {
    return atOnce(calls, (each) => this.run(each, signal));
  },

  // pi keeps nothing between commands, and ends nothing with a session.
  close() {},
});

function thrown(error) {
  const text = library.field("execute", error, "message", "string");
  if (error instanceof TypeError && !NOT_STARTED.test(text)) throw library.raised("execute", error);
  return failure(text, "message");
}

function failure(text, field) {
  const ending = ENDING.exec(text);
  if (ending) {
    const { code, timeout } = ending.groups;
    const exit_code = code === undefined ? null : Number(code);
    return result(text.slice(0, ending.index), { exit_code, timed_out: Boolean(timeout), raw: text });
  }
  if (NOT_STARTED.test(text)) throw new Refused(text);
  const end = JSON.stringify(text.slice(-80));
  throw library.changed("execute", `the field '${field}' has an unknown ending: ${end}`);
}

function result(text, { exit_code, timed_out = false, raw = text }) {
  const stdout = text === "(no output)" ? "" : text.replace(CUT, "");
  return { stdout, stderr: "", exit_code, timed_out, truncated: CUT.test(text), raw };
}
