format: 1
id: stored-pass
title: A fixture of format 1 with every kind of step
tags: [stored]
platforms: [linux, macos, windows]
requires: [background]
files:
  notes/a.txt: hello
steps:
  - name: both streams and a code
    run:
      default: ${{ probe }} out one err two exit 3
    expect:
      exit_code: [3]
      stdout: ONE
      stderr: {contains: TWO, lacks: [ONE], matches: "^T"}
  - start: ${{ probe }} as server read serve hold
    job: web
    witness: [server]
  - send: "go\n"
    job: web
    if: input
  - wait: web
    expect: {running: true}
  - check:
      processes: {server: alive}
      files:
        notes/a.txt: hello
  - stop: web
  - close: true
  - check:
      processes: {server: gone}
