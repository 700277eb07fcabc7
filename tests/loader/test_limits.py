import subprocess
import sys

import pytest
from support.command import environment
from support.loading import HEAD, fixture, problems

from agent_shell_contract.loader.reader import limits

STEPS = "steps: [{run: x}]\n"
LAUGHS = "".join(f"k{n}: &k{n} [{f'*k{n - 1}, ' * 9}]\n" for n in range(1, 30))
LADDER = "".join(f"k{n}: &k{n} [*k{n - 1}]\n" for n in range(1, 100))
PAST_A_LIMIT = {
    "size": ("#" * limits.FILE_BYTES, "larger than the limit of 1 MiB"),
    "brackets": ("k: " + "[" * 100_000, "deeper than the limit of 32"),
    "dashes": ("k:\n" + "- " * 100_000, "deeper than the limit of 32"),
    "alias-depth": ("k0: &k0 x\n" + LADDER, "deeper than the limit of 32"),
    "alias-width": ("k0: &k0 x\n" + LAUGHS, "limit of 20,000 keys"),
    "alias-text": (f"why: &a {'x' * 500_000}\ntags: [{'*a, ' * 999}]", "4,194,304 characters"),
    "steps": ("steps:\n" + "- run: x\n" * 501, "501 steps, past the limit of 500"),
    "values": (
        "values: {v: {text: x, times: 9000000}}\nsteps: [{run: '" + "${{ v }}" * 4 + "'}]",
        "limit of 32 MiB",
    ),
    "pattern": (
        f"steps: [{{run: x, expect: {{stdout: {{matches: {'(a|b)' * 2001}}}}}}}]",
        "at most 10000 characters",
    ),
    "problems": (STEPS + "".join(f"k{n}: x\n" for n in range(300)), "fix the first 200"),
}
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (256 << 20, 256 << 20))
from agent_shell_contract.cli import main
sys.exit(main())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory cap")
def test_files_past_a_limit_are_refused_under_a_memory_cap_and_hide_no_other(tmp_path):
    for name, (body, _) in PAST_A_LIMIT.items():
        (tmp_path / f"{name}.yaml").write_text(f"id: {name}\ntitle: A\n{body}", encoding="utf-8")
    (tmp_path / "zz.yaml").write_text(HEAD + "steps: [{rnu: x}]", encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, "validate", "."],
        cwd=tmp_path,
        env=environment(),
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert done.returncode == 1, done.stderr
    last = {line.partition(".yaml:")[0]: line for line in done.stdout.splitlines()}
    for name, (_, message) in PAST_A_LIMIT.items():
        assert message in last[name]
    assert "did you mean 'run'" in last["zz"]


def test_the_most_steps_fit_within_the_other_limits():
    step = "- {run: x, timeout: 1, expect: {exit_code: 0, stdout: {contains: [a, b]}}}\n"
    assert len(fixture("steps:\n" + step * 500).steps) == 500


def test_a_number_too_long_to_convert_is_refused():
    [found] = problems(f"{HEAD}steps: [{{run: x, timeout: {'9' * 5000}}}]")
    assert "not a number of seconds" in found
    assert len(found) < 200
