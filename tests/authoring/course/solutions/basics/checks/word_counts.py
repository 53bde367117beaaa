from collections import Counter

from hypothesis import strategies as st

from autograder.authoring import Call, Exercise, Slip

from ..word_counts import word_counts


def model(text, fold=str.lower, separator=None):
    return dict(Counter(fold(text).split(separator)))


slips = [
    Slip("keeps-case", "Words must be in lower case.", fold=[str, str.upper]),
    Slip("splits-on-spaces", "Tabs and new lines part words too.", separator=" "),
]
exercise = Exercise(word_counts, model=model, slips=slips)


@exercise.check(public=True)
def examples():
    """Small texts."""
    yield Call("To be to", gives={"to": 2, "be": 1})
    yield Call("é\tb")


@exercise.check(st.text("aAbÉ \n", min_size=6), cases=40, weight=4)
def any_text(text):
    """Longer texts."""
    return Call(text)
