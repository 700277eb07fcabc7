"""Reads any YAML file against a JSON Schema, and tells its mistakes in the author's words."""
