"""Real products get their published verdicts. turns/products.py chooses the fixtures."""

import pytest
from published import recheck, rows
from support import real
from turns import products


@pytest.mark.real_runner
@pytest.mark.sampled
@pytest.mark.parametrize("chosen", products.chosen(), ids=str)
def test_the_published_verdicts_hold(chosen):
    name, row = chosen.name, rows.Row(chosen.name).published()

    def run(ids, *flags):
        report = real.report(*rows.Row(name).arguments, *flags, *(f"--fixture={id}" for id in ids))
        assert not row or report["adapter"]["runner"] == row.adapter.runner
        return report["results"]

    published = {result.id: result.status for result in row.results} if row else {}
    differing = recheck.differing(run, chosen.ids, published, rows.notes(name).get("varies", ()))
    assert differing == {}, f"read each, then run: python tests/scripts/scoreboard.py --anew {name}"
