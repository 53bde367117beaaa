"""The names of a handout's files, for the code that writes it, runs in it and reads it back."""

SUITE_FILE = "autograder/public.suite"
ANSWERS_FILE = "answers.md"
EXPERIMENTS_FILE = "experiments.py"
SHEET_PAGE = "sheet.html"
FEEDBACK_PAGE = "feedback.html"
TOOL_FILES = ("check.py", "test_public.py", "conftest.py", "pytest.ini")

NO_ANSWER = "YOUR ANSWER HERE"
"""Stands in the answers file where a student is to write."""
