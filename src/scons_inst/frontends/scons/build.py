"""One SCons run, as the host of the engine."""

import atexit
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import SCons.Action

from scons_inst.engine.facts import Facts, Library
from scons_inst.engine.host import Job
from scons_inst.frontends.scons import gate, unread
from scons_inst.frontends.scons.disk import SconsDisk
from scons_inst.lazy import lazy

if TYPE_CHECKING:
    from scons_inst.frontends.scons.links import Link
    from scons_inst.frontends.scons.pools import Pool


class Build(SconsDisk):
    def __init__(self, fs: Any) -> None:
        super().__init__(fs)
        self.library = Library()
        self.environments: dict[str, Any] = {}
        """For the name of a target, the environment whose INSTCOMSTR speaks for it."""
        self.search_flags: dict[object, str] = {}

    def facts(self) -> Facts:
        return Facts(self, self.library)

    def run(self, jobs: Sequence[Job]) -> None:
        gate.run_jobs(jobs)

    def announce(self, target: str, step: str, commands: Sequence[str]) -> None:
        env = self.environments[target]
        literal = {"INST_TARGET": env.Literal(target), "INST_STEP": env.Literal(step)}
        line = env.Override(literal).subst("$INSTCOMSTR", raw=1, target=[env.fs.File(target, env.fs.Top)], source=[])
        if SCons.Action.print_actions:
            printer = env.get("PRINT_CMD_LINE_FUNC") or (lambda text, *_: sys.stdout.write(f"{text}\n"))
            printer(line or "\n".join(commands), [target], [], env)

    def warn(self, text: str) -> None:
        sys.stderr.write(text.rstrip() + "\n")


class Project:
    """What the tool keeps for one SCons file system. It hangs on the top folder's node."""

    def __init__(self, fs: Any) -> None:
        self._fs = fs
        self._build: Build | None = None
        self.links: list[Link] = []
        self.pool: Pool | None = None
        self.has_aliases = False

    @staticmethod
    def of(env: Any) -> "Project":
        attributes = env.fs.Top.attributes
        if not hasattr(attributes, "inst_project"):
            attributes.inst_project = Project(env.fs)
        project: Project = attributes.inst_project
        return project

    @property
    def build(self) -> Build:
        """Made late, when all SConscript files have been read."""
        if not self._build:
            self._build = Build(self._fs)
            # Python's exit walks all that is still alive several times.
            atexit.register(self._build.library.forget_contents)
        return self._build

    @lazy
    def unread(self) -> unread.Unread:
        return unread.load(link.folder.get_abspath() for link in self.links if link.folder)
