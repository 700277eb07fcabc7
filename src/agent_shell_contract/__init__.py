"""A conformance suite for the shell runners of coding agents."""

__version__ = "0.1.0"
