"""Bring every file of the output folder up to date with the stored results."""

from collections.abc import Collection, Mapping
from functools import partial

from ..errors import GraderFault
from ..files import write_atomically
from ..gradebooks.matching import Matching
from ..gradebooks.model import Gradebook
from ..gradebooks.moodle_feedback import write_moodle_feedback
from ..gradebooks.upload import write_upload
from ..reports.class_report import render_class_report
from ..reports.pages import PageOrder, page_writer, write_page
from ..reports.questions import render_question
from ..reports.scores import results_json, write_grades
from ..runtime.suite import Suite
from ..submissions import Layout
from .folder import GRADES, MOODLE_FEEDBACK, REPORT, RESULTS, UPLOAD, Folder, question_pages
from .model import Options, Summary
from .moves import find_moves, standing
from .store import Basis, Store
from .versions import digest_of, page_digest
from .workers import Fault, Workers

_PAGES_WORTH_A_WORKER = 40


def output_paths(options: Options, layouts: Collection[Layout]) -> list[str]:
    """What the run will write, beside the feedback pages."""
    paths = [RESULTS, GRADES, REPORT, *question_pages(options.assignment).values()]
    if options.gradebook:
        paths.append(f"{UPLOAD}/{options.gradebook.name}")
    if Layout.MOODLE in layouts:
        paths.append(MOODLE_FEEDBACK)
    return paths


class Publisher:
    def __init__(
        self,
        options: Options,
        summary: Summary,
        bases: Mapping[str, Basis],
        store: Store,
        folder: Folder,
    ) -> None:
        self._options, self._summary, self._bases = options, summary, bases
        self._store, self._folder = store, folder
        self._layouts = {student.layout for student in summary.students}
        self._graded = [student for student in summary.students if student.outline]

    def publish(self, suite: Suite, gradebook: Gradebook | None, matching: Matching) -> None:
        """Also completes the summary, with the scores that moved and the upload."""
        summary, store, out = self._summary, self._store, self._summary.out
        before = store.read("published")
        now = {each.id: standing(each, self._bases[each.id]) for each in self._graded}
        changed = {key: value for key, value in now.items() if before.get(key) != value}
        summary.moves = find_moves(summary.students, before, changed)

        self._remove_leftovers()
        digests = self._write_pages()
        exercises = partial(store.part, name="exercises")
        write_atomically(out / RESULTS, results_json(summary, exercises))
        write_grades(out / GRADES, summary)
        for question, path in question_pages(summary.assignment).items():
            write_atomically(out / path, render_question(summary, question))
        if gradebook:
            grades = {each.id: each.grade for each in self._graded}
            summary.upload = write_upload(gradebook, matching, grades, out / UPLOAD)
        if Layout.MOODLE in self._layouts:
            self._write_moodle_feedback(digests)
        write_atomically(out / REPORT, render_class_report(summary, suite, exercises))
        # Last, so that the run after a killed one still lists what moved.
        store.write("published", changed)

    def _remove_leftovers(self) -> None:
        wanted = output_paths(self._options, self._layouts)
        leftovers = self._folder.written() - {*wanted, *(each.page for each in self._graded)}
        self._summary.notes += [
            f"Removed {path}: this run does not write it, so it could be out of date."
            for path in sorted(leftovers)
            if path.startswith(f"{UPLOAD}/") and (self._summary.out / path).exists()
        ]
        self._folder.remove(leftovers)

    def _write_pages(self) -> dict[str, str]:
        """Only those that would change. Returns the digests of all."""
        settings = self._summary.assignment.settings
        common = digest_of((page_digest(), settings.title, settings.questions))
        digests = {
            each.page: digest_of(
                (common, self._bases[each.id], each.id, each.label, each.grade, each.overrides)
            )
            for each in self._graded
        }
        stale = [s for s in self._graded if not self._folder.is_current(s.page, digests[s.page])]
        # Until a page is known to be rewritten, no digest describes it.
        self._folder.note({each.page: "" for each in stale})
        part = self._store.part
        orders = (
            (each.id, PageOrder.of(each, part(each.id, "results"), part(each.id, "unpacked")))
            for each in stale
        )
        jobs = min(self._options.workers, len(stale) // _PAGES_WORTH_A_WORKER)
        if jobs < 2:
            for _, order in orders:
                write_page(settings, self._summary.out, order)
        else:
            with Workers(partial(page_writer, settings, self._summary.out), jobs) as workers:
                for key, outcome in workers.map(orders):
                    if isinstance(outcome, Fault):
                        raise GraderFault(f"The page of {key!r} was not written. {outcome.reason}")
        self._folder.note({each.page: digests[each.page] for each in stale})
        return digests

    def _write_moodle_feedback(self, digests: Mapping[str, str]) -> None:
        summary = self._summary
        summary.moodle_feedback = summary.out / MOODLE_FEEDBACK
        final = [s for s in self._graded if s.layout is Layout.MOODLE and not s.grade.pending]
        digest = digest_of([digests[each.page] for each in final])
        if not self._folder.is_current(MOODLE_FEEDBACK, digest):
            self._folder.note({MOODLE_FEEDBACK: ""})
            pages = [(each.submission, summary.out / each.page) for each in final]
            summary.notes += write_moodle_feedback(summary.moodle_feedback, pages)
            self._folder.note({MOODLE_FEEDBACK: digest})
