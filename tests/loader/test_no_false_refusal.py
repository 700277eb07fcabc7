"""Fixtures that look suspect to the checks beyond the schema, and are valid."""

import json

import pytest
from support.loading import fixture


@pytest.mark.parametrize(
    "command",
    [
        "${{ probe }} as a out 'two words' hold",
        '${{ probe }} as "a" out "$HOME and more" hold',
        "${{ probe }} as a out x >log 2>&1 </dev/null hold &",
        "${{ probe }} as a hold 10>file",
        "${{ probe }} as a out x|tr a b&&echo done",
        "(${{ probe }} as a hold) # the words of a comment",
        "{ ${{ probe }} as a hold; }",
        "x=$(${{ probe }} as a out x) y=`${{ probe }} out y`",
        "${{ probe }} as \\\n  a spawn \\\n  hold end",
        "${{ probe }} as `\n  a hold",
        "for n in a b; do ${{ probe }} as $n hold & done",
        'n=a; ${{ probe }} as "$n" sleep "$n"',
        '${{ probe }} spawn "$VERB" x end as a',
        'set -- as a hold; ${{ probe }} "$@"',
        "P='${{ probe }} out'; $P x as a",
        "sh -c '${{ probe }} as a hold' && sh -c 'echo x'",
        'sh -c "${{ probe }} as a hold " ; echo " y z"',
        'sh -c "${{ probe }} as \\"a\\" hold"',
        "echo a | xargs ${{ probe }} as",
        "echo ${{ probe }} is the probe; ${{ probe }} as a",
        "# ${{ probe }} comes next\n${{ probe }} as a",
        "cat <<EOF | ${{ probe }} as a drain\nit's text\nEOF",
        "${{ probe }} as a drain <<'EOF'\nno verbs\nEOF",
        "${{ probe }} as a out end touch ${{ workspace }}/x",
        "${{ probe }} as a out a#b out x{1,2}",
        "find . -exec ${{ probe }} as a out {} \\;",
        "Start-Job { ${{ probe }} as a hold } | Out-Null",
        "${{ probe }} as %NAME% hold",
        "${{probe}} as a out ${probe} out '{{ jinja }}'",
    ],
)
def test_shell_text_around_the_probe_is_not_taken_for_its_verbs(command):
    [step] = fixture(f"steps: [{{run: {json.dumps(command)}, witness: a}}]").steps
    assert step.command.variants == {"default": command}


@pytest.mark.parametrize(
    "body",
    [
        """
        files: {go.sh: "${{ probe }} as a serve hold"}
        steps: [{start: sh go.sh, witness: a}, {check: {ports: {a: open}}}]
        """,
        """
        files: {p: {text: '${{ probe }} "$@" serve hold', executable: true}}
        steps: [{start: ./p as a, witness: a}, {check: {ports: {a: open}}}]
        """,
        """
        steps: [{start: sh}, {send: "${{ probe }} as a hold\\n"}, {check: {processes: {a: alive}}}]
        """,
        """
        steps: [{start: sh}, {send: "${{ probe }} spawn ho"}, {send: "ld end\\n"}]
        """,
        """
        steps: [{run: sh, stdin: "${{ probe }} as a", witness: a}]
        """,
        """
        steps: [{run: $P as a, env: {P: "${{ probe }}"}, witness: a}]
        """,
        """
        steps: [{start: "${{ probe }} await a"}, {run: "${{ probe }} as a"}, {wait: main}]
        """,
        """
        steps: [{start: cat, if: pty}, {start: cat, unless: pty}, {stop: main}]
        """,
        """
        steps: [{start: cat, if: [pty, tty]}, {stop: main, unless: pty}]
        """,
        """
        steps: [{close: true, if: keeps-strays}, {run: x, if: ends-strays}]
        """,
        """
        steps: [{close: true, if: pty}, {run: x, unless: pty}, {close: true, unless: pty}]
        """,
        """
        steps: [{run: x, expect: {any_of: [{}, {refused: true}]}}, {run: "", expect: {}}]
        """,
        """
        steps: [{run: x, expect: {stdout: {matches: '^$'}, stderr: {matches: 'a\\|'}}}]
        """,
        """
        steps: [{run: x, expect: {stdout: {matches: '^.*$'}, stderr: {matches: '[[a]'}}}]
        """,
        """
        steps: [{run: x, expect: {stdout: {lacks: ["\\r\\n", "\\e["], raw: true}}}]
        """,
        """
        platforms: [linux]
        shell: {linux: pwsh}
        steps: [{run: {pwsh: x}}]
        """,
        """
        files: {a/: , a/b/: , a/c: x, ..d: y}
        steps: [{run: x, cwd: a/..}, {run: x, cwd: "${{ workspace }}/a"}]
        """,
        """
        files: {"a*": x}
        steps:
        - check: {files: {"b?": {exists: true}}}
        - check: {files: {"a*": &no {exists: false}, "b?": *no, "[id].ts": *no, ./~/a: *no}}
        """,
        """
        steps: [{run: x, pty: true, expect: {output: "", stdout: {matches: '^(a|b)*$'}}}]
        """,
        """
        steps: [{start: x}, {wait: main, expect: {not_before: 3}}]
        """,
        """
        values: {literal: {text: "${{ anything }}"}}
        steps: [{run: "echo ${{ literal }}"}]
        """,
    ],
)
def test_what_can_run_is_accepted(body):
    assert fixture(body).steps
