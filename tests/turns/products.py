"""Which published verdicts are rechecked on the real products."""

import math
from dataclasses import dataclass
from functools import cache

from published import digests, rows
from support.command import ROOT

import turns
from agent_shell_contract import loader, registry
from agent_shell_contract.records.results import Status
from agent_shell_contract.reports import json_report
from turns import history

#: One for each thing that a profile describes: a result, a job, a cancel and a timeout.
BASICS = (
    "exit-code-exact",
    "background-output-while-running",
    "cancel-keeps-output",
    "timeout-process-tree",
)
#: A row is cut into slices that each took about so long when it was made.
SLICE_SECONDS = 30
#: How many slices a commit takes in their turn, and how many more for products with priority.
IN_TURN, WITH_PRIORITY = 3, 2
#: The broad sample has a row's failures and the basics, and more if those took less than this.
BROAD_SECONDS = 30


@dataclass(frozen=True)
class Product:
    name: str
    #: The fixtures of its row, and the time that they took. One with no row has the basics.
    ids: tuple[str, ...] = BASICS
    seconds: float = 1
    failures: tuple[str, ...] = ()
    lags: bool = False

    def slices(self, seconds=SLICE_SECONDS):
        count = min(math.ceil(self.seconds / seconds), len(self.ids))
        return [self.ids[first::count] for first in range(count)]

    def slice(self, number, seconds=SLICE_SECONDS):
        return (slices := self.slices(seconds))[number % len(slices)]


@dataclass(frozen=True)
class Recheck:
    name: str
    ids: tuple[str, ...]
    why: str

    def __str__(self):
        return f"{self.name}, {len(self.ids)} fixtures, {self.why}"


def chosen():
    if turns.MODE == "gate":
        return in_turn(known(), history.head())
    if turns.MODE == "all":
        return broad(known(), history.head())
    return [Recheck(product.name, BASICS, "the basics") for product in known()]


def in_turn(products, commit):
    # Each product's slices are spread over the whole ring, so that a commit gets several products.
    ring = sorted(
        ((index + (place + 1) / len(products)) / len(slices), product.name, ids)
        for place, product in enumerate(products)
        for slices in [product.slices()]
        for index, ids in enumerate(slices)
    )
    taken = (ring[(commit.number * IN_TURN + n) % len(ring)] for n in range(IN_TURN))
    return [Recheck(name, ids, "its turn") for _, name, ids in taken] + _first(products, commit)


def _first(products, commit):
    """Those that changed, then those of an earlier engine. Neither takes all from the other."""
    by_name = {product.name: product for product in products}
    changed = commit.by_change({name: paths(name) for name in by_name})
    lagging = [product.name for product in products if product.lags and product.name not in changed]
    found = []
    for names, why, reserved in (
        (changed, "changed", bool(lagging)),
        (lagging, "earlier engine", 0),
    ):
        count = min(len(names), WITH_PRIORITY - len(found) - reserved)
        for number in range(commit.number * count, (commit.number + 1) * count):
            lap, place = divmod(number, len(names))
            ids = dict.fromkeys((*BASICS, *by_name[names[place]].slice(lap)))
            found.append(Recheck(names[place], tuple(ids), why))
    return found


def broad(products, commit):
    """The dearest come first, so that none is left to run by itself at the end."""
    dearest = sorted(products, key=lambda product: -product.seconds)
    return [Recheck(each.name, _broad(each, commit), "a broad sample") for each in dearest]


def _broad(product, commit):
    ids = {*BASICS, *product.failures}
    if len(ids) * product.seconds / len(product.ids) < BROAD_SECONDS:
        ids.update(product.slice(commit.number, BROAD_SECONDS / 3))
    return tuple(sorted(ids))


@cache
def known():
    """A reference has no package, and other tests give it the whole suite."""
    products = [name for name, runner in registry.runners().items() if runner.package]
    return [_product(name) for each in products for name in rows.names_of(each) or [each]]


def paths(name):
    files = digests.files_of_runner(rows.runner_of(name))
    return [path.relative_to(ROOT).as_posix() for path in files]


def _product(name):
    if not (row := rows.Row(name)).path.exists():
        return Product(name)
    report, bundled = json_report.read(row.path), loader.bundled_ids()
    results = [result for result in report.results if result.id in bundled]
    failures = tuple(result.id for result in results if result.status == Status.FAIL)
    return Product(name, tuple(r.id for r in results), report.seconds, failures, row.lags())
