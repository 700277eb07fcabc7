"""Leaves out the heavy tests whose turn it is not, and says which are left."""

import pytest

import turns
from agent_shell_contract import registry
from turns import choice, history, products

#: What a test with one of these marks is taken to cost, unless `heavy` says.
USUAL_SECONDS = {"wine": 50, "alone": 20, "real_runner": 5}
CHOSEN = pytest.StashKey[list]()


def seconds(item):
    if mark := item.get_closest_marker("heavy"):
        return mark.kwargs["seconds"]
    return next((cost for name, cost in USUAL_SECONDS.items() if item.get_closest_marker(name)), 0)


def about(item):
    """Its own file, the paths that its mark names, and the files of a runner that it is given."""
    mark = item.get_closest_marker("heavy")
    given = item.callspec.params.values() if hasattr(item, "callspec") else ()
    runners = [each for each in given if isinstance(each, str) and registry.is_built_in(each)]
    return [
        item.nodeid.partition("::")[0],
        *(mark.kwargs.get("about", ()) if mark else ()),
        *(path for name in runners for path in products.paths(registry.split(name)[0])),
    ]


# Before `-m` takes its part, so that every stage of a run makes the same choice.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    sampled = [item for item in items if item.get_closest_marker("sampled")]
    heavy = {item.nodeid: item for item in items if seconds(item) and item not in sampled}
    lines = [f"sampled: {item.nodeid}" for item in sampled]
    if turns.MODE == "gate":
        costs = {id: seconds(item) for id, item in heavy.items()}
        chosen = choice.tests(costs, {id: about(i) for id, i in heavy.items()}, history.head())
        lines += [f"{why}, about {costs[id]} s: {id}" for id, why in chosen.items()]
        waiting = {id: item for id, item in heavy.items() if id not in chosen}
        lines.append(f"{len(waiting)} other heavy tests wait for their turn")
        config.hook.pytest_deselected(items=list(waiting.values()))
        items[:] = [item for item in items if item.nodeid not in waiting]
    config.stash[CHOSEN] = lines


def pytest_report_collectionfinish(config):
    return config.stash.get(CHOSEN, []) if config.option.collectonly else []
