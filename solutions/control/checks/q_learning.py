from autograder.rl.explain_loops import explain_q_learning
from autograder.rl.judge_loops import judge_q_learning

from ..mistakes.loop import q_learning_model
from ..mistakes.loop_slips import Q_LEARNING_SLIPS
from ..q_learning import q_learning
from .loops import loop_exercise

exercise = loop_exercise(
    q_learning, q_learning_model, Q_LEARNING_SLIPS, judge_q_learning, explain_q_learning
)
