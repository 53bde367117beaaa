"""The tasks on which whole learning loops are run, by name."""

from collections.abc import Callable, Sequence
from functools import cache

from .env import Task
from .worlds import Outcome, World, cliff, gridworld

WINDY_SHAPE = (7, 10)
WINDY_GOAL = 37
WIND = (0, 0, 0, 1, 1, 1, 2, 2, 1, 0)
FAN_STARTS = 240
HUB = 0


def windy() -> World:
    """Sutton & Barto, Example 6.5."""
    return gridworld(WINDY_SHAPE, 30, lambda cell: (cell, -1.0, cell == WINDY_GOAL), WIND)


def _to(state: int, *rewards: float, ends: bool = False) -> list[Outcome]:
    """An action that leads to `state`, and pays one of `rewards`, each as likely."""
    return [Outcome(1 / len(rewards), state, float(reward), ends) for reward in rewards]


def _either(*actions: list[Outcome]) -> list[Outcome]:
    return [o._replace(probability=o.probability / len(actions)) for a in actions for o in a]


def _with_exit(*states: Sequence[list[Outcome]]) -> World:
    """Adds a last state, in which no step begins."""
    exit_state = [_to(len(states), 0, ends=True)] * len(states[0])
    return World(0, [*states, exit_state])


def _two_steps(first: Sequence[float], second: Sequence[float]) -> Task:
    """From state 0 to state 1, then out. These are the rewards of each one's actions."""
    world = _with_exit([_to(1, r) for r in first], [_to(2, r, ends=True) for r in second])
    return Task(world, [3])


def _arms(*rewards: Sequence[float]) -> Task:
    """One step an episode."""
    return Task(_with_exit([_to(1, *arm, ends=True) for arm in rewards]), [2])


def _walls() -> Task:
    """Most actions lead back to their own state, so an update changes the next choice."""
    world = _with_exit(
        [_to(0, -1, -3), _to(1, -2, 1), _either(_to(0, -2), _to(1, -1))],
        [_to(2, 4, -4, ends=True), _to(1, -1, -2), _either(_to(0, -3), _to(2, 2, ends=True))],
    )
    return Task(world, [30])


def _ring(scale: float = 1.0, shift: float = 0.0) -> World:
    """Episodes end in states that are also visited in the ordinary way."""

    def to(state: int, reward: float, ends: bool = False) -> list[Outcome]:
        return _to(state, scale * reward + shift, ends=ends)

    return World(
        0,
        [
            [to(1, 2), _either(to(2, -1), to(0, 1))],
            [_either(to(2, 1), to(0, 3, ends=True)), to(0, -2, ends=True)],
            [to(1, -4, ends=True), _either(to(0, 0), to(2, 4, ends=True))],
        ],
    )


def _chain(length: int = 6, n_actions: int = 6) -> Task:
    """Each state has its own best action. Rewards are noisy, so the best keeps changing."""

    def action(state: int, index: int) -> list[Outcome]:
        cost = 1 + (index - state) % n_actions / 2
        return _to(state + 1, -cost - 1, -cost + 0.7, ends=state == length - 1)

    states = [[action(state, index) for index in range(n_actions)] for state in range(length)]
    return Task(_with_exit(*states), [length + 1])


def _treadmill() -> Task:
    """One very long episode, to and fro between two states."""
    rows = [[_to(1 - state, -1 - (arm + 3 * state) % 8) for arm in range(8)] for state in (0, 1)]
    return Task(World(0, rows), [800])


def _fan() -> Task:
    """Each episode has a start state of its own, goes to the hub, and every other is cut there.

    A start's entry is updated once, so the returned table shows which value its target used.
    """
    exit_state = FAN_STARTS + 1
    hub = [_to(exit_state, -cost, -cost - 1.5, ends=True) for cost in (3, 1, 7, 2)]
    starts = [[_to(HUB, reward) for reward in (1, -1, 2, 0.5)]] * FAN_STARTS
    return Task(_with_exit(hub, *starts), [3, 1], range(1, exit_state), truncates=True)


_TASKS: dict[str, Callable[[], Task]] = {
    "tolls": lambda: _two_steps([-1, -2], [-4, -8]),
    "prizes": lambda: _two_steps([1, -2, 2], [4, 8, -4]),
    "walls": _walls,
    "ring": lambda: Task(_ring(), [20], [0, 2, 1]),
    "timed ring": lambda: Task(_ring(), [1, 2, 2, 1], [0, 2], truncates=True),
    "costly ring": lambda: Task(_ring(scale=500.5, shift=-4000), [20], [0, 2, 1]),
    "five arms": lambda: _arms(*([r, r + 1] for r in (3, 1, 8, 5, 2))),
    "fifty arms": lambda: _arms(*([(arm + 20) % 50 + 1] for arm in range(50))),
    "close arms": lambda: _arms([-1.002], [-1.004], [-1.0], [-1.008], [-1.002]),
    "empty arms": lambda: _arms([0], [0], [0]),
    "twin arms": lambda: _arms([1], [3], [-2], [2], [3], [-1]),
    "balanced arms": lambda: _arms([1], [-3], [4], [-4], [2]),
    "chain": _chain,
    "treadmill": _treadmill,
    "fan": _fan,
    "cliff": lambda: Task(cliff(), [60]),
    "windy": lambda: Task(windy(), [250]),
}


@cache
def task(name: str) -> Task:
    return _TASKS[name]()
