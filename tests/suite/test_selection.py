import pytest
from support.command import write_fixture

from agent_shell_contract import UsageError
from agent_shell_contract.suite.options import Options
from agent_shell_contract.suite.selection import select


@pytest.mark.parametrize(
    ("word", "hint"),
    [
        ("mine", "asc run fixtures/mine.yaml$"),
        ("mine.yaml", "asc run fixtures/mine.yaml$"),
        ("elsewhere/x y.yaml", "asc run 'elsewhere/x y.yaml'$"),
        ("output-exatc", "did you mean 'output-exact'"),
    ],
)
def test_an_id_that_means_a_file_is_told_to_be_a_path(tmp_path, monkeypatch, word, hint):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fixtures").mkdir()
    write_fixture("fixtures", "steps: [{run: echo}]", "mine")
    with pytest.raises(UsageError, match=hint):
        select(Options(fixtures=(word,)))
