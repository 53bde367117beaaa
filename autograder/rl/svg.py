"""Light SVG charts that set a student's numbers beside the reference's.

Series differ in width, dash, fill and label as well as colour, so they read in grey too.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..runtime.judge import Table, as_table
from ..runtime.suite import Case

YOURS, REFERENCE = "yours", "reference"
_STROKES = {
    YOURS: 'stroke="#b3400c" stroke-width="2"',
    REFERENCE: 'stroke="#9cc3e6" stroke-width="6"',
}
_DASHED = 'stroke="#444" stroke-width="1.2" stroke-dasharray="4 3"'
_FILLS = {YOURS: 'fill="#b3400c"', REFERENCE: 'fill="#dcebf7" stroke="#4a80b0"'}
_WIDTH, _HEIGHT = 360, 230
_LEFT, _RIGHT, _TOP, _BOTTOM = 50, 346, 52, 192
_CELL = 29
_ARROWS = "↑→↓←"


def drawable(case: Case, output: Any) -> Table | None:
    """The output as a table, if it has the reference's shape and numbers that fit on a chart."""
    table = as_table(output)
    if table is None or table.shape != np.shape(case.expected):
        return None
    return table if (np.abs(table) < 1e12).all() else None


def figure(title: str, body: str, width: int = _WIDTH, height: int = _HEIGHT) -> str:
    heading = text(width / 2, 16, title, 'font-size="12" font-weight="bold"')
    return (
        f'<svg viewBox="0 0 {width} {height}" width="{width}" role="img" fill="#222" '
        f'font-family="sans-serif" font-size="11" text-anchor="middle">'
        f'<title>{escape(title)}</title><rect width="{width}" height="{height}" fill="#fff"/>'
        f"{heading}{body}</svg>"
    )


def text(x: float, y: float, content: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(content)}</text>'


def lines(
    title: str, series: Mapping[str, ArrayLike], ticks: Mapping[int, str], x_label: str
) -> str:
    """Series of equal length, drawn in order. `ticks` labels some of their positions."""
    arrays = {name: np.asarray(values, dtype=float) for name, values in series.items()}
    axes, y_of = _y_axis(np.concatenate(list(arrays.values())))
    xs = np.linspace(_LEFT + 10, _RIGHT - 10, len(next(iter(arrays.values()))))
    parts = [axes, text((_LEFT + _RIGHT) / 2, _HEIGHT - 8, x_label)]
    parts += [text(xs[position], _BOTTOM + 15, label) for position, label in ticks.items()]
    for index, (name, values) in enumerate(arrays.items()):
        points = " ".join(
            map("%.0f,%.1f".__mod__, zip(xs.tolist(), y_of(values).tolist(), strict=True))
        )
        stroke, x = _STROKES.get(name, _DASHED), _LEFT + 100 * index
        parts += [
            f'<polyline points="{points}" fill="none" stroke-linejoin="round" {stroke}/>',
            f'<path d="M{x} 33h22" {stroke}/>',
            text(x + 27, 37, name, 'text-anchor="start"'),
        ]
    return figure(title, "".join(parts))


def bars(title: str, labels: Sequence[str], yours: ArrayLike, reference: ArrayLike) -> str:
    series = {YOURS: np.asarray(yours, dtype=float), REFERENCE: np.asarray(reference, dtype=float)}
    axes, y_of = _y_axis(np.concatenate([[0.0], *series.values()]))
    group = (_RIGHT - _LEFT) / len(labels)
    width, zero = min(0.38 * group, 46), float(y_of(np.zeros(1))[0])
    centres = _LEFT + group * (np.arange(len(labels)) + 0.5)
    parts = [
        axes,
        *(text(x, _BOTTOM + 15, label) for x, label in zip(centres, labels, strict=True)),
    ]
    for index, (name, values) in enumerate(series.items()):
        key = _LEFT + 100 * index
        parts += [
            f'<rect x="{key}" y="26" width="14" height="10" {_FILLS[name]}/>',
            text(key + 19, 35, name, 'text-anchor="start"'),
        ]
        for x, y, value in zip(centres + (index - 1) * width, y_of(values), values, strict=True):
            top, height = min(y, zero), abs(y - zero)
            parts += [
                f'<rect x="{x + 1:.0f}" y="{top:.1f}" width="{width - 2:.0f}" '
                f'height="{height:.1f}" {_FILLS[name]}/>',
                text(x + width / 2, top - 3, f"{value:.3g}", 'font-size="10"'),
            ]
    return figure(title, "".join(parts), height=_BOTTOM + 24)


def grid(
    title: str,
    values: Table,
    actions: NDArray[np.integer[Any]] | None = None,
    differs: NDArray[np.bool_] | None = None,
    labels: Mapping[int, str] | None = None,
) -> str:
    """A gridworld's values, darker where higher, with arrows. `labels` replace cells, by number."""
    rows, columns = values.shape
    labels = labels or {}
    shown = np.delete(values, list(labels))
    low, span = shown.min(), np.ptp(shown) or 1.0
    size = max(_CELL, min(46, (_WIDTH - 12) // columns))
    left = (_WIDTH - size * columns) / 2
    parts, frames = [], []
    for cell, ((row, column), value) in enumerate(np.ndenumerate(values)):
        x, y = left + size * column, 26 + size * row
        square = f'<rect x="{x:.0f}" y="{y}" width="{size}" height="{size}"'
        middle = x + size / 2, y + size / 2
        if cell in labels:
            parts += [
                f'{square} fill="#ddd" stroke="#fff"/>',
                text(middle[0], middle[1] + 4, labels[cell]),
            ]
            continue
        parts.append(
            f'{square} fill="hsl(207 60% {96 - 24 * (value - low) / span:.0f}%)" stroke="#fff"/>'
        )
        number = f"{value:.3g}" if abs(value) >= 1 else f"{value:.2f}"
        if actions is None:
            parts.append(text(middle[0], middle[1] + 4, number))
        else:
            arrow = _ARROWS[actions[row, column]]
            parts.append(text(middle[0], middle[1] - 1, arrow, 'font-size="14" font-weight="bold"'))
            parts.append(text(middle[0], middle[1] + 10, number, 'font-size="8.5"'))
        if differs is not None and differs[row, column]:
            frames.append(f'{square} fill="none" {_STROKES[YOURS]}/>')
    bottom = 26 + size * rows
    if frames:
        frames.append(text(_WIDTH / 2, bottom + 14, "Framed cells differ from the reference."))
    return figure(title, "".join(parts + frames), height=bottom + 20)


def _y_axis(values: Table) -> tuple[str, Callable[[Table], Table]]:
    low, high = float(values.min()), float(values.max())
    span = high - low if high - low > 1e-9 * max(1.0, abs(high)) else max(1.0, abs(high))
    power = 10 ** math.floor(math.log10(span / 4))
    step = next(power * n for n in (1, 2, 5, 10) if span / (power * n) <= 5)
    first = math.floor(low / step + 1e-9)
    ticks = step * np.arange(first, max(math.ceil(high / step - 1e-9), first + 1) + 1.0)

    def y_of(numbers: Table) -> Table:
        share: Table = (numbers - ticks[0]) / (ticks[-1] - ticks[0])
        return _BOTTOM - (_BOTTOM - _TOP) * share

    marks = [
        f'<path d="M{_LEFT} {y:.0f}H{_RIGHT}" stroke="#e3e3e3"/>'
        + text(_LEFT - 5, y + 4, f"{tick + 0.0:.4g}", 'text-anchor="end"')
        for tick, y in zip(ticks, y_of(ticks), strict=True)
    ]
    return "".join(marks), y_of
