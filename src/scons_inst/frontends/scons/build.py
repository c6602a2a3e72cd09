"""One SCons run, as the engine's build system."""

import atexit
import contextlib
import logging
import os
import sys
from collections.abc import Callable, Sequence
from typing import Any

import SCons.Action
import SCons.Script

from scons_inst.cache.reads import Reads, RunCache
from scons_inst.frontends.scons import internals, unread
from scons_inst.frontends.scons.disk import SconsDisk
from scons_inst.lazy import lazy


def _print_decisions() -> None:
    handler = logging.StreamHandler(sys.stdout)
    handler.setFormatter(logging.Formatter("inst: %(message)s"))
    logger = logging.getLogger("scons_inst")
    logger.handlers, logger.propagate = [handler], False
    logger.setLevel(logging.INFO)


def spare_folder(fs: Any) -> Any:
    """For the records of targets that lack nothing. It lies beside SCons's own."""
    return fs.Dir(os.path.join(internals.signature_folder(), ".scons.inst"), fs.Top)


class Build(SconsDisk):
    def __init__(self, fs: Any) -> None:
        super().__init__(fs)
        self.run_cache = RunCache()
        self.environments: dict[str, Any] = {}
        """For the name of a target, the environment whose INSTCOMSTR speaks for it."""
        self.search_flags: dict[object, str] = {}

    def fresh(self) -> "Build":
        """The same run, with nothing read yet."""
        other = Build(self._fs)
        other.environments = self.environments
        return other

    def reads(self) -> Reads:
        return Reads(self, self.run_cache)

    def run(self, jobs: Sequence[Callable[[], object]]) -> None:
        internals.run_jobs(jobs)

    def _line(self, target: str, step: str) -> str:
        env = self.environments[target]
        literal = {"INST_TARGET": env.Literal(target), "INST_STEP": env.Literal(step)}
        node = env.fs.File(target, env.fs.Top)
        return str(env.Override(literal).subst("$INSTCOMSTR", raw=1, target=[node], source=[]))

    def _print(self, target: str, text: str) -> None:
        env = self.environments[target]
        if SCons.Action.print_actions:
            printer = env.get("PRINT_CMD_LINE_FUNC") or (lambda line, *_: sys.stdout.write(f"{line}\n"))
            printer(text, [target], [], env)

    def announce(self, target: str, step: str, commands: Sequence[str]) -> None:
        self._print(target, self._line(target, step) or "\n".join(commands))

    def progress(self, target: str, owner: str, number: int, total: int) -> None:
        line = self._line(target, f"[{number}/{total}] {owner}")
        if line and sys.stdout.isatty() and SCons.Action.print_actions and number < total:
            # The next line is written over it.
            sys.stdout.write(f"\x1b[K{line}\r")
            sys.stdout.flush()
        elif line:
            self._print(target, f"\x1b[K{line}" if sys.stdout.isatty() else line)

    def warn(self, text: str) -> None:
        sys.stderr.write(text.rstrip() + "\n")


class Project:
    """What the tool keeps for one SCons file system. It hangs on the top folder's node."""

    def __init__(self, fs: Any) -> None:
        self._fs = fs
        self._build: Build | None = None
        self.links: list[Any] = []
        """The `Link` of each target that has the tool on."""
        self.has_aliases = False
        atexit.register(self._finish)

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
            if "explain" in (SCons.Script.GetOption("debug") or ()):
                _print_decisions()
            # Python's exit walks all that is still alive several times.
            atexit.register(self._build.run_cache.forget_contents)
        return self._build

    def _finish(self) -> None:
        if SCons.Script.GetOption("clean"):
            with contextlib.suppress(OSError):
                os.rmdir(spare_folder(self._fs).get_abspath())
        elif "SCons.Tool.compilation_db" in sys.modules:
            from scons_inst.frontends.scons import database

            database.add_generated_sources(self.build, self.links)

    @lazy
    def unread(self) -> unread.Unread:
        return unread.load(folder.get_abspath() for link in self.links for folder in link.folders)
