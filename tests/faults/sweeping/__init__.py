"""Runners that are wrong about every command but the one with which `asc` checks a runner.

They do run that one properly. Otherwise `asc` would end the run, and judge no fixture.
"""
