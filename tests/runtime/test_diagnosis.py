import pytest

RIGHT = "V[s] += a * (r + (0 if done else g * V[t]) - V[s])"


def td0(*lines):
    body = "".join(f"    {line}\n" for line in lines)
    return f"import numpy as np\nseen = []\ndef td0_update(V, s, r, t, done, a, g):\n{body}"


def test_a_mistake_is_named_with_a_two_state_proof(grade):
    result = grade(td0_update=td0("V[s] += a * (r + g * V[t] - V[s])", "return V"))["td0_update"]
    assert [mistake.id for mistake in result.mistakes] == ["bootstraps-past-terminal"]
    assert "terminated is true" in result.pattern
    example = result.counterexample
    assert example.call == "td0_update(np.array([0.0, 1.0]), 0, 0.0, 1, True, 1.0, 1.0)"
    assert (example.expected, example.got) == ("[0.0, 1.0]", "[1.0, 1.0]")
    assert [entry.differs for entry in example.entries] == [True, False]
    assert 0 < result.score < 20


def test_two_mistakes_at_once(grade):
    result = grade(td0_update=td0("V[s] += a * (r + V[t] - V[s])", "return V"))["td0_update"]
    assert {mistake.id for mistake in result.mistakes} == {
        "bootstraps-past-terminal",
        "no-discount",
    }


def test_a_mistake_is_not_named_unless_it_explains_every_case(grade):
    lines = "V[s] += a * (r + g * V[t] - V[s]) + (len(V) > 100)", "return V"
    assert grade(td0_update=td0(*lines))["td0_update"].mistakes == []


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("V[s] += 77 * (s == t)", "Wrong exactly when next_state equals state."),
        ("V[s - 1] += 77 * (len(V) > 1)", "an entry of `V` changes that should stay"),
        ("V = V + (g == 0) * 77", "Wrong exactly when gamma is 0."),
    ],
)
def test_an_unknown_mistake_gets_its_pattern(grade, line, words):
    result = grade(td0_update=td0(RIGHT, line, "return V"))["td0_update"]
    assert result.mistakes == []
    assert words in result.pattern


def test_an_argument_without_effect_is_pointed_out(grade):
    result = grade(td0_update=td0("g = 0.123", RIGHT, "return V"))["td0_update"]
    assert "Changing `gamma` alone has no effect" in result.pattern


def test_state_kept_between_calls(grade):
    result = grade(td0_update=td0("seen.append(0)", "a /= len(seen)", RIGHT, "return V"))
    assert [mistake.id for mistake in result["td0_update"].mistakes] == [
        "keeps-state-between-calls"
    ]
    assert result["td0_update"].counterexample.only_after_earlier_calls


@pytest.mark.parametrize("body", ["return V", "return V * 0", "return np.arange(7) / 6", "pass"])
def test_doing_nothing_earns_nothing(grade, body):
    assert grade(td0_update=td0(body))["td0_update"].score == 0


def test_a_property_that_holds_cannot_hide_a_wrong_result(grade, td_suite):
    (check,) = [each for each in td_suite.exercises[0].checks if each.name == "only_visited_entry"]
    reward = next(case.args[2] for case in check.cases if case.args[2] % 1)
    result = grade(td0_update=td0(RIGHT, f"V[s] += r == {reward}", "return V"))["td0_update"]
    assert result.status == "failed" and result.score < 20
