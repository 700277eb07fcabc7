"""What `asc try` shows and writes: the terminal's table, a bug report and a fixture."""
