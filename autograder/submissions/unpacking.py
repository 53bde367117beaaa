"""From one submission's files to code that can be run and answers that can be marked."""

import re
from collections.abc import Collection, Sequence

from . import limits, written
from .arrange import arrange
from .choose import choose
from .collect import Collector, Content
from .model import Submission, Unpacked
from .names import named_exercise, split_name
from .notebook import from_notebook, read_cells
from .remarks import Remarks, listed
from .sources import Source, from_module
from .syntax import Binding, binding_of, declared, decode, parse
from .tree import Refused

_JSON_OBJECT = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{")


def unpack(
    submission: Submission,
    exercises: Sequence[str],
    questions: Sequence[str],
    handout: Collection[str] = (),
) -> Unpacked:
    """Find the student's work, however it came. `handout` names more files that are not theirs."""
    remarks = Remarks()
    collector = Collector(exercises, handout, remarks)
    found = _Found(exercises, questions, remarks)
    for content in sorted(collector.collect(submission.contents)):
        try:
            found.add(content)
        except Refused as refusal:
            remarks.refuse(content.path, str(refusal))
    chosen = {
        exercise: source
        for exercise in exercises
        if (source := choose(exercise, exercises, found.sources, remarks))
    }
    answers = written.settle(found.answers, remarks)
    answered_in = {answer.path for answer in found.answers if answer.text}
    # A notebook that holds only written answers was used, though none of its code was.
    sources = [s for s in found.sources if s.path not in answered_in or _has_code(s, chosen)]
    work = arrange(chosen, exercises, sources, found.data_files, remarks)
    unread = collector.documents + found.unread_texts
    if unread and len(answers) < len(questions):
        remarks.flags.append(f"Written answers are missing, and may be in {listed(unread)}.")
        # Not blank, or the mark for all blank answers would reach work that nobody has read.
        answers = dict.fromkeys(questions, f"(Not found. It may be in {listed(unread)}.)") | answers
    lacking = [exercise for exercise in exercises if exercise not in chosen]
    if lacking and submission.earlier_attempts:
        remarks.flags.append(f"The latest attempt lacks {listed(lacking)}: see the earlier ones.")
    refusals = remarks.refusals()
    if not (chosen or refusals or answered_in):
        hint = f" Work in {listed(unread)} cannot be read." if unread else ""
        refusals = [f"No file defines {listed(lacking)}.{hint}"]
    refused_whole = refusals and all(_is_stub(source, name) for name, source in chosen.items())
    return Unpacked(
        work,
        {question: answers[question] for question in questions if question in answers},
        remarks.notes(),
        refusals + remarks.flags,
        " ".join(refusals) if refused_whole else None,
    )


class _Found:
    """A submission's files, sorted by what they turned out to hold."""

    def __init__(
        self, exercises: Sequence[str], questions: Sequence[str], remarks: Remarks
    ) -> None:
        self.sources: list[Source] = []
        self.answers: list[written.Answer] = []
        self.data_files: list[Content] = []
        self.unread_texts: list[str] = []
        self._exercises = exercises
        self._questions = questions
        self._remarks = remarks
        self._notebook_code = 0

    def add(self, content: Content) -> None:
        path, role, data = content
        name = split_name(path)
        if self._is_notebook(content):
            self._add_notebook(path, data)
        elif role == "code" or self._is_code(content):
            self.sources += from_module(path, data, self._exercises, self._remarks)
        elif role == "text" and (answers := written.in_file(path, data, self._questions)):
            self.answers += answers
        else:
            self.data_files.append(content)
            if role == "text" and self._questions and "answer" in name.stem.lower():
                self.unread_texts.append(path)
                self._remarks.skip(path, "it has no question's heading")

    def _add_notebook(self, path: str, data: bytes) -> None:
        cells = read_cells(data)
        self.answers += written.in_notebook(path, cells, self._questions)
        self._notebook_code += sum(len(cell.text) for cell in cells if cell.kind == "code")
        if self._notebook_code > limits.CODE_BYTES:
            raise Refused(f"notebooks may hold {limits.describe(limits.CODE_BYTES)} of code in all")
        self.sources += from_notebook(path, cells, self._exercises, self._remarks)

    def _is_notebook(self, content: Content) -> bool:
        """Students convert between `.ipynb` and `.py` by renaming, so the content decides."""
        is_json = _JSON_OBJECT.match(content.data)
        if content.role == "notebook":
            return bool(is_json) or not self._is_code(content)
        return bool(is_json and content.role == "code" and b'"cells"' in content.data)

    def _is_code(self, content: Content) -> bool:
        """Some sites take only `.txt` files, and some editors save with no suffix."""
        stem, suffix, role = split_name(content.path)
        if role != "notebook" and suffix.lower() not in ("", ".txt"):
            return False
        if len(content.data) > limits.CODE_FILE_BYTES:
            return False
        defined = declared(content.data, self._exercises)
        named, _ = named_exercise(stem, self._exercises)
        return named in defined or bool(defined and parse(decode(content.data)))


def _has_code(source: Source, chosen: dict[str, Source]) -> bool:
    return bool(source.module) or source in chosen.values()


def _is_stub(source: Source, exercise: str) -> bool:
    return binding_of((source.statements or {}).get(exercise)) is Binding.STUB
