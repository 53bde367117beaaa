"""Write what students are given, and make sure that it gives nothing away."""

from .contents import handout_files
from .write import write_handout

__all__ = ["handout_files", "write_handout"]
