"""Runs fixtures through an adapter. It knows no fixture, runner or report format by name."""
