// The adapter for Gemini CLI's shell tool. Calls go through the ToolExecutor, as a model's do, so
// what is parsed here is the text that a model reads. docs/runners/gemini-cli.md has the rest.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

import { Library, catalogRecord, checkOptions, useScratchFolder } from "../adapters/node/library.mjs";
import { Refused, Unavailable, atOnce, serve } from "../adapters/node/protocol.mjs";

const STOP_MILLISECONDS = 5000;
const PIPES = "on pipes (its interactive default is a terminal)";
const TERMINAL = "on a terminal";

// What the tools write around a command's output.
const CUT_BY_EXECUTOR = /^Output too large\. Showing first [^\n]*\n/;
const CUT_BY_BUFFER = /\n\[GEMINI_CLI_WARNING: Output truncated\. [^\n]*\]$/;
const ENVELOPE = /^<untrusted_context>\n(?<content>.*)\n<\/untrusted_context>$/s;
const FINISHED = /^Output: (?<body>.*)$/s;
const TRAILER =
  /(?:\nExit Code: (?<code>-?\d+))?(?:\nSignal: (?<signal>\d+))?(?:\nBackground PIDs: .*)?\nProcess Group PGID: \d+$/;
const CANCELLED = /^Command was (?<timeout>automatically )?cancelled [^\n]*(?:\n(?<output>.*))?$/s;
const BLOCKED = /^Command injection detected/;
const BACKGROUNDED =
  /Command (?:is running in background\. |moved to background \()PID: (?<pid>\d+)/;
const LISTED =
  /^\[PID \d+\] (?<state>RUNNING|EXITED): `.*`(?: \(Exit Code: (?<code>-?\d+)\))?(?: \(Signal: (?<signal>\d+)\))?\n?$/s;
const LOG = /^(?:Log is empty\.$|Full Log Output:\n|(?<cut>Showing last) \d+ of \d+ lines:\n)/;

let library, core, backgroundTools, onTerminal, session;

await serve({
  async hello({ options = {} }) {
    checkOptions(options, ["package", "mode"]);
    const { package: folder, mode = "pipes" } = options;
    if (mode !== "pipes" && mode !== "terminal") {
      throw new Unavailable(`--adapter-option mode is '${mode}'; give pipes or terminal`);
    }
    onTerminal = mode === "terminal";
    const { hello, ...record } = catalogRecord();
    library = new Library(record, folder);
    process.env.GEMINI_CLI_HOME = useScratchFolder();
    core = await library.import("dist/index.js", [
      "Config",
      "ShellTool",
      "ToolExecutor",
      "ShellExecutionService",
      "getShellConfiguration",
    ]);
    backgroundTools = await library.import("dist/src/tools/shellBackgroundTools.js", [
      "ListBackgroundProcessesTool",
      "ReadBackgroundOutputTool",
    ]);
    const chosen = core.getShellConfiguration();
    await library.tryOut(this);
    // In a GitHub workflow it switches by itself to a filter that passes some variables on.
    const filters = process.env.GITHUB_SHA || process.env.SURFACE === "Github";
    return {
      ...hello,
      runner: String(library),
      mode: `${onTerminal ? TERMINAL : PIPES}, no approvals, inactivity timeout set for each session`,
      features: [
        ...hello.features,
        ...(onTerminal ? ["tty"] : ["keeps-strays"]),
        ...(filters ? [] : ["inherits-env"]),
      ],
      shell: library.field("getShellConfiguration", chosen, "executable", "string"),
    };
  },

  async open({ cwd, env, timeout }) {
    const id = randomUUID();
    const config = await library.api("Config", () => newConfig(id, cwd, env, timeout));
    session = { id, config, jobs: [] };
  },

  async run({ command, cwd }, signal) {
    const text = await call(core.ShellTool, { command, dir_path: cwd }, signal);
    const whole = text.replace(CUT_BY_EXECUTOR, "");
    const { output, ...ending } = parseShellReply(whole);
    const stdout = output.replace(CUT_BY_BUFFER, "");
    const truncated = whole !== text || stdout !== output;
    return { stdout, stderr: "", truncated, ...ending, raw: text };
  },

  // As its scheduler does, unless the model sets `wait_for_previous`.
  run_together({ calls }, signal) {
    return atOnce(calls, (each) => this.run(each, signal));
  },

  async start({ command, cwd }) {
    const text = await call(core.ShellTool, { command, dir_path: cwd, is_background: true });
    const { pid } = match(BACKGROUNDED, text, "run_shell_command").groups;
    session.jobs.push(pid);
    return { job: pid };
  },

  async poll({ job }) {
    // In this order, so that a job that has ended comes with all its output.
    const [state, output] = [await status(job), await log(job)];
    return { ...state, ...output, raw: `${state.raw}\n${output.raw}` };
  },

  async stop({ job }) {
    await kill(job);
    // The call returns before its signal is sent, and the list learns of the end later still.
    const deadline = Date.now() + STOP_MILLISECONDS;
    while ((await status(job)).running && Date.now() < deadline) await sleep(20);
    return this.poll({ job });
  },

  // What the CLI does as it exits.
  async close() {
    await Promise.all(session.jobs.map(kill));
    await library.api("Config.dispose", () => session.config.dispose());
  },
});

async function newConfig(sessionId, cwd, env, timeout) {
  const config = new core.Config({
    sessionId,
    targetDir: cwd,
    cwd,
    env,
    model: "none",
    usageStatisticsEnabled: false,
    telemetry: { enabled: false },
    shellToolInactivityTimeout: timeout,
    interactive: onTerminal,
    enableInteractiveShell: onTerminal,
    ptyInfo: onTerminal ? "lydell-node-pty" : "child_process",
  });
  await config.storage.initialize();
  return config;
}

/** Call a tool, and return the text that the model would be given. */
async function call(Tool, args, signal = new AbortController().signal) {
  const { config } = session;
  const tool = await library.api(Tool.name, () => new Tool(config, config.getMessageBus()));
  let invocation;
  try {
    invocation = tool.build(args);
  } catch (error) {
    if (error instanceof TypeError) throw library.raised(`${Tool.name}.build`, error);
    throw new Refused(error.message);
  }
  const method = "ToolExecutor.execute";
  const request = { callId: randomUUID(), name: tool.name, args, prompt_id: session.id };
  const done = await library.api(method, () =>
    new core.ToolExecutor(config).execute({
      call: { request, tool, invocation },
      signal,
      onUpdateToolCall() {},
    }),
  );
  const failed = library.field(method, done, "status", "string") === "error";
  const path = `response.responseParts.0.functionResponse.response.${failed ? "error" : "output"}`;
  const text = library.field(method, done, path, "string");
  if (failed || BLOCKED.test(text)) throw new Refused(text);
  return text;
}

function parseShellReply(reply) {
  const text = ENVELOPE.exec(reply)?.groups.content ?? reply;
  const cancelled = CANCELLED.exec(text);
  if (cancelled) {
    const { output = "", timeout } = cancelled.groups;
    return { output, exit_code: null, timed_out: Boolean(timeout) };
  }
  const { body } = match(FINISHED, text, "run_shell_command").groups;
  const trailer = match(TRAILER, body, "run_shell_command");
  const output = body.slice(0, trailer.index);
  const { code, signal } = trailer.groups;
  return {
    output: output === "(empty)" ? "" : output,
    // The line is left out for 0, and for a shell that a signal ended.
    exit_code: code ? Number(code) : signal ? null : 0,
    timed_out: false,
    signal: signal && Number(signal),
  };
}

async function status(job) {
  const list = await call(backgroundTools.ListBackgroundProcessesTool, {});
  const entry = list.split(/^- (?=\[PID \d+\] )/m).find((text) => text.startsWith(`[PID ${job}]`));
  const { state, code, signal } = match(LISTED, entry ?? list, "list_background_processes").groups;
  return {
    running: state === "RUNNING",
    exit_code: code ? Number(code) : null,
    signal: signal && Number(signal),
    raw: list,
  };
}

async function log(job) {
  const text = await call(backgroundTools.ReadBackgroundOutputTool, { pid: Number(job) });
  const heading = match(LOG, text, "read_background_output");
  // The tool drops the last line's LF, which on a terminal leaves half a line ending.
  const stdout = text.slice(heading[0].length).replace(/\r$/, "");
  return { stdout, stderr: "", truncated: Boolean(heading.groups.cut), raw: text };
}

/** The model has no tool for this. It is the call behind the user's key that ends a job. */
function kill(job) {
  const service = core.ShellExecutionService;
  return library.api("ShellExecutionService.kill", () => service.kill(Number(job)));
}

function match(pattern, text, tool) {
  const found = pattern.exec(text);
  if (found) return found;
  const excerpt = text.length > 160 ? `${text.slice(0, 80)}…${text.slice(-80)}` : text;
  throw library.changed(tool, `the field 'output' has an unknown form: ${JSON.stringify(excerpt)}`);
}
