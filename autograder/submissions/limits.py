"""What one submission may hold. Each limit lies far above real use."""

KB = 2**10
MB = 2**20

CODE_FILE_BYTES = 256 * KB
"""For a module, and for the code cells of a notebook together."""
CODE_BYTES = 1 * MB
DATA_FILE_BYTES = 1 * MB
DATA_BYTES = 8 * MB
NOTEBOOK_BYTES = 50 * MB
NOTEBOOK_VALUES = 2_000_000
"""Counted as commas and opening brackets: a parsed value takes 20 times its text's memory."""
NOTEBOOK_CELLS = 2_000
ZIP_BYTES = 100 * MB
PACKED_BYTES = 128 * MB
"""For all notebooks and zips together."""

FOLDER_ENTRIES = 1_000
ENTRIES = 3_000
FOLDER_DEPTH = 16
PATH_BYTES = 250
ZIP_ENTRIES = 50_000
"""Over all zips. It leaves room for a virtual environment, which is listed but never read."""
ZIP_DEPTH = 3


def describe(size: int) -> str:
    return f"{size // MB} MB" if size >= MB else f"{size // KB} KB"
