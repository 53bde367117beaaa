"""Run, judge and diagnose one student's work. Needs only NumPy: handouts carry a copy."""
