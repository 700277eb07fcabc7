"""Tells a published verdict that no longer holds from one run that went otherwise by chance."""

import warnings

#: The flags of each run. The later ones have less beside them.
RUNS = ((), ("--jobs=4",), ("--jobs=1",))
#: More differences than these are no chance, and are not worth a run one by one.
MOST_BY_CHANCE = 8


def differing(run, ids, published, varies):
    """Return what each run saw of the fixtures that differed in all of them.

    Where nothing is published any verdict will do, but there has to be one.
    """

    def holds(id, status):
        if id in varies:
            return status in ("pass", "fail")
        return status != "error" and status == published.get(id, status)

    seen = {id: [] for id in ids}
    for flags in RUNS:
        results = {result["id"]: result for result in run(list(seen), *flags)}
        for id in list(seen):
            result = results.get(id, {"status": "error", "message": "it was not run"})
            if not holds(id, result["status"]):
                seen[id].append(f"{result['status']}: {result['message']}")
            elif earlier := seen.pop(id):
                warnings.warn(f"{id} held only when run again, after {earlier}", stacklevel=2)
        if not seen or (flags and len(seen) > MOST_BY_CHANCE):
            break
    return seen
