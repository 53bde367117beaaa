"""One student's feedback, as a single HTML file."""

import re

from .exercise import callout, exercise_section, section, staff_comment, status_label
from .markup import Content, Html, document, prose, separated, tag
from .model import TOTAL, Feedback, WrittenAnswer, hidden_points
from .wording import UNWRITTEN, first_to_fix, headline, out_of, points

_MAX_ANSWER = 20_000


def render_page(feedback: Feedback) -> str:
    name, id_ = feedback.student_name, feedback.student_id
    who = f"{name} ({id_})" if name and id_ and name != id_ else name or id_
    return document(
        f"{feedback.title}: feedback" + (f" for {who}" if who else ""),
        tag(
            "header",
            tag("div", tag("h1", feedback.title), tag("p", who or "Feedback", class_="who")),
            _score(feedback),
            class_="top",
        ),
        _standing(feedback),
        staff_comment(feedback.comments.get(TOTAL)),
        _first_thing(feedback),
        _overview(feedback),
        callout("note", "About your files", [tag("p", prose(note)) for note in feedback.notes])
        if feedback.notes
        else None,
        [exercise_section(result, feedback) for result in feedback.exercises],
        [_question(question, feedback) for question in feedback.questions],
    )


def _unmarked(feedback: Feedback) -> list[WrittenAnswer]:
    if TOTAL in feedback.overrides:
        return []
    return [question for question in feedback.questions if question.score is None]


def _score(feedback: Feedback) -> Html:
    so_far = "so far" if feedback.pending or _unmarked(feedback) else ""
    return tag(
        "p",
        tag("b", points(feedback.score)),
        f" / {points(feedback.max_score)} ",
        tag("small", "in the public checks" if feedback.at_home else so_far),
        class_="score",
    )


def _standing(feedback: Feedback) -> list[Html]:
    """Why the score at the top is not simply the sum of the checks."""
    remarks = []
    if feedback.at_home:
        hidden = points(sum(map(hidden_points, feedback.exercises)))
        remarks.append(
            f"This is your own check, not a grade. Hidden checks hold {hidden} more points. "
            "They test the same rules on other numbers."
        )
    elif unmarked := _unmarked(feedback):
        waiting = points(sum(question.max_score for question in unmarked))
        remarks.append(f"Written answers worth {waiting} points are not marked yet.")
    elif feedback.pending:
        remarks.append("This score is not final: the staff have yet to mark part of it.")
    if TOTAL in feedback.overrides:
        remarks.append(f"The staff set the total to {points(feedback.overrides[TOTAL])}.")
    if feedback.penalty_reason:
        remarks.append(feedback.penalty_reason)
    return [tag("p", remark) for remark in remarks]


def _first_thing(feedback: Feedback) -> Html | None:
    scores = [(result, *feedback.score_of(result)) for result in feedback.exercises]
    unfinished = [result for result, score, possible in scores if score < possible - 0.005]
    if not unfinished:
        return callout("done", "✓ Nothing to fix in your code") if scores else None
    first = first_to_fix(unfinished)
    advice = [tag("p", _link(first.name), ": ", prose(headline(first)), class_="typed")]
    if first.mistakes:
        alike = [
            result.name
            for result in unfinished
            if result is not first and first.mistakes[0].id in (each.id for each in result.mistakes)
        ]
        if alike:
            advice.append(tag("p", "The same mistake is in ", separated(map(_link, alike)), "."))
    return callout("first", "Start here" if first.status in UNWRITTEN else "Fix this first", advice)


def _link(name: str) -> Html:
    # On a phone, a long name may break after an underscore rather than inside a word.
    parts = [[Html("<wbr>"), part] for part in re.split("(?<=_)", name)]
    return tag("a", parts, href=f"#item-{name}")


def _overview(feedback: Feedback) -> Html:
    rows: list[tuple[Content, Content, str]] = [
        (_link(result.name), status_label(result.status), out_of(*feedback.score_of(result)))
        for result in feedback.exercises
    ]
    rows += [(_link(each.name), *_mark(each)) for each in feedback.questions]
    if feedback.penalty:
        rows.append(("Late penalty", None, f"−{points(feedback.penalty)}"))
    return tag(
        "table",
        [
            tag("tr", tag("td", name), tag("td", state), tag("td", score, class_="points"))
            for name, state, score in rows
        ],
        class_="overview",
    )


def _mark(question: WrittenAnswer) -> tuple[Html, str]:
    if question.score is None:
        return tag("span", "… pending", class_="status"), f"– / {points(question.max_score)}"
    return tag("span", "marked", class_="status"), out_of(question.score, question.max_score)


def _question(question: WrittenAnswer, feedback: Feedback) -> Html:
    answer = question.answer.strip()
    if len(answer) > _MAX_ANSWER:
        answer = answer[:_MAX_ANSWER] + "… (the rest is not shown here)"
    return section(
        question.name,
        *_mark(question),
        tag("p", prose(question.prompt)),
        tag("blockquote", answer, class_="typed") if answer else tag("p", "No answer was found."),
        staff_comment(feedback.comments.get(question.name)),
    )
