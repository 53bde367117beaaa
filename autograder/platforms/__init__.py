"""Adapters that put the engine inside nbgrader and Gradescope."""
