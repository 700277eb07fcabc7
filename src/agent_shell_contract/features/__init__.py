"""Observes a runner's shell and features, by running commands on it."""
