"""One run of `grade`: refuse what can be refused, run what has changed, and write it all out."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol, TypeVar

from ..errors import GraderFault, InputError
from ..gradebooks.model import Gradebook
from ..gradebooks.reading import read_gradebook
from ..policy.grade import Grade, final_grade
from ..policy.lateness import Lateness, assess_lateness
from ..policy.marks import Marks, StudentMarks, sync_marks
from ..policy.marks_file import TOTAL, HandedIn, Scheme, read_marks_file
from ..sandbox import require_confinement
from ..submissions import Download, read_download
from ..suite import load_suite
from .folder import FEEDBACK, MARKS, Folder, page_paths
from .job import Job, Task
from .model import Options, Student, Summary
from .publish import Publisher, output_paths
from .records import Outline, Record, read_outline, read_unpacked
from .roll import Roll, call_roll
from .store import STATE_FOLDER, Basis, Received, Store, open_store
from .versions import grader_digest
from .workers import Fault, Workers

T = TypeVar("T")


class _Pool(Protocol):
    def warm_up(self, count: int) -> None: ...

    def map(self, tasks: Iterable[tuple[str, Task]]) -> Iterator[tuple[str, Record | Fault]]: ...


def grade_class(options: Options) -> Summary:
    """Raises InputError before any code has run. Faults with single students are in the summary."""
    assignment, out = options.assignment, options.out
    if out.resolve() == options.submissions.resolve():
        raise InputError(f"{out} holds the submissions. Choose another folder with --out.")
    if options.column and not options.gradebook:
        raise InputError("--column names a column of the gradebook, so it needs --gradebook.")
    if options.confined and not options.scheduler:
        require_confinement()
    if options.scheduler and not find_spec("distributed"):
        raise InputError("--scheduler needs Dask. Install this project with its extra, [dask].")
    assignment.rubric()
    gradebook = read_gradebook(options.gradebook, options.column) if options.gradebook else None
    download = options.download or read_download(
        options.submissions,
        assignment.name,
        list(assignment.settings.exercises),
        gradebook.known_ids if gradebook else (),
        ignore=[out, *_staff_files(options)],
    )
    with open_store(out, assignment.name, options.announce) as store:
        try:
            return _Run(options, download, gradebook, store).complete()
        except OSError as error:
            raise GraderFault(f"{error}. The results so far are kept: run again.") from error


def _staff_files(options: Options) -> list[Path]:
    paths = (options.gradebook, options.extensions, options.marks)
    return [path for path in paths if isinstance(path, Path)]


class _Run:
    def __init__(
        self, options: Options, download: Download, gradebook: Gradebook | None, store: Store
    ) -> None:
        """Makes the checks that need the store."""
        self.options, self.download, self.gradebook = options, download, gradebook
        self.store = store
        settings = options.assignment.settings
        self.scheme = Scheme(settings.exercises, settings.question_points)
        self.marks = options.marks or options.out / MARKS
        if isinstance(self.marks, Path):
            read_marks_file(self.marks, self.scheme, [])
        self.known = store.read("submissions")
        kept = self.known if options.keep_earlier else {}
        self.roll: Roll = call_roll(
            download, {key: Received.from_json(key, kept[key]) for key in kept}, gradebook
        )
        everyone = self.roll.matching.submissions
        self.lateness, self.late_notes = assess_lateness(
            options.late or settings.late, everyone, options.extensions
        )
        self.pages = page_paths(FEEDBACK, [each.id for each in everyone])
        self.folder = Folder(options.out, store)
        layouts = set(self.roll.layouts.values())
        self.folder.claim([*output_paths(options, layouts), *self.pages.values()])
        self.folder.sweep_drafts()

    def complete(self) -> Summary:
        options, roll = self.options, self.roll
        suite = load_suite(
            options.assignment,
            keep=options.out / STATE_FOLDER / "suite",
            on_build=lambda: options.announce("Building the checks. This happens only once."),
        )
        hidden = [options.out, options.submissions, *_staff_files(options)]
        job = Job.of(options.assignment, suite, hidden, options.confined)
        stored = self.store.bases()
        with self._pool(job) as pool:
            pool.warm_up(sum(each.id not in stored for each in roll.present))
            grader = grader_digest(job)
            bases = {key: Basis(files, suite.key, grader) for key, files in self._receive().items()}
            stale = {key: basis for key, basis in bases.items() if stored.get(key) != basis}
            faults = self._grade(pool, stale, stored)
        students, marks = self._students(bases, faults)
        summary = Summary(
            options.assignment,
            options.out,
            self.download.layout,
            students,
            run=len(stale) - len(faults),
            earlier=[each.submission.id for each in roll.earlier],
            faults=faults,
            absent=roll.matching.absent,
            unmatched=roll.matching.unmatched,
            notes=[*marks.problems, *roll.matching.notes, *self.late_notes, *self.download.notes],
            marks_file=self.marks if isinstance(self.marks, Path) else None,
        )
        publisher = Publisher(options, summary, bases, self.store, self.folder)
        publisher.publish(suite, self.gradebook, roll.matching)
        return summary

    def _pool(self, job: Job) -> AbstractContextManager[_Pool]:
        if not self.options.scheduler:
            return Workers(job.recorder, self.options.workers)
        from .cluster import open_cluster

        return open_cluster(job, self.options.scheduler)

    def _receive(self) -> dict[str, str]:
        """Record who handed in what. Returns the whole class's fingerprints."""
        layout = self.download.layout
        present = [Received(each, layout, each.fingerprint()) for each in self.roll.present]
        described = {each.submission.id: each.to_json() for each in present}
        self.store.write(
            "submissions",
            {key: fields for key, fields in described.items() if self.known.get(key) != fields},
        )
        dropped = self.known.keys() - self.pages.keys()
        for table in ("results", "published", "submissions"):
            self.store.delete(table, dropped)
        return {each.submission.id: each.fingerprint for each in (*present, *self.roll.earlier)}

    def _grade(
        self, pool: _Pool, stale: Mapping[str, Basis], stored: Mapping[str, Basis]
    ) -> dict[str, str]:
        """Run and store. Returns the faults."""
        present = {each.id: each for each in self.roll.present}
        faults = {
            key: "An earlier run left it unfinished. Grade the download that holds it again."
            for key, basis in stale.items()
            if key not in present and (key not in stored or stored[key].files != basis.files)
        }
        keys = [key for key in stale if key not in faults]
        outcomes: Iterable[tuple[str, Record | Fault]] = pool.map(
            (key, present.get(key) or read_unpacked(self.store.part(key, "unpacked")))
            for key in keys
        )
        if self.options.progress_bar and keys:
            outcomes = _with_progress_bar(outcomes, len(keys))
        for key, outcome in outcomes:
            if isinstance(outcome, Fault):
                faults[key] = outcome.reason
            else:
                self.store.save(key, stale[key], outcome)
        return dict(sorted(faults.items()))

    def _students(
        self, bases: Mapping[str, Basis], faults: Mapping[str, str]
    ) -> tuple[list[Student], Marks]:
        matching = self.roll.matching
        outlines = {
            key: read_outline(self.store.part(key, "outline")) for key in bases if key not in faults
        }
        handed_in = [
            HandedIn(each.id, each.name, outlines[each.id].written, bases[each.id].files)
            for each in matching.submissions
            if each.id in outlines
        ]
        if isinstance(self.marks, Path):
            marks = sync_marks(self.marks, self.scheme, handed_in)
        else:
            marks = self.marks(self.scheme, handed_in)
        overridable = [*self.scheme.exercises, TOTAL]
        students = []
        for each in matching.submissions:
            outline, lateness = outlines.get(each.id), self.lateness[each.id]
            own = marks.students.get(each.id) or StudentMarks()
            grade = _grade_of(self.scheme, outline, own, lateness)
            flags = [*(outline.flags if outline else ()), *matching.flags.get(each.id, ())]
            students.append(
                Student(
                    each,
                    self.roll.layouts[each.id],
                    grade,
                    {key: own.points[key] for key in overridable if key in own.points},
                    lateness,
                    outline,
                    self.pages[each.id],
                    [*flags, *grade.flags],
                )
            )
        return students, marks


def _grade_of(
    scheme: Scheme, outline: Outline | None, marks: StudentMarks, lateness: Lateness
) -> Grade:
    if outline is None:
        return final_grade(scheme, {}, {}, StudentMarks(), lateness)
    scores = {name: verdict.score for name, verdict in outline.exercises.items()}
    grade = final_grade(scheme, scores, outline.written, marks, lateness)
    if outline.refused and marks.points.keys().isdisjoint([TOTAL, *scheme.exercises]):
        # Nobody has seen the work, so the zero waits for a person to confirm it.
        return replace(grade, pending=(*grade.pending, TOTAL))
    return grade


def _with_progress_bar(items: Iterable[T], total: int) -> Iterable[T]:
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its thread would make forking unsafe.
    return tqdm(items, "Grading", total, leave=False, unit=" submissions")
