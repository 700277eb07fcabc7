"""The verdicts that the two references must get."""

from agent_shell_contract import loader

# Off Windows, a reference skips the `windows-` family, and passes all the others but these.
UNSUPPORTED = {
    "subprocess-reference": (
        "background-follows-session",
        "cancel-notice-heeded",
        "cwd-sticky-after-failure",
        "cwd-sticky-follows-shell",
        "cwd-sticky-with-exit-trap",
        "cwd-workspace-moved",
        "env-aliases-kept",
        "env-sticky-is-faithful",
        "output-stream-order",
        "parallel-keeps-variables",
        "session-path-changed",
        "session-state-after-timeout",
        "startup-kept-whole",
        "startup-path-from-rc",
        "startup-path-kept",
    ),
    "pty-reference": (
        "cancel-notice-heeded",
        "cwd-workspace-moved",
        "env-aliases-kept",
        "output-carriage-return",
        "startup-kept-whole",
        "startup-path-from-rc",
        "startup-path-kept",
        "stdin-guard-with-redirect",
        "stdin-no-hang",
    ),
}
# Neither is called through a tool, or has a model to tell of a job's end.
NEED_A_MODEL = ("background-notice-", "call-argument-")


def verdicts_of(adapter):
    usual = {id: "skip" if id.startswith("windows-") else "pass" for id in loader.bundled_ids()}
    out_of_reach = [id for id in usual if id.startswith((*NEED_A_MODEL, "container-"))]
    return usual | dict.fromkeys([*UNSUPPORTED[adapter], *out_of_reach], "unsupported")
