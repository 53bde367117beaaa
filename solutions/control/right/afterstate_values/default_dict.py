from collections import defaultdict
from typing import Any

import numpy as np


def x_has_won(board: str) -> bool:
    xs = np.array(list(board)).reshape(3, 3) == "X"
    return 3 in (*xs.sum(axis=0), *xs.sum(axis=1), xs.trace(), xs[::-1].trace())


def afterstate_values(known: dict[str, float], games: Any, alpha: float) -> Any:
    V = defaultdict(lambda: 0.5, known)
    for moves, explored in games:
        xs, os = moves[::2], moves[1::2]
        boards = [
            "".join("X" if i in xs[: n + 1] else "O" if i in os[:n] else "." for i in range(9))
            for n in range(len(xs))
        ]
        targets = [V[board] for board in boards[1:]]
        if len(xs) == len(os):
            targets.append(0.0)
        else:
            targets[-1] = x_has_won(boards[-1])
        for board, target, move in zip(boards, targets, [*xs[1:], None], strict=False):
            V[board] += 0 if move in explored else alpha * (target - V[board])
    return V
