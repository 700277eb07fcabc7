about: >-
  A small ACP client of ours on the official Python SDK, and not a product. The SDK runs no
  commands: it carries the messages to a client that starts and ends processes as
  `subprocess-reference` does, and keeps the end of their output. So the verdicts show what a
  careful client can reach within ACP, and what the protocol cannot express.
limits:
  - The calls are those of [`acp-client`](acp-client.md).
  - It has `ends-strays` because `terminal/release` ends the command's whole tree.
findings: []
