"""Digests of this package's own files, so that results and pages follow a new release."""

import hashlib
from pathlib import Path

import numpy as np

from .job import Job

_PACKAGE = Path(__file__).resolve().parent.parent


def grader_digest(job: Job) -> str:
    """All that decides a result, beside the submission and the suite."""
    code = _digest("runtime", "sandbox", "submissions", "grading/job.py", "grading/records.py")
    return digest_of((code, job.questions, job.confined, np.__version__))


def page_digest() -> str:
    return _digest("feedback", "reports/pages.py")


def digest_of(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


def _digest(*names: str) -> str:
    digest = hashlib.sha256()
    for name in names:
        for path in sorted([_PACKAGE / name, *(_PACKAGE / name).rglob("*")]):
            if path.suffix != ".pyc" and path.is_file():
                digest.update(path.read_bytes())
    return digest.hexdigest()
