// The adapter for Gemini CLI's shell tool. Calls go through the ToolExecutor, as a model's do, so
// what is parsed here is the text that a model reads. docs/runners/gemini-cli.md has the rest.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

import { Library, catalogRecord, checkOptions, useScratchFolder } from "../adapters/node/library.mjs";
import { Refused, Unavailable, atOnce, serve } from "../adapters/node/protocol.mjs";

const STOP_MILLISECONDS = 5000;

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
const LOG = /^(?:Log is empty\.$|Full Log Output:\n)/;

let library, core, backgroundTools, onTerminal, session;

await serve({
  async hello({ options = {} }) {
    checkOptions(options, ["package", "mode"]);
    const { package: folder, mode = "pipes" } = options;
    if (mode !== "pipes" && mode !== "terminal") {
      throw new Unavailable(`--adapter-option mode is '${mode}'; give pipes or terminal`);
    }
    onTerminal = mode === "terminal";
    const { hello, name, tested } = catalogRecord();
    library = new Library({ name, tested, folder });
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
    // In a GitHub workflow it switches by itself to a filter that passes some variables on.
    const filters = process.env.GITHUB_SHA || process.env.SURFACE === "Github";
    return {
      ...hello,
      runner: String(library),
      mode: onTerminal ? "on a terminal" : "on pipes",
      features: [
        ...hello.features,
        ...(onTerminal ? ["tty"] : ["keeps-strays"]),
        ...(filters ? [] : ["inherits-env"]),
      ],
      shell: library.field("getShellConfiguration", chosen, "executable", "string"),
    };
  },

  open({ cwd, env }) {
    session = { id: randomUUID(), cwd, env, configs: new Map(), jobs: [] };
  },

  async run({ command, timeout, cwd }, signal) {
    const text = await call(core.ShellTool, { command, dir_path: cwd }, { timeout, signal });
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
    for (const config of session.configs.values()) {
      await library.api("Config.dispose", async () => (await config).dispose());
    }
  },
});

/** The timeout is a setting and not an argument, so a session has a Config for each timeout. */
function configFor(timeout) {
  // The promise is kept, so that calls made at once share one.
  if (!session.configs.has(timeout)) session.configs.set(timeout, newConfig(timeout));
  return session.configs.get(timeout);
}

async function newConfig(timeout) {
  const config = new core.Config({
    sessionId: session.id,
    targetDir: session.cwd,
    cwd: session.cwd,
    env: session.env,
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
async function call(Tool, args, { timeout, signal = new AbortController().signal } = {}) {
  const config = await library.api("Config", () => configFor(timeout));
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
  const args = { pid: Number(job), lines: Number.MAX_SAFE_INTEGER };
  const text = await call(backgroundTools.ReadBackgroundOutputTool, args);
  const heading = match(LOG, text, "read_background_output");
  // The tool drops the last line's LF, which on a terminal leaves half a line ending.
  return { stdout: text.slice(heading[0].length).replace(/\r$/, ""), stderr: "", raw: text };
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
