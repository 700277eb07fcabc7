# Proof that every bundled fixture can fail: each id, with what it catches. An item is either a
# runner with one fault, from this folder, which the tests run and require to fail:
#
#   timeout-process-tree:
#     - faults.ending:KillsOnlyTheShell
#
# or a real runner on which the fixture was seen to fail:
#
#   timeout-process-tree:
#     - {runner: some-agent, version: "1.2.3"}
#
# To run some pairs and see how they fail: python tests/faults/matrix.py 'timeout-*'
# The `windows-` pairs are run on Windows or under Wine only.
