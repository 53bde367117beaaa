"""Findings as text for a terminal, and as JUnit XML for CI."""

import io
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from junitparser import Error, Failure, JUnitXml, TestCase, TestSuite

from ..runtime.outputs import clean
from .findings import Finding

_MAX_PROBLEM = 4000


def problems(findings: Sequence[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.outcome.problem is not None]


def text_lines(assignment: str, findings: Sequence[Finding]) -> Iterator[str]:
    """Each problem in full, then a line of counts for each exercise."""
    for finding in problems(findings):
        yield f"FAILED {_where(assignment, finding)}, {finding.topic}: {finding.subject}"
        yield textwrap.indent(_problem(finding), "    ") + "\n"
    places = dict.fromkeys(_where(assignment, finding) for finding in findings)
    for place in places:
        own = [finding for finding in findings if _where(assignment, finding) == place]
        tried = Counter(finding.topic for finding in own)
        failed = Counter(finding.topic for finding in problems(own))
        counts = ", ".join(
            f"{topic} {count - failed[topic]}/{count}" if failed[topic] else f"{topic} {count}"
            for topic, count in tried.items()
        )
        yield f"{'FAILED' if failed else 'ok':6} {place:{max(map(len, places))}}  {counts}"


def junit_xml(by_assignment: Mapping[str, Sequence[Finding]]) -> bytes:
    report = JUnitXml("autograder verify")
    for assignment, findings in by_assignment.items():
        suite = TestSuite(assignment)
        suite.add_testcases([_test_case(assignment, finding) for finding in findings])
        report.add_testsuite(suite)
    xml = io.BytesIO()
    report.write(xml)
    return xml.getvalue()


def _test_case(assignment: str, finding: Finding) -> TestCase:
    name = clean(f"{finding.topic}: {finding.subject}")
    case = TestCase(name, _where(assignment, finding).replace("/", "."))
    if finding.outcome.problem is not None:
        result = (Error if finding.outcome.unusable else Failure)(
            _problem(finding).partition("\n")[0]
        )
        result.text = _problem(finding)
        case.result = [result]
    return case


def _where(assignment: str, finding: Finding) -> str:
    return f"{assignment}/{finding.exercise}" if finding.exercise else assignment


def _problem(finding: Finding) -> str:
    return clean(finding.outcome.problem or "", _MAX_PROBLEM)
