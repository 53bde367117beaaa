"""The statistical test keeps the bound that docs/control.md derives."""

import numpy as np
import pytest
from scipy.stats import binom

from autograder.rl.choices import EVIDENCE, TILTS, Tally, implausible


@pytest.mark.parametrize("trials", [40, 700])
@pytest.mark.parametrize("chance", [0.005, 0.25, 0.5, 0.9])
def test_the_exact_chance_of_a_false_alarm_is_within_the_bound(trials, chance):
    refused = [
        n for n in range(trials + 1) if implausible([Tally("", "", trials, n, trials * chance)])
    ]
    assert binom.pmf(refused, trials, chance).sum() <= len(TILTS) * np.exp(-EVIDENCE)
    assert refused or trials == 40


def test_against_a_lower_bound_only_too_few_hits_count():
    assert implausible([Tally("", "", 1000, 1000, 100, at_least=True)]) is None
    assert implausible([Tally("", "", 1000, 10, 100, at_least=True)])
