from itertools import combinations
from typing import Any

MAGIC_SQUARE = [2, 7, 6, 9, 5, 1, 4, 3, 8]


def board_after(moves: list[int]) -> str:
    marks = {square: "XO"[turn % 2] for turn, square in enumerate(moves)}
    return "".join(marks.get(square, ".") for square in range(9))


def afterstate_values(V: dict[str, float], games: Any, alpha: float) -> dict[str, float]:
    def learn(moves: list[int], explored: list[int], played: int) -> float:
        """Returns the value that the board had before this game."""
        if played >= len(moves):
            triples = combinations((MAGIC_SQUARE[square] for square in moves[::2]), 3)
            return float(15 in map(sum, triples))
        board = board_after(moves[:played])
        old, target = V.get(board, 0.5), learn(moves, explored, played + 2)
        if not set(moves[played : played + 2]) & set(explored):
            V[board] = old + alpha * (target - old)
        return old

    for moves, explored in games:
        learn(moves, explored, 1)
    return V
