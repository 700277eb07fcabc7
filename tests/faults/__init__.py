"""Runners with one realistic fault each. matrix.yaml names the fixtures that catch them.

A fault is a public class in a module of this package, with a one-line docstring that names the
mistake. It changes how a runner behaves, and never looks at which fixture is running or at the
probe's words. What the faults are built on is in `sound/`. The runners in `sweeping/` are wrong
about every command, and are tried on the whole suite.
"""
