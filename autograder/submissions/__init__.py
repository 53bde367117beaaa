"""From a download to each student's work: `read_download`, then `unpack` for each submission."""

from autograder.submissions.model import Download, Layout, Member, Submission, Unpacked

__all__ = ["Download", "Layout", "Member", "Submission", "Unpacked"]
