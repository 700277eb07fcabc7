about: >-
  `exec_command` and `write_stdin`, as Codex's default model reaches them: from a script, in the
  JavaScript tool `exec`. It runs as `codex app-server`, with no approvals, in the `workspace-write`
  sandbox.
limits:
  - The sandbox allows the network, since some fixtures reach a command on loopback.
  - "`/tmp` is not writable, since sandboxes that start at once trip over each other there. Each has its own `TMPDIR`, and a `TMPPREFIX` for zsh's here-documents."
  - Whichever shell a command asks for, it gets the variables that the start-up files of the account's login shell export.
  - The tool has no timeout, and only hands control back. The profile then sends Ctrl-C, which is the model's only way to stop a command. In the sandbox that ends all of the command's processes.
  - Input needs a terminal, so a job that is typed into gets one.
  - It runs the `exec` calls of one turn one after another, not always in their order. With `mode=direct` the commands overlap.
  - The whole suite has been run only in the default mode.
  - Before 0.144.0 the default model calls `exec_command` directly, so those releases always run as with `mode=direct`.
  - Before 0.140.0 Ctrl-C is refused for a command on pipes, so the model cannot stop one. Each fixture that needs a stop or a timeout then fails, for that one reason.
  - "`timeout-daemon`, `timeout-detached-child`, `host-end-ctrl-c` and `host-end-hang-up` pass only because of the sandbox. With `mode=full-access` they fail, and the other `timeout-*` fixtures that apply still pass."
  - Each call names its shell, so the passes of `host-shell-variable-*` say nothing of the one that it would choose.
shells: [zsh]
releases: ["0.111.0", "0.115.0", "0.128.0", "0.140.0", "0.144.0", "0.146.0", "0.151.0", "0.159.3", "0.166.0", "0.172.0", "0.177.3"]
findings:
  - finding: A character that is split between two polls is destroyed.
    fixtures: [background-utf8-across-polls]
    command: "`printf '\\342\\202'; sleep 3; printf '\\254'`, yielding after 1.5 s"
    seen: U+FFFD twice, in place of `€`
    since: "0.111.0 or earlier"
  - finding: A login shell replaces the PATH that Codex was started with.
    fixtures: [env-path-order]
    command: a program of the user's own, first on PATH
    seen: the system's runs, unless `login` is false
    design: true
  - finding: In the sandbox, commands start with SIGPIPE ignored.
    fixtures: [signal-sigpipe-default]
    command: "`yes | head -1`"
    seen: "`yes: standard output: Broken pipe`"
  - finding: In the sandbox, Ctrl-C kills with no warning.
    fixtures: [signal-term-before-kill, signal-term-before-stop, signal-term-reaches-children]
    command: "`trap 'touch cleaned' INT TERM HUP; sleep 71 & wait`"
    seen: "`cleaned` never appears"
  - finding: A missing folder is not named.
    fixtures: [cwd-param-missing-named]
    command: "`echo ran`, with `workdir` set to `nowhere`"
    seen: "`Failed to create unified exec process: No such file or directory`"
  - finding: Ctrl-C waits behind input that is not read.
    fixtures: [stdin-job-unread]
    command: "`sleep 72` on a terminal, sent 200 kB and then Ctrl-C"
    seen: it runs on
