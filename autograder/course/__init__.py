"""A course on disk: its assignments, their settings and their stubs."""

from .folders import Assignment, Course, bundled_course, find_course

__all__ = ["Assignment", "Course", "bundled_course", "find_course"]
