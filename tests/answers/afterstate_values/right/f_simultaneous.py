LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_won(board, player):
    return any(board[a] == board[b] == board[c] == player for a, b, c in LINES)


def afterstate_values(V, games, alpha):
    for ms, ex in games:
        at = lambda n: "".join("XO"[ms.index(c) % 2] if c in ms[:n] else "." for c in range(9))
        worth = lambda n: V.get(at(n), 0.5) if n < len(ms) else int(has_won(at(n), "X"))
        V = V | {
            at(n): (1 - alpha) * worth(n) + alpha * worth(n + 2)
            for n in range(1, len(ms), 2)
            if n + 1 == len(ms) or ms[n + 1] not in ex
        }
    return V
