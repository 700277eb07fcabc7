# The hook of .pre-commit-hooks.yaml, run with this checkout's own asc, which must be on PATH.
repos:
  - repo: local
    hooks:
      - id: asc-validate
        name: Validate shell-runner fixtures
        entry: asc validate
        language: system
        files: ^fixtures/.*\.ya?ml$
        require_serial: true
