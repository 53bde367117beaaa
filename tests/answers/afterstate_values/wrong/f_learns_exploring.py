LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_won(board, player):
    return any(board[a] == board[b] == board[c] == player for a, b, c in LINES)


def value(V, board):
    if has_won(board, "X"):
        return 1.0
    if has_won(board, "O") or "." not in board:
        return 0.0
    return V.get(board, 0.5)


def afterstate_values(V, games, alpha):
    for moves, explored in games:
        board, prev = "." * 9, None
        for i, m in enumerate(moves):
            board = board[:m] + "XO"[i % 2] + board[m + 1:]
            if i % 2 == 0 or i == len(moves) - 1:
                if prev is not None:
                    old = V.get(prev, 0.5)
                    V[prev] = old + alpha * (value(V, board) - old)
                prev = board
    return V
