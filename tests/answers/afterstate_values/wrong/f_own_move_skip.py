LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_won(board, player):
    return any(board[a] == board[b] == board[c] == player for a, b, c in LINES)


def afterstate_values(values, games, lr):
    table = dict(values)
    for moves, explored in games:
        cells, chain = ["."] * 9, []
        for turn, square in enumerate(moves):
            cells[square] = "O" if turn % 2 else "X"
            if turn % 2 == 0 or turn + 1 == len(moves):
                chain.append(("".join(cells), square))
        final = chain[-1][0]
        table[final] = 1.0 if has_won(final, "X") else 0.0
        for k in range(len(chain) - 1):
            here, (there, square) = chain[k][0], chain[k + 1]
            if chain[k][1] in explored:
                continue
            v = table.get(here, 0.5)
            table[here] = v + lr * (table.get(there, 0.5) - v)
    return table
