unpublished: PyPI has only 0.19.0, and Hermes' makers publish its later releases elsewhere
about: >-
  The `terminal` and `process` tools of Hermes Agent, as its model gets them, on the local back end.
  Hermes runs as `hermes chat --query` with `--yolo`, a custom provider and only these tools. Its
  tirith scanner and its lazy installs are off, since both download programs.
limits:
  - The profile is for 0.19.0. It has not been tried on a later release, and the whole suite has not been run on it.
  - A job's output is the last 200 lines, as the action `log` gives them.
  - "The line `bash: no job control in this shell`, with which some jobs begin, is cut."
findings: []
