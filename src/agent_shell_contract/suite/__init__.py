"""Runs many fixtures on one runner. It parses no flags and prints nothing."""
