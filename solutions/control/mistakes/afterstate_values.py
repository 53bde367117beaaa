"""The error model of `afterstate_values`."""

from typing import Any

from autograder.authoring import Slip
from autograder.rl.tictactoe import Game, boards_of, winner

from ...common import reading
from ...common.step_slips import assignment_slips, error_slips
from ...common.update_rule import backup_rule

AFTERSTATES = "Sutton & Barto §6.8: what an afterstate is."
METHOD = "Sutton & Barto §1.5 and Figure 1.1: which moves are backed up."

_PAYS = {"X": 1.0, "O": 0.0, None: 0.0}
# The rest are about a reward or a discount, and there is neither.
_OF_THE_STEP = {
    "no-step-size",
    "fixed-step-size",
    "blend-weights-swapped",
    "error-sign-flipped",
    "old-value-not-subtracted",
    "old-value-outside-bracket",
    "error-without-sign",
    "assigns-the-increment",
    "old-value-counted-twice",
}


def model(V: dict[str, float], games: list[Game], alpha: float, **parts: Any) -> Any:
    if "forgets" in parts:
        V = {}
    backup = backup_rule(parts, alpha, 1.0)
    unseen, pays = parts.get("unseen", (0.5, 0.5)), _PAYS | parts.get("pays", {})
    for moves, explored in parts["games"](games) if "games" in parts else games:
        boards, last = boards_of(moves), len(moves) - 1
        links = parts.get("links", _links)(last)
        skips = parts.get("skips", lambda moves, explored, turn, to: moves[to] in explored)
        for turn, to in links[::-1] if "backwards" in parts else links:
            if skips(moves, explored, turn, to):
                continue
            result = pays[None if "full_is_draw" in parts and last == 8 else winner(boards[-1])]
            if to == last and "ending_unknown" not in parts:
                target = result
            else:
                target = result if "monte_carlo" in parts else V.get(boards[to], unseen[1])
            old = V.get(boards[turn], unseen[0])
            if "zero_is_missing" in parts:
                old, target = old or 0.5, target if to == last else target or 0.5
            reward, following = (target, 0) if to == last else (0, target)
            V[boards[turn]] = backup(old, reward, following, to == last)
    return None if "returns_nothing" in parts else V


def _links(last: int) -> list[tuple[int, int]]:
    """The turns of each board that is updated and of its target."""
    return [(turn, min(turn + 2, last)) for turn in range(0, last, 2)]


SLIPS = [
    *(
        slip
        for slip in (*error_slips("V(s)", "V(s′)"), *assignment_slips("V(s)"))
        if slip.id in _OF_THE_STEP
    ),
    Slip(
        "returns-nothing",
        "Your function returns None. Even if it changes V in place, it must return it.",
        reading.DOCSTRING,
        returns_nothing=True,
    ),
    Slip(
        "learns-from-exploration",
        "You back up the value of an exploratory move. The boards before it would then be blamed "
        "for a move that X would not choose.",
        METHOD,
        common=True,
        skips=[
            lambda moves, explored, turn, to: False,
            lambda moves, explored, turn, to: moves[to] in explored and to < len(moves) - 1,
        ],
    ),
    Slip(
        "skips-wrong-board",
        "You leave out the board that an exploratory move made. That one is learnt as usual: it "
        "is the board before the move that gets no update.",
        METHOD,
        skips=[
            lambda moves, explored, turn, to: moves[turn] in explored,
            lambda moves, explored, turn, to: moves[turn] in explored or moves[to] in explored,
        ],
    ),
    Slip(
        "explored-read-as-turns",
        "You read `explored` as the numbers of turns. It holds squares.",
        reading.DOCSTRING,
        skips=[
            lambda moves, explored, turn, to: to in explored and to % 2 == 0,
            lambda moves, explored, turn, to: to // 2 in explored and to % 2 == 0,
        ],
    ),
    Slip(
        "exploration-ends-learning",
        "After an exploratory move you learn nothing more from the game. Only that one update "
        "is left out.",
        METHOD,
        skips=lambda moves, explored, turn, to: any(move in explored for move in moves[2 : to + 1]),
    ),
    Slip(
        "learns-only-from-exploration",
        "You update only before exploratory moves. It is the other way round.",
        METHOD,
        skips=lambda moves, explored, turn, to: to % 2 == 0 and moves[to] not in explored,
    ),
    Slip(
        "losses-not-learnt",
        "You make no update when O's reply ends the game, so X never learns which boards lose.",
        METHOD,
        links=lambda last: [(turn, turn + 2) for turn in range(0, last - 1, 2)],
    ),
    Slip(
        "skips-last-update",
        "You make no update towards a finished board, so no result ever enters the table.",
        METHOD,
        links=lambda last: _links(last)[:-1],
    ),
    Slip(
        "values-wrong-boards",
        "You learn the boards that X faces, after O's moves. An afterstate is the board just "
        "after X's own move.",
        AFTERSTATES,
        links=lambda last: [(turn, min(turn + 2, last)) for turn in range(1, last, 2)],
    ),
    Slip(
        "targets-board-after-reply",
        "Your target is the board after O's reply. It should be X's next afterstate, one move on.",
        AFTERSTATES,
        links=[
            lambda last: [(turn, turn + 1) for turn in range(last)],
            lambda last: [(turn, turn + 1) for turn in range(0, last, 2)],
        ],
    ),
    Slip(
        "updates-backwards",
        "You go through a game from its end, so each target has already been updated. That is a "
        "fine method, but the docstring asks for the order of play.",
        reading.DOCSTRING,
        backwards=True,
    ),
    Slip(
        "monte-carlo",
        "You move every board towards the game's result: that is Monte Carlo. Here the target is "
        "the value of the next afterstate.",
        METHOD,
        monte_carlo=True,
    ),
    Slip(
        "draw-has-value",
        "You give a draw a value above 0. X has not won, so it is worth 0.",
        reading.DOCSTRING,
        pays=[{None: 0.5}, {None: 1.0}],
    ),
    Slip(
        "loss-has-value",
        "You give a lost game a value other than 0. Values are chances of winning.",
        reading.DOCSTRING,
        pays=[{"O": -1.0}, {"O": 0.5}, {"O": 1.0}],
    ),
    Slip(
        "full-board-is-draw",
        "You count every full board as a draw. X can win with the ninth move: test for that first.",
        reading.DOCSTRING,
        full_is_draw=True,
    ),
    Slip(
        "zero-is-missing",
        "You take a stored value of 0 for a missing one, as `V.get(board) or 0.5` does.",
        reading.DOCSTRING,
        zero_is_missing=True,
    ),
    Slip(
        "finished-boards-unknown",
        "You look a finished board up like any other, and get 0.5. Its value is known: 1 or 0.",
        reading.DOCSTRING,
        ending_unknown=True,
    ),
    Slip(
        "unseen-boards-are-zero",
        "You count a board that V does not hold as 0. It starts at 0.5.",
        reading.DOCSTRING,
        unseen=[(0.0, 0.0), (0.5, 0.0), (0.0, 0.5)],
    ),
    Slip(
        "ignores-given-values",
        "You start from an empty table, not from the V that you are given.",
        reading.DOCSTRING,
        forgets=True,
    ),
    Slip(
        "one-game-only",
        "Only one of the games counts. Is something reset, or returned, inside the loop?",
        reading.DOCSTRING,
        games=[lambda games: games[:1], lambda games: games[-1:]],
    ),
]
