import textwrap

import pytest

from autograder.verify.mutants import mutants


def solution(body, above=""):
    marked = textwrap.indent(f"{above}### BEGIN SOLUTION\n{body}\n### END SOLUTION\n", "    ")
    return f'def f(table, i, j, x, y):\n    """Doc."""\n{marked}'


def keys(*args):
    return [mutant.key for mutant in mutants(solution(*args))]


@pytest.mark.parametrize(
    ("line", "mutated"),
    [
        ("return (x + y) * 2", "return (x - y) * 2"),
        ("return (x + y) * 2", "return (x + y) / 2"),
        ("return (x + y) * 2", "return (x + y) * 3"),
        ("return (x + y) * 2", "return (x) * 2"),
        ("return (x + y) * 2", "return (y + y) * 2"),
        ("return x < y <= 1", "return x < y < 1"),
        ("return x not in table", "return x in table"),
        ("return x is not None", "return x is None"),
        ("return x and not y", "return x or not y"),
        ("return x and not y", "return x and y"),
        ("return 0 if x else y", "return 0 if False else y"),
        ("return [v for v in table if v]", "return [v for v in table if True]"),
        ("table[i] += table[j]", "table[i] = table[j]"),
        ("table[i] += table[j]", "table[j] += table[j]"),
        ("table[i] += table[j]", "pass"),
        ("return table.max() - abs(x)", "return table.min() - abs(x)"),
        ("return table.max() - abs(x)", "return table.max() - x"),
        ("return table.copy()", "return table"),
        ("return range(i)", "return range(i - 1)"),
        ("return 'αβγ' * x + y", "return 'αβγ' * x - y"),
    ],
)
def test_each_kind_of_change_is_made(line, mutated):
    (mutant,) = [m for m in mutants(solution(line)) if m.key == f"{line} => {mutated}"]
    assert mutant.line == 4
    assert mutant.source.splitlines()[3].strip() == mutated


def test_only_the_solution_is_changed():
    assert keys("return None", "x = y + 1\n") == ["return None => pass"]


def test_annotations_assertions_and_strings_of_documentation_are_left_alone():
    body = 'def g(a: "int") -> "int":\n    """Doc."""\n    assert x > 0'
    assert keys(body) == []


def test_keys_survive_comments_and_edits_elsewhere():
    assert set(keys("return x + 1")) < set(keys("print()\n\nreturn x + 1  # one + more"))


def test_equal_lines_have_different_keys():
    made = keys("x += 1\nx += 1")
    assert {"x += 1 => pass", "x += 1 => pass (2)"} <= set(made)
    assert len(set(made)) == len(made)


def test_an_operator_on_a_line_of_its_own_is_found():
    assert "+ y => - y" in keys("return (\n    x  # first\n    + y\n)")


def test_every_mutant_of_a_real_reference_compiles_and_differs(td):
    reference = td.reference("batch_td")
    programs = [compile(mutant.source, "mutant", "exec") for mutant in mutants(reference)]
    assert len(set(programs)) == len(programs) > 100
