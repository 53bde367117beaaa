"""Gradescope: `bundle` writes the zip, and `run` is what the zip does with one submission."""

SUITE_FILE = "suite"
SETTINGS_FILE = "settings.json"
