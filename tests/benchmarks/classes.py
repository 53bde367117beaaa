"""Synthetic classes for `td`, made from the answers in this repository."""

import random

from tests.corpus import answers

HANG = "def {name}(*args):\n    while True:\n        pass\n"


def make_class(assignment, size, hanging=0.0, plain=False):
    """Distinct submissions by id: 60% all right, 40% with a mistake in one or two exercises.

    Right code is the reference or, unless the class is `plain`, one of the odd and slower answers
    in `right/`. Wrong code is from the sets that were written as a real class's mistakes.
    """
    rng = random.Random(size)
    names = list(assignment.settings.exercises)
    right = {
        name: [assignment.reference(name)]
        + [
            path.read_text()
            for path in sorted((assignment.solutions / "right" / name).glob("*.py"))
            if not plain
        ]
        for name in names
    }
    wrong = {
        name: [
            each.source
            for each in answers([name])
            if each.verdict == "wrong" and each.name[:2] in ("b_", "c_", "d_", "f_")
        ]
        for name in names
    }
    students = {}
    for number in range(size):
        sources = {name: rng.choice(right[name]) for name in names}
        if number % 5 < 2:
            for name in rng.sample(names, rng.choice([1, 1, 2])):
                sources[name] = rng.choice(wrong[name])
        if hanging and number % round(1 / hanging) == 3:
            name = rng.choice(names)
            sources[name] = HANG.format(name=name)
        students[f"s{number:05}"] = {
            name: f"{source}\nSTUDENT = {number}\n" for name, source in sources.items()
        }
    return students


def write_class(students, folder):
    for student, sources in students.items():
        (folder / student).mkdir(parents=True)
        for name, source in sources.items():
            (folder / student / f"{name}.py").write_text(source)
    return folder
