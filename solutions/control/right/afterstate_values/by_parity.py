from typing import Any

ROWS = ["012", "345", "678", "036", "147", "258", "048", "246"]


def afterstate_values(V: dict[str, float], games: Any, alpha: float) -> dict[str, float]:
    V = dict(V)
    for moves, explored in games:
        cells, boards = ["."] * 9, []
        for turn, square in enumerate(moves):
            cells[square] = "O" if turn % 2 else "X"
            boards.append("".join(cells))
        V[boards[-1]] = float(any(all(cells[int(i)] == "X" for i in row) for row in ROWS))
        for turn in range(0, len(moves) - 1, 2):
            later = min(turn + 2, len(moves) - 1)
            if moves[later] not in explored:
                old = V.get(boards[turn], 0.5)
                V[boards[turn]] = (1 - alpha) * old + alpha * V.get(boards[later], 0.5)
    return V
