"""Grade the submission in Gradescope's tree. On any error, run_autograder's fault report stands."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from dateutil.parser import isoparse

from ...course.settings import Settings
from ...files import write_atomically
from ...grading.job import Job
from ...policy.late import LatePolicy
from ...policy.lateness import Lateness, assess_lateness
from ...runtime.suite import Suite
from ...sandbox import require_confinement
from ...submissions import Submission, single_submission
from . import SETTINGS_FILE, SUITE_FILE
from .results import report


def run(root: Path) -> None:
    print(f"Student code is confined by {require_confinement()}.", flush=True)
    settings = Settings.model_validate_json((root / "source" / SETTINGS_FILE).read_bytes())
    suite = Suite.from_bytes((root / "source" / SUITE_FILE).read_bytes())
    lateness = Lateness()
    if settings.late.penalty_per_day:
        metadata = json.loads((root / "submission_metadata.json").read_bytes())
        lateness = lateness_of(metadata, settings.late)

    job = Job(suite, list(settings.questions), hidden=[root])
    unpacked = job.unpack(single_submission(root / "submission"))
    with job.grader() as grade:
        results = grade(unpacked)
    # A diagnosis may quote a hidden case, so what shows at once comes from a run without them.
    failed = {result.name for result in results if result.status != "passed"}
    public = suite.public()
    public = replace(public, exercises=[each for each in public.exercises if each.name in failed])
    public_results = []
    if failed:
        with replace(job, suite=public).grader() as grade:
            public_results = grade(unpacked)

    written = report(settings, unpacked, results, public_results, lateness)
    write_atomically(root / "results" / "results.json", json.dumps(written, indent=1))


def lateness_of(metadata: dict[str, Any], policy: LatePolicy) -> Lateness:
    """By the time of submission, as a regrade runs later. A group has its latest due date."""
    assignments = [each.get("assignment") or {} for each in (metadata, *metadata["users"])]
    if dates := [isoparse(each["due_date"]) for each in assignments if each.get("due_date")]:
        policy = policy.overridden(due=max(dates).isoformat(timespec="seconds"))
    submission = Submission("", submitted_at=isoparse(metadata["created_at"]))
    return assess_lateness(policy, [submission])[0][submission.id]


if __name__ == "__main__":
    run(Path(sys.argv[1]).resolve())
