"""Labelled answers to `prediction` get the right verdict, and a diagnosis that fits their label."""

import pytest

from autograder.course import bundled_course
from autograder.runtime.grade import grade_work
from autograder.runtime.work import Work
from autograder.sandbox import open_launcher
from autograder.suite import load_suite
from tests.corpus import answers
from tests.seeds import misjudged

PREDICTION = bundled_course().assignment("prediction")
# Each name was read, and found true of the answer's label.
NAMES = {
    "batch_mc/wrong/f_absolute_time": "discounts-from-episode-start",
    "batch_mc/wrong/f_divide_discount": "divides-by-discount",
    "batch_mc/wrong/f_first_visit": "one-visit-per-episode",
    "batch_mc/wrong/f_forward_sum": "return-looks-back",
    "batch_mc/wrong/f_mean_of_means": "mean-of-means",
    "batch_mc/wrong/f_nan": "unvisited-states-break",
    "batch_mc/wrong/f_no_reset": "returns-cross-episodes",
    "constant_alpha_mc/wrong/f_discounts_own": "discounts-reward-too",
    "constant_alpha_mc/wrong/f_fancy_index": "one-update-per-state",
    "constant_alpha_mc/wrong/f_first_visit": "one-update-per-state",
    "constant_alpha_mc/wrong/f_old_error": "uses-stale-values",
    "constant_alpha_mc/wrong/f_shifted_no_gamma": "no-discount return-starts-late",
    "constant_alpha_mc/wrong/f_terminal_value": "bootstraps-past-terminal",
    "constant_alpha_mc/wrong/f_zeroes_terminal": "wipes-last-state",
    "continuing_td/wrong/f_bracket": "discounts-old-value",
    "continuing_td/wrong/f_drops_last": "steps-missed",
    "continuing_td/wrong/f_last_terminal": "last-step-is-terminal",
    "continuing_td/wrong/f_old_targets": "uses-stale-values",
    "continuing_td/wrong/f_two_lines": "writes-before-reading",
    "incremental_mc/wrong/f_every_visit": "every-visit",
    "incremental_mc/wrong/f_gamma_on_reward": "counts-not-updated discount-does-not-compound",
    "incremental_mc/wrong/f_last_visit": "last-visit",
    "incremental_mc/wrong/f_late_count": "count-off-by-one",
    "incremental_mc/wrong/f_return_inside_if": "repeat-visits-lose-rewards",
    "incremental_mc/wrong/f_skips_zero_return": "skips-zero-return",
    "incremental_mc/wrong/f_wipes_guesses": "guesses-wiped",
    "n_step_td/wrong/f_boundary": "bootstraps-past-terminal",
    "n_step_td/wrong/f_clamps_n": "ignores-n",
    "n_step_td/wrong/f_early_state": "bootstraps-from-wrong-state",
    "n_step_td/wrong/f_gamma_once": "bootstrap-discount",
    "n_step_td/wrong/f_no_flush": "last-steps-not-updated",
    "n_step_td/wrong/f_old_values": "uses-stale-values",
    "policy_evaluation/wrong/f_allclose": "relative-stop",
    "policy_evaluation/wrong/f_ignores_done": "bootstraps-past-terminal",
    "policy_evaluation/wrong/f_last_delta": "stops-on-another-measure",
    "policy_evaluation/wrong/f_no_abs": "signed-stop",
    "policy_evaluation/wrong/f_overwrites": "outcomes-overwrite",
    "policy_evaluation/wrong/f_partial_store": "reads-unfinished-value",
    "psec_td/wrong/f_distinct_outcomes": "duplicates-dropped",
    "psec_td/wrong/f_few_sweeps": "stops-iterating-early",
    "psec_td/wrong/f_global_frequency": "frequency-not-per-state",
    "psec_td/wrong/f_no_mask": "bootstraps-past-terminal",
    "psec_td/wrong/f_no_weight": "no-correction",
    "psec_td/wrong/f_reward_unweighted": "weight-misses-a-term",
    "psec_td/wrong/f_whole_error": "weights-whole-error",
    "td_lambda/wrong/f_error_in_loop": "error-recomputed",
    "td_lambda/wrong/f_fade_late": "fades-before-use",
    "td_lambda/wrong/f_kept_traces": "keeps-state-between-calls",
    "td_lambda/wrong/f_no_gamma": "fades-without-gamma",
    "td_lambda/wrong/f_own_state_no_mask": "bootstraps-past-terminal updates-current-state-only",
    "td_lambda/wrong/f_prunes": "small-traces-dropped",
    "td_lambda/wrong/f_replacing": "another-kind-of-trace",
}


@pytest.fixture(scope="module")
def suite():
    return load_suite(PREDICTION)


@pytest.fixture(scope="module")
def launcher(suite):
    with open_launcher(hidden=[], preload=suite.driver_modules, memory_mb=suite.memory_mb) as each:
        yield each


@pytest.fixture(scope="module")
def results(suite, launcher):
    graded = {"right": {}, "wrong": {}}
    for answer in answers(PREDICTION.settings.exercises):
        graded[answer.verdict][str(answer)] = answer.grade(suite, launcher)
    return graded


def test_right_answers_get_full_marks_and_no_accusation(results):
    right = results["right"]
    assert len(right) >= 24
    assert [n for n, r in right.items() if r.score != r.max_score or r.mistakes or r.pattern] == []


def test_wrong_answers_lose_marks_fail_at_home_and_are_explained(results):
    assert len(results["wrong"]) >= 56
    for name, result in results["wrong"].items():
        assert result.score < result.max_score, name
        assert any(check.public and check.status != "passed" for check in result.checks), name
        assert result.mistakes or result.pattern, name


def test_mistakes_are_named_as_labelled(results):
    named = {n: " ".join(sorted(m.id for m in r.mistakes)) for n, r in results["wrong"].items()}
    assert {answer: ids for answer, ids in named.items() if ids} == NAMES


def test_counts_must_be_exact_even_when_the_values_are_right(suite, launcher):
    # Wrong only above 1, so that no case with counts of 0 and 1 alone can catch it.
    source = PREDICTION.reference("incremental_mc").replace(
        "return V, counts", "return V, counts + (counts > 1)"
    )
    work = Work.from_modules({"incremental_mc": source})
    (result,) = grade_work(suite, work, launcher, ["incremental_mc"])
    assert {check.name: check.status for check in result.checks}["distinct_states"] == "failed"


def test_verdicts_hold_under_another_seed(suite, launcher):
    assert misjudged(suite, "one", launcher) == []
