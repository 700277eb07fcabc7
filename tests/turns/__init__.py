"""Which heavy tests and real products `.ci/run` takes up at a commit. ASC_TURNS says how many."""

import os

#: `gate`: those whose turn it is. `all`: every test, and a broad sample of each product's verdicts.
#: Unset: every test, and a few verdicts of each product.
MODE = os.environ.get("ASC_TURNS", "")
