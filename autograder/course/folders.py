"""Where things are in a course."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..errors import InputError
from ..home.names import EXPERIMENTS_FILE
from .settings import Settings, read_text, read_toml
from .stubs import make_stub

SETTINGS_FILE = "assignment.toml"
SHEET_FILE = "README.md"


@dataclass(frozen=True)
class Course:
    root: Path

    @property
    def seed_file(self) -> Path:
        return self.root / "solutions" / "seed.txt"

    @cached_property
    def seed(self) -> str:
        """The secret from which hidden cases are drawn."""
        seed = read_text(self.seed_file).strip()
        if not seed:
            raise InputError(f"{self.seed_file}: it is empty. Put any secret text in it.")
        return seed

    @property
    def names(self) -> list[str]:
        return sorted(path.parent.name for path in self.root.glob(f"assignments/*/{SETTINGS_FILE}"))

    def assignment(self, name: str) -> "Assignment":
        if name not in self.names:
            raise InputError(
                f"{self.root / 'assignments' / name / SETTINGS_FILE} does not exist. "
                f"The course's assignments are: {', '.join(self.names) or 'none'}."
            )
        settings = read_toml(self.root / "assignments" / name / SETTINGS_FILE, Settings)
        return Assignment(self, name, settings)


@dataclass(frozen=True)
class Assignment:
    course: Course
    name: str
    settings: Settings

    @property
    def folder(self) -> Path:
        """What students see."""
        return self.course.root / "assignments" / self.name

    @property
    def solutions(self) -> Path:
        return self.course.root / "solutions" / self.name

    def reference_file(self, exercise: str) -> Path:
        return self.solutions / f"{exercise}.py"

    def checks_file(self, exercise: str) -> Path:
        return self.solutions / "checks" / f"{exercise}.py"

    def stub_file(self, exercise: str) -> Path:
        return self.folder / f"{exercise}.py"

    def reference(self, exercise: str) -> str:
        return read_text(self.reference_file(exercise))

    def stub(self, exercise: str) -> str:
        """Made from the solution, whatever the committed stub says."""
        return make_stub(self.reference(exercise), self.reference_file(exercise))

    def given(self) -> dict[str, bytes]:
        """The assignment's own modules, which its drivers and the students' code may use."""
        return {
            path.name: path.read_bytes()
            for path in sorted(self.folder.glob("*.py"))
            if path.stem not in self.settings.exercises and path.name != EXPERIMENTS_FILE
        }

    def rubric(self) -> dict[str, str]:
        """For staff: how to mark each written question."""
        if not self.settings.questions:
            return {}
        path = self.solutions / "rubric.toml"
        rubric = read_toml(path, dict[str, str])
        if odd := rubric.keys() ^ self.settings.questions.keys():
            raise InputError(f"{path}: {min(odd)!r} must be both here and in {SETTINGS_FILE}")
        return rubric


def bundled_course() -> Course:
    package = Path(__file__).resolve().parent.parent
    # A wheel carries the course inside the package; in a checkout it lies beside it.
    return Course(package / "bundled" if (package / "bundled").is_dir() else package.parent)


def find_course(folder: Path | None = None) -> Course:
    """The named course; else the current folder if it is one; else the bundled one."""
    root = (folder or Path.cwd()).resolve()
    if (root / "assignments").is_dir() and (root / "solutions").is_dir():
        return Course(root)
    if folder is not None:
        raise InputError(f"{folder} is not a course: it needs assignments/ and solutions/.")
    return bundled_course()
