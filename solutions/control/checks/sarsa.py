from autograder.rl.explain_loops import explain_sarsa
from autograder.rl.judge_loops import judge_sarsa

from ..mistakes.loop import sarsa_model
from ..mistakes.loop_slips import SARSA_SLIPS
from ..sarsa import sarsa
from .loops import loop_exercise

exercise = loop_exercise(sarsa, sarsa_model, SARSA_SLIPS, judge_sarsa, explain_sarsa)
