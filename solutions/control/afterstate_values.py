LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_won(board: str, player: str) -> bool:
    return any(board[a] == board[b] == board[c] == player for a, b, c in LINES)


def afterstate_values(
    V: dict[str, float], games: list[tuple[list[int], list[int]]], alpha: float
) -> dict[str, float]:
    """Learn X's afterstate values in tic-tac-toe (Sutton & Barto, sections 6.8 and 1.5).

    V      the values so far, by board. A board is nine characters, row by row, each "X", "O" or
           ".". An afterstate is the board just after a move of X.
    games  at least one finished game, as (moves, explored). `moves` are the squares that were
           played, 0 to 8, by X and O in turn; X begins. `explored` are those of the squares
           that X chose by exploring.
    alpha  the step size, in (0, 1].

    A finished board is worth 1 if X has won, and 0 after a loss or a draw. Such boards are not
    learnt: V holds none, and it does not matter if you add them. Any other board that V does
    not hold is worth 0.5. Rotated and mirrored boards are different boards.

    Take the games in order, and each game's unfinished afterstates in order of play. Move each
    one's value alpha of the way to the value of X's next afterstate, or to that of the final
    board if O's reply ends the game. There is no other reward, and no discount. If X's next move
    is exploratory, leave the value as it is, even if that move ends the game.

    Return the whole table: V changed in place, or a changed copy. Each value must be right
    within 1e-6, and must not depend on earlier calls.

    >>> V = afterstate_values({"XX.O.....": 0.75}, [([0, 3, 1, 4, 2], [])], 0.5)
    >>> V["X........"], V["XX.O....."]
    (0.625, 0.875)
    """
    ### BEGIN SOLUTION
    for moves, explored in games:
        board, afterstate = "." * 9, None
        for turn, square in enumerate(moves):
            player, finished = "XO"[turn % 2], turn == len(moves) - 1
            board = board[:square] + player + board[square + 1 :]
            if player == "O" and not finished:
                continue
            if afterstate is not None and square not in explored:
                target = float(has_won(board, "X")) if finished else V.get(board, 0.5)
                old = V.get(afterstate, 0.5)
                V[afterstate] = old + alpha * (target - old)
            afterstate = board
    return V
    ### END SOLUTION
