"""Large classes, reruns and hangs."""

from autograder.course import bundled_course
from autograder.suite import load_suite

from .classes import make_class, write_class
from .compare import grade
from .measuring import AUTOGRADER, measure, row


def main(folder, _):
    td = bundled_course().assignment("td")
    suite = load_suite(td)
    students = make_class(td, 1001)
    newcomer = dict([students.popitem()])
    submissions = write_class(students, folder / "thousand")
    full, out = grade(submissions)
    row("1,000 submissions", f"{full.wall:.1f} s {full.peak_mb:.0f} MB")
    alone = grade(submissions, jobs=1)[0]
    row("  with 1 worker", f"{alone.wall:.1f} s {alone.wall / full.wall:.2f}x")
    write_class(newcomer, submissions)
    rerun = measure([*AUTOGRADER, "grade", "td", submissions, "--out", out, "--jobs", 2])
    row("  again, with one more", f"{rerun.wall:.2f} s {rerun.wall / full.wall:.1%}")

    calm = grade(write_class(make_class(td, 200), folder / "calm"))[0]
    stuck = grade(write_class(make_class(td, 200, hanging=0.05), folder / "stuck"))[0]
    row("200 submissions", f"{calm.wall:.1f} s")
    each = (stuck.cpu - calm.cpu) / 10
    row(
        f"  10 of which hang (limit {suite.seconds:g} s)",
        f"{stuck.wall:.1f} s, {each:.1f} s CPU a hang",
    )
    row("  if each held up only its own worker", f"{calm.wall + 10 * each / 2:.1f} s")

    large, out = grade(write_class(make_class(td, 10_000), folder / "large"))
    report = f"report {(out / 'index.html').stat().st_size / 2**20:.1f} MB"
    ratio = large.wall / full.wall
    row("10,000 submissions", f"{large.wall:.0f} s {ratio:.1f}x {large.peak_mb:.0f} MB, {report}")
