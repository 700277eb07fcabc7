format: 1
id: stored-fail
title: A fixture of format 1 that no runner passes
level: should
why: The stored report needs a failure, with a process that outlives it.
issues:
  - https://example.org/issues/1
steps:
  - start: ${{ probe }} as server hold
    witness: [server]
  - check:
      processes: {server: gone}
    timeout: 0.2
