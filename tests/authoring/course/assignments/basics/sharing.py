from autograder.runtime.judge import Objection


def for_each_total(share_out, totals, people):
    return [share_out(total, people) for total in totals]


def fair(results, totals, people):
    if not isinstance(results, list) or len(results) != len(totals):
        return Objection("a result for each total", "something else")
    for shares, total in zip(results, totals, strict=True):
        if not isinstance(shares, list) or [type(share) for share in shares] != [int] * people:
            return Objection(f"a list of {people} ints", repr(shares))
        if sum(shares) != total:
            floored = shares == [total // people] * people
            mistakes = ("drops-remainder",) if floored else ()
            return Objection(f"shares that add up to {total}", repr(shares), mistakes)
        if max(shares) - min(shares) > 1:
            return Objection("shares at most 1 apart", repr(shares))
    return None
