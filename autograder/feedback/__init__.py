"""What a student reads: the page, and the same as plain text.

Handouts carry a copy, so this package needs only the standard library and NumPy.
"""
