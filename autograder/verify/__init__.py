"""Test a course: its references, and whether its checks tell right answers from wrong ones."""
