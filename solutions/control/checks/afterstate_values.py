import itertools
from collections.abc import Callable, Iterator
from typing import Any

from hypothesis import strategies as st
from numpy.random import Generator

from autograder.authoring import Call, Exercise
from autograder.rl.control_pictures import opening_values
from autograder.rl.drivers import look_up
from autograder.rl.tictactoe import EMPTY, Game, boards_of, play_game, successors, winner

from ...common.numbers import alphas
from ..afterstate_values import afterstate_values
from ..mistakes.afterstate_values import SLIPS, model

WIN, LOSS, DRAW = [0, 3, 1, 4, 2], [0, 3, 1, 4, 8, 5], [4, 0, 2, 6, 3, 5, 7, 1, 8]
WIN_ON_FULL_BOARD = [0, 1, 2, 3, 4, 5, 7, 6, 8]


def afterstates(games: list[Game]) -> list[str]:
    """The unfinished ones, each once."""
    return list(dict.fromkeys(board for moves, _ in games for board in boards_of(moves)[:-1:2]))


def learning(V: dict[str, float], games: list[Game], alpha: float, **options: Any) -> Call:
    boards = list(dict.fromkeys([*afterstates(games), *V]))
    return Call(V, games, alpha, boards, via=look_up, **options)


def some_values(games: list[Game], rng: Generator) -> dict[str, float]:
    return {b: round(rng.random(), 2) for b in afterstates(games) if rng.random() < 0.7}


def random_games(count: int, rng: Generator, *results: str | None, explores: float = 0) -> Any:
    """Games whose winner is among `results`."""
    games = (play_game({}, 1.0, rng)[0] for _ in itertools.count())
    wanted = (moves for moves in games if winner(boards_of(moves)[-1]) in results)
    return [
        (moves, [square for square in moves[::2] if rng.random() < explores])
        for moves in itertools.islice(wanted, count)
    ]


def _any_game(holds: Callable[[list[int], list[int]], Any]) -> Callable[..., bool]:
    return lambda V, games, *_: any(holds(*game) for game in games)


def _won_by(player: str | None) -> Callable[..., bool]:
    return _any_game(lambda moves, _: winner(boards_of(moves)[-1]) == player)


exercise = Exercise(
    afterstate_values,
    model=model,
    slips=SLIPS,
    features={
        "X wins a game": _won_by("X"),
        "O wins a game": _won_by("O"),
        "a game is drawn": _won_by(None),
        "a game fills the board": _any_game(lambda moves, _: len(moves) == 9),
        "X explores": _any_game(lambda moves, explored: explored),
        "a game ends with an exploratory move": _any_game(lambda moves, e: moves[-1] in e),
        "there are several games": lambda V, games, *_: len(games) > 1,
        "V is not empty": lambda V, *_: bool(V),
        "V holds a 0": lambda V, *_: 0 in V.values(),
        "alpha is below 1": lambda V, games, alpha, _: alpha < 1,
    },
    idle=[lambda *_: {}],
)


@exercise.check(public=True, weight=2)
def results(rng: Generator) -> Iterator[Call]:
    """A win is worth 1, also on a full board; a loss and a draw are worth 0."""
    for moves in WIN, LOSS, DRAW, WIN_ON_FULL_BOARD:
        games: list[Game] = [(moves, [])]
        yield learning(some_values(games, rng), games, 0.3, slow=False)


@exercise.check(public=True)
def exploration(rng: Generator) -> Iterator[Call]:
    """The board before an exploratory move is not updated, and every other is."""
    for games in [(DRAW, [3]), (WIN, [2])], [(LOSS, [8, 0]), (WIN_ON_FULL_BOARD, [2, 7])]:
        V = {board: round(rng.random(), 2) for board in afterstates(games)}
        yield learning(V, games, 0.4, slow=False)


@exercise.check(public=True)
def shared_boards() -> Iterator[Call]:
    """Games that reach a board by different moves share its value; mirror images do not."""
    games: list[Game] = [(WIN, []), ([1, 3, 0, 4, 8, 5], []), ([2, 5, 1, 4, 0], []), (WIN, [])]
    yield learning({"....X....": 0.9}, games, 0.6, slow=False)


@exercise.check(public=True)
def round_numbers() -> Iterator[Call]:
    """Small cases in round numbers."""
    tables: list[dict[str, float]] = [{}, {"XX.O.....": 1.0}, {"X........": 1.0}]
    games: list[list[Game]] = [[(WIN, [])], [(LOSS, [])], [(DRAW, [])], [(WIN, [])] * 2]
    games += [[(WIN, [square])] for square in (0, 1, 2)]
    pool = itertools.product(tables, games, (0.5, 0.25))
    return exercise.witnesses((learning(*args).args for args in pool), via=look_up)


def corner_calls(rng: Generator) -> Iterator[Call]:
    for alpha in 1.0, 0.003:
        games = random_games(2, rng, "X", "O", explores=0.2)
        V = dict(zip(afterstates(games), itertools.cycle([0.0, 1.0, rng.random()])))
        yield learning(V, games * 2, alpha)


@exercise.check(public=True)
def corners(rng: Generator) -> Iterator[Call]:
    """Corners: values of 0 and 1, repeated games, extreme alpha, a win on each line."""
    yield from corner_calls(rng)
    yield learning({}, random_games(40, rng, "X"), 0.5)


@exercise.check(public=True, picture=opening_values)
def openings(rng: Generator) -> Call:
    """The values of the nine first moves, after 300 recorded games of a learning player."""
    V: dict[str, float] = {}
    games = []
    for _ in range(300):
        games.append(play_game(V, 0.2, rng))
        afterstate_values(V, games[-1:], 0.5)
    return Call({}, games, 0.5, list(successors(EMPTY).values()), via=look_up)


@exercise.check(alphas, cases=6, weight=2)
def wins(alpha: float, rng: Generator) -> Call:
    """Generated games that X wins."""
    games = random_games(3, rng, "X")
    return learning(some_values(games, rng), games, alpha)


@exercise.check(alphas, st.sampled_from(["O", None]), cases=8, weight=2)
def losses_and_draws(alpha: float, result: str | None, rng: Generator) -> Call:
    """Generated games that X does not win."""
    games = random_games(2, rng, result)
    return learning(some_values(games, rng), games, alpha)


@exercise.check()
def pure_exploration(rng: Generator) -> Iterator[Call]:
    """A won game in which every move explores changes nothing; in a lost one, only the end."""
    for result in "X", "O":
        games = random_games(2, rng, result, explores=1)
        yield learning(some_values(games, rng), games, 0.5)


@exercise.check(alphas, cases=8, weight=3)
def any_games(alpha: float, rng: Generator) -> Call:
    """Generated games with exploration, which add to what V already holds."""
    games = random_games(4, rng, "X", "O", None, explores=0.3)
    return learning(some_values([*games, (DRAW, [])], rng), games + games[:1], alpha)


@exercise.check()
def generated_corners(rng: Generator) -> Iterator[Call]:
    """The corners again, with other games."""
    return corner_calls(rng)
