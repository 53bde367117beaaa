import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from autograder.runtime import wire
from autograder.runtime.judge import as_table, matches
from autograder.runtime.outputs import Opaque, Raised, snapshot
from autograder.runtime.show import result_text

scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.binary()
tables = arrays(st.sampled_from(["f8", "i8", "?"]), array_shapes(min_side=0, max_side=3))
plain = st.recursive(
    scalars | tables,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(st.text() | st.integers(), inner, max_size=3)
    ),
    max_leaves=8,
)
tags = st.sampled_from(["f", "i", "b", "bytes", "tuple", "set", "dict", "Raised", "Opaque", "eval"])
headers = st.recursive(
    st.none() | st.integers(-2, 3) | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(tags, inner, max_size=1),
    max_leaves=8,
)


def framed(header, contents=b""):
    text = header if isinstance(header, bytes) else json.dumps(header).encode()
    return len(text).to_bytes(4, "little") + text + contents


@given(plain)
def test_plain_data_comes_back_as_it_went(value):
    assert repr(wire.loads(wire.dumps(value))) == repr(value)


@given(st.binary() | st.builds(framed, headers, st.binary(max_size=40)))
def test_any_bytes_are_refused_or_can_be_judged_and_shown(message):
    try:
        value = wire.loads(message, (Opaque, Raised))
    except wire.WireError:
        return
    assert not matches(value, np.array([1.25, -7.5]), 1e-6)
    assert result_text(value).replace("\n", "").replace("\t", "").isprintable()


@pytest.mark.parametrize(
    "header",
    [
        b"[" * 100_000,
        {"f": [10**9]},
        {"f": [10**9, 0]},
        {"f": [20, 20, 20, 20, 20, 20, 0]},
        {"f": [-1]},
        {"bytes": -4},
        {"Suite": []},
        {"Opaque": ["\x1b[2J"]},
        {"Raised": ["E", "x" * 9999, []]},
        {"Raised": ["E", "", [["f", "1", "g"]]]},
    ],
    ids=range(10),
)
def test_hostile_headers_are_refused(header):
    with pytest.raises(wire.WireError):
        wire.loads(framed(header), (Opaque, Raised))


def test_anything_numeric_is_a_table():
    from array import array
    from collections import deque
    from decimal import Decimal
    from fractions import Fraction

    ways = [
        [Fraction(1, 2), Decimal(2)],
        (np.float32(0.5), np.int8(2)),
        np.array([Fraction(1, 2), 2], dtype=object),
        np.array([0.5, 2], dtype=complex),
        np.array([0.5, 2], dtype=np.longdouble),
        np.array([0.5, 2], dtype=">f8"),
        np.array([2, 9, 0.5])[::-2],
        np.ma.array([0.5, 2]),
        [np.array(0.5), 2],
        array("d", [0.5, 2]),
        deque([0.5, 2]),
    ]
    for value in ways:
        assert as_table(wire.loads(wire.dumps(snapshot(value)))).tolist() == [0.5, 2]


@pytest.mark.parametrize("size", [2, 200])
def test_the_tolerance_grows_with_the_largest_entry(size):
    expected = np.zeros(size)
    assert matches(expected + 9e-7, expected, 1e-6) and not matches(expected + 2e-6, expected, 1e-6)
    expected[0] = -1000
    assert matches(expected + 9e-4, expected, 1e-6) and not matches(expected + 2e-3, expected, 1e-6)
    assert not matches(expected * np.nan, expected, 1e-6)
    assert not matches(expected[:, None], expected, 1e-6)


def test_whole_numbers_must_be_exact():
    assert matches([10**9, "a"], (10**9, "a"), 1e-6)
    assert not matches([10**9 + 1, "a"], (10**9, "a"), 1e-6)


@pytest.mark.parametrize("size", [2, 100])
@pytest.mark.parametrize("dtype", [int, bool, float])
@pytest.mark.parametrize("tolerance", [0, 1e-6])
def test_tables_of_any_type_and_size_are_compared(size, dtype, tolerance):
    expected = np.ones(size, dtype)
    assert matches([1] * size, expected, tolerance)
    for wrong in (0, 2, 1.5, float("nan")):
        assert not matches([1] * (size - 1) + [wrong], expected, tolerance)
