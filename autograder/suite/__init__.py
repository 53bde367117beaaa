"""Build an assignment's suite once, and keep it as data."""

from .cache import cache_folder, load_suite

__all__ = ["cache_folder", "load_suite"]
