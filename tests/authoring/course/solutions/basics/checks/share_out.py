from hypothesis import strategies as st
from sharing import fair, for_each_total

from autograder.authoring import Call, Exercise, Slip

from ..share_out import share_out


def model(total, people, remainder=True):
    return share_out(total if remainder else total - total % people, people)


slips = [Slip("drops-remainder", "Somebody must get what is left over.", remainder=False)]
exercise = Exercise(share_out, model=model, slips=slips)


@exercise.check(public=True)
def three_people():
    """Small totals among three."""
    return Call([6, 7], 3, via=for_each_total, judge=fair)


@exercise.check(st.integers(2, 9), weight=4)
def any_number(people, rng):
    """Large totals."""
    return Call(rng.integers(10, 1000, 5).tolist(), people, via=for_each_total, judge=fair)
