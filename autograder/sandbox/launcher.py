"""The launcher for Linux: it keeps the templates and scratch folders, and talks to children."""

import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from ..errors import GraderFault
from ..runtime.pipes import PolledPipes
from ..runtime.process import Child
from ..runtime.supervision import SupervisedChild
from . import workspace
from .control import Settings
from .methods import Method
from .readable import library_path
from .slots import Slot, Slots
from .slow_imports import slow_imports
from .template import Template

_MAX_TEMPLATES = 5


class TemplateLauncher:
    """Has one template for each set of slow imports, so that no student pays for another's."""

    def __init__(
        self,
        method: Method,
        hidden: Sequence[Path],
        preload: Sequence[str],
        memory_mb: int,
        serve: str,
    ) -> None:
        self._templates: dict[tuple[str, ...], Template] = {}
        self._children: dict[Slot, Child] = {}
        try:
            self._workspace, self._lock = workspace.create(_base(method))
            root = self._workspace / "root"
            self._slots = Slots(root, own_users=method is Method.JAIL)
            self._settings = Settings(
                method=method.name,
                workspace=str(self._workspace),
                root=str(root),
                libraries=library_path(),
                homes=_homes([*preload, serve.partition(":")[0]]),
                hidden=[str(path.resolve()) for path in (*hidden, self._workspace)],
                preload=list(preload),
                slow_imports=[],
                memory_mb=memory_mb,
                serve=serve,
            )
            self._template(())
        except OSError as error:
            raise GraderFault(f"The sandbox could not be started: {error}") from error

    def __enter__(self) -> "TemplateLauncher":
        return self

    def __exit__(self, *exception: object) -> None:
        for child in list(self._children.values()):
            child.close()
        for template in self._templates.values():
            template.close()
        self._slots.close()
        os.close(self._lock)
        workspace.sweep(self._workspace.parent)

    def start(self, files: Mapping[str, bytes]) -> Child:
        try:
            template = self._template(slow_imports(files))
            slot = self._slots.take()
            scratch = slot.fill(files)
            with ExitStack() as childs_ends, ExitStack() as on_failure:
                (requests, to_child), (from_child, replies) = os.pipe(), os.pipe()
                childs_ends.callback(os.close, requests)
                childs_ends.callback(os.close, replies)
                pipes = PolledPipes(to_child, from_child)
                on_failure.callback(pipes.close)
                process = template.fork(slot, requests, replies)
                on_failure.pop_all()
        except OSError as error:
            raise GraderFault(f"The sandbox could not start a process: {error}") from error
        child = SupervisedChild(process, pipes, scratch, lambda: self._release(slot))
        self._children[slot] = child
        child.wait_until_ready()
        return child

    def _release(self, slot: Slot) -> None:
        del self._children[slot]
        self._slots.give_back(slot)

    def _template(self, slow: tuple[str, ...]) -> Template:
        template = self._templates.pop(slow, None)
        if template is None:
            idle = [key for key, other in self._templates.items() if key and not other.children]
            if idle and len(self._templates) >= _MAX_TEMPLATES:
                self._templates.pop(idle[0]).close()
            template = Template(replace(self._settings, slow_imports=list(slow)), self._lock)
        self._templates[slow] = template  # Now the last, so the first is the longest unused.
        return template


def _base(method: Method) -> Path:
    if method is Method.JAIL:
        from .jail import choose_base

        return choose_base()
    return Path(tempfile.gettempdir()).resolve()


def _homes(modules: Iterable[str]) -> dict[str, str]:
    """The folder in which this process finds each module's top-level package."""
    homes = {}
    for package in {module.partition(".")[0] for module in modules}:
        spec = find_spec(package)
        if spec is not None and spec.submodule_search_locations:
            homes[package] = str(Path(next(iter(spec.submodule_search_locations))).parent)
        elif spec is not None and spec.has_location and spec.origin:
            homes[package] = str(Path(spec.origin).parent)
    return homes
