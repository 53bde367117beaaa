"""Tic-tac-toe against an O that moves at random. A board is nine characters, row by row."""

from collections.abc import Mapping
from functools import cache

import numpy as np

EMPTY = "." * 9
_LINES = (
    *(slice(3 * row, 3 * row + 3) for row in range(3)),
    *(slice(column, 9, 3) for column in range(3)),
    slice(0, 9, 4),
    slice(2, 7, 2),
)

Game = tuple[list[int], list[int]]
"""(the squares played, those that X chose by exploring)"""


@cache
def winner(board: str) -> str | None:
    return next((board[line][0] for line in _LINES if board[line] in ("XXX", "OOO")), None)


@cache
def successors(board: str) -> dict[int, str]:
    """The board after each legal move, by square. A finished board has none."""
    player = "X" if board.count(".") % 2 else "O"
    free = [] if winner(board) else [square for square in range(9) if board[square] == "."]
    return {square: board[:square] + player + board[square + 1 :] for square in free}


def boards_of(moves: list[int]) -> list[str]:
    """The board after each move."""
    boards = [EMPTY]
    for square in moves:
        boards.append(successors(boards[-1])[square])
    return boards[1:]


def _best_moves(V: Mapping[str, float], board: str) -> list[int]:
    values = {
        square: V.get(after, 0.5) if successors(after) else float(winner(after) == "X")
        for square, after in successors(board).items()
    }
    best = max(values.values())
    return [square for square, value in values.items() if not value < best]


def play_game(V: Mapping[str, float], epsilon: float, rng: np.random.Generator) -> Game:
    """X is epsilon-greedy in V."""
    board = EMPTY
    moves: list[int] = []
    explored: list[int] = []
    while options := list(successors(board)):
        x_moves = len(moves) % 2 == 0
        explores = x_moves and rng.random() < epsilon
        if x_moves and not explores:
            options = _best_moves(V, board)
        square = options[int(rng.random() * len(options))]
        moves.append(square)
        explored += [square] * explores
        board = successors(board)[square]
    return moves, explored


def win_rate(V: Mapping[str, float]) -> float:
    """The exact chance that X wins by playing greedily in V."""

    @cache
    def chance(board: str) -> float:
        after = successors(board)
        if not after:
            return float(winner(board) == "X")
        squares = _best_moves(V, board) if board.count(".") % 2 else list(after)
        return sum(chance(after[square]) for square in squares) / len(squares)

    return chance(EMPTY)
