"""Reading and writing spreadsheet-like text files, as exported or as saved again by people."""

import csv
import errno
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path

from .errors import InputError
from .files import write_atomically

MAX_BYTES = 50_000_000
MAX_ROWS = 500_000
_HEADER_WITHIN_ROWS = 30
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# A lone sign computes nothing, and Moodle needs its "-" back as it was.
_FORMULA = re.compile(r"\s*[=+@-]\s*\S|[\t\r]")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d\d?)?", re.ASCII)

Cell = str | float | None
HeaderTest = Callable[[list[str], list[str]], bool]
"""Is this row the header? It gets the `label` of each cell, in that row and in the next."""


@dataclass(frozen=True)
class Style:
    """How a file spells its table. Excel needs the default's byte order mark to see UTF-8."""

    encoding: str = "utf-8"
    bom: bool = True
    separator: str = ","
    newline: str = "\r\n"
    quote_all: bool = False


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    """Counted as a spreadsheet does: a cell with line breaks adds none."""
    cells: list[str]

    def text(self, column: int | None) -> str:
        """A cell without its padding or its guard against formulas; "" for no column."""
        text = "" if column is None else self.cells[column].strip()
        return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text


@dataclass(frozen=True)
class Table:
    path: Path
    style: Style
    header: list[str]
    rows: list[Row]
    """The rows below the header that hold something, each as wide as the header."""
    content: bytes

    def columns(self, *labels: str) -> list[int]:
        """The columns with these labels, in the order of `labels`."""
        present = [label(cell) for cell in self.header]
        return [at for wanted in labels for at, found in enumerate(present) if found == wanted]

    def column(self, *labels: str) -> int | None:
        return next(iter(self.columns(*labels)), None)

    def where(self, row: Row) -> str:
        return f"{self.path.name}, line {row.line}"


def label(text: str) -> str:
    """A heading or keyword without the case, underscores and spacing that people vary."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())


def parse_number(text: str) -> float:
    """Read 7.5, 7,5, 1,234.5 or 1.234,5. Raises ValueError, with the reason."""
    digits = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
        raise ValueError(f"{text!r} is ambiguous: its comma could mark thousands or decimals")
    if grouped := re.fullmatch(r"\d{1,3}([ .,])\d{3}(\1\d{3})*(?!\1)[.,]\d+", digits):
        digits = digits.replace(grouped[1], "")
    if not _NUMBER.fullmatch(digits):
        raise ValueError(f"{text!r} is not a number")
    return float(digits.replace(",", "."))


def read_table(path: Path, is_header: HeaderTest, expected: str) -> Table:
    """Read a table whose header may lie below a title. Raises InputError.

    The separator is the one that yields a header. `expected` describes that header, for the
    message when there is none.
    """
    from bs4.dammit import UnicodeDammit

    content = _read_bytes(path)
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    text = (decoded.unicode_markup or "").replace("\0", "")
    csv.field_size_limit(MAX_BYTES)
    headers = [
        (header, separator)
        for separator in ",;\t"
        if (header := _find_header(text, separator, is_header))
    ]
    if not headers:
        problem = "has no header row" if text.strip() else "is empty. It needs a header row"
        raise InputError(f"{path} {problem} {expected}.")
    header, separator = max(headers, key=lambda found: len(found[0].cells))

    padded = all(cell.startswith(" ") for cell in header.cells[1:] if cell)
    try:
        found = list(islice(_parse(text, separator, padded), MAX_ROWS + 1))
    except csv.Error as error:
        raise InputError(f"{path}, {error}") from None
    if len(found) > MAX_ROWS:
        raise InputError(f"{path} has more than {MAX_ROWS:,} rows.")
    header, *rows = (row for row in found if row.line >= header.line)
    for row in rows:
        _fit(row, len(header.cells), path, separator)

    newline = re.search(r"\r\n|\r|\n", text)
    style = Style(
        encoding=decoded.original_encoding or "utf-8",
        bom=len(decoded.markup) < len(content),
        separator=separator,
        newline=newline[0] if newline else "\r\n",
        quote_all=separator.join(f'"{cell}"' for cell in header.cells) in text,
    )
    return Table(path, style, [cell.strip() for cell in header.cells], rows, content)


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise InputError(f"{path} is larger than {MAX_BYTES // 1_000_000} MB.")
    if content.startswith(_WORKBOOK_SIGNATURES):
        raise InputError(f"{path} is a workbook or an archive. Save or export the table as CSV.")
    return content


def _parse(text: str, separator: str, padded: bool, strict: bool = True) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=padded, strict=strict
    )
    line = 0
    try:
        for line, cells in enumerate(reader, 1):
            if "".join(cells).strip():
                yield Row(line, cells)
    except csv.Error:
        raise csv.Error(f"line {line + 1}: a quotation mark is not closed with its cell.") from None


def _find_header(text: str, separator: str, is_header: HeaderTest) -> Row | None:
    top = islice(_parse(text, separator, padded=False, strict=False), _HEADER_WITHIN_ROWS)
    for row, below in pairwise([*top, Row(0, [])]):
        if is_header(_labels(row), _labels(below)):
            return row
    return None


def _labels(row: Row) -> list[str]:
    return [label(cell).strip('"') for cell in row.cells]


def _fit(row: Row, width: int, path: Path, separator: str) -> None:
    if "".join(row.cells[width:]).strip():
        raise InputError(
            f"{path}, line {row.line} has more cells than the header. "
            f"Put quotation marks around a value that contains {separator!r}."
        )
    row.cells[:] = (row.cells + [""] * width)[:width]


def write_table(path: Path, rows: Iterable[Sequence[Cell]], style: Style | None = None) -> None:
    """Write rows, the header first. Text that a spreadsheet would run gets a `'` before it."""
    style = style or Style()
    bom = "\ufeff".encode(style.encoding) if style.bom else b""
    write_atomically(path, bom + _encode(rows, style))


def append_rows(table: Table, rows: Iterable[Sequence[Cell]]) -> None:
    """Add rows after every byte that was read. Raises OSError if the file has changed since."""
    style = table.style
    ended = table.content.endswith(("\n".encode(style.encoding), "\r".encode(style.encoding)))
    gap = b"" if ended else style.newline.encode(style.encoding)
    content = table.content + gap + _encode(rows, style)
    # The file may be a link to a shared folder, with permissions that its owner chose.
    target = table.path.resolve()
    mode = target.stat().st_mode
    if target.read_bytes() != table.content:
        raise OSError(errno.EBUSY, "It was saved again during this run")
    write_atomically(target, content)
    target.chmod(mode)


def _encode(rows: Iterable[Sequence[Cell]], style: Style) -> bytes:
    lines = []
    for row in rows:
        line = io.StringIO()
        # With its own line end, the writer quotes a cell that holds either kind of line break.
        csv.writer(
            line,
            delimiter=style.separator,
            quoting=csv.QUOTE_ALL if style.quote_all else csv.QUOTE_MINIMAL,
        ).writerow(map(_as_text, row))
        lines.append(line.getvalue().removesuffix("\r\n") + style.newline)
    return "".join(lines).encode(style.encoding, errors="replace")


def _as_text(cell: Cell) -> str:
    text = "" if cell is None else str(cell).replace("\0", "")
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
