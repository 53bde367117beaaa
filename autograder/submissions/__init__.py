"""From a download to each student's work: `read_download`, then `unpack` for each submission."""

from .download import read_download, single_submission
from .model import Download, Layout, Member, Submission, Unpacked
from .unpacking import unpack

__all__ = [
    "Download",
    "Layout",
    "Member",
    "Submission",
    "Unpacked",
    "read_download",
    "single_submission",
    "unpack",
]
