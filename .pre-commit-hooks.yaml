- id: asc-validate
  name: Validate shell-runner fixtures
  description: Checks agent-shell-contract fixture files, and runs nothing.
  entry: asc validate
  language: python
  files: ^fixtures/.*\.ya?ml$
  # One process must see all the files to find an id that is used twice.
  require_serial: true
