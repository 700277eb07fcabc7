"""Observes a runner's shell and features: for `asc detect`, for a function, and after failures."""
