"""The user's own objects. Two things change for them, and their signatures stay as they were.

A source that cannot compile without a definition is compiled again with it. And an edit of a definition that a
source never reads leaves its object alone, although SCons's scanner, which ignores #if, lists it.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import SCons.Action
import SCons.Defaults
import SCons.Errors
import SCons.Node
import SCons.Node.FS

from scons_inst.cxx import filenames
from scons_inst.engine.facts import Facts, Library
from scons_inst.engine.host import Source
from scons_inst.engine.record import Record
from scons_inst.errors import InstError
from scons_inst.frontends.scons import commands, gate, settings, unread
from scons_inst.frontends.scons.build import Build, Project
from scons_inst.render import decode
from scons_inst.toolchain import depfile
from scons_inst.toolchain.command import CompileCommand

_SIGNS_OF_A_MISSING_DEFINITION = (b"used but n", b"is not defined")
_one_rescue_at_a_time = threading.Lock()


def _spawn_capturing(shell: str, line: str, environment: dict[str, str]) -> tuple[int, bytes]:
    """Run a command and keep its errors. On a terminal it gets one too, so that its colours stay."""
    reader, writer = os.openpty() if sys.stderr.isatty() else os.pipe()
    try:
        process = subprocess.Popen([shell, "-c", line], env=environment, stderr=writer)
    finally:
        os.close(writer)
    chunks = []
    with open(reader, "rb", buffering=0) as stream:
        try:
            while chunk := stream.read(1 << 16):
                chunks.append(chunk)
        except OSError:
            # A terminal ends with an error where a pipe just ends.
            pass
    return process.wait(), b"".join(chunks).replace(b"\r\n", b"\n")


class UserObject(SCons.Node.FS.File):  # type: ignore[misc]
    __slots__ = ()

    @property
    def _build(self) -> Build:
        return Project.of(self.env).build

    @property
    def _folder(self) -> str:
        return f"{self.get_abspath()}.inst"

    def command(self) -> CompileCommand:
        is_shared = bool(getattr(self.attributes, "shared", False))
        return commands.compile_command(self.env, self, self.sources[0], self.attributes.inst_cwd, is_shared=is_shared)

    def _rescue_record(self, facts: Facts) -> Record | None:
        """A cache or repository never holds a rescued object without this record beside it."""
        folder = f"{self.rfile().get_abspath()}.inst"
        return Record.load(self._build.logical(folder), facts) if os.path.isdir(folder) else None

    def source(self) -> Source:
        """Once it is built, the same for all targets, so that the engine judges its headers once."""
        source: Source = getattr(self.attributes, "inst_source", None) or self._source()
        self.attributes.inst_source = source if gate.is_finished(self) else None
        return source

    def _source(self) -> Source:
        build = self._build
        record = self._rescue_record(build.facts())
        node = self.sources[0]
        path = build.logical(
            node.get_abspath() if node.has_builder() or node.duplicate else node.srcnode().get_abspath()
        )
        if not node.has_builder() and not node.duplicate and os.path.isfile(node.get_abspath()):
            path = build.logical(node.get_abspath())
        rescued_with, listed = tuple(record.inputs if record else ()), getattr(self.attributes, "inst_listed", ())
        return Source(path, build.logical(self.get_abspath()), self.command, rescued_with, listed)

    def is_up_to_date(self) -> bool:
        if os.path.isdir(f"{self.rfile().get_abspath()}.inst"):
            facts = self._facts_of_the_moment()
            record = self._rescue_record(facts)
            if not (record and record.holds(self._search_settings(), facts)):
                self.set_nocache()
                super().is_up_to_date()
                return False
        return bool(super().is_up_to_date()) or self._only_unread_files_changed()

    def _facts_of_the_moment(self) -> Facts:
        """Kept apart from the engine's, since generated files may not be finished yet."""
        return Facts(Build(self.fs), Library())

    def _search_settings(self) -> str:
        return repr(settings.search(self.env, self.attributes.inst_cwd, self._build))

    def _changed_includes(self) -> tuple[list[Any], list[Any]] | None:
        """The implicit dependencies that were edited, and those that are new. None if anything else has changed."""
        stored = self.get_stored_info().binfo
        if not self.exists() or not hasattr(stored, "bimplicit") or not all(map(gate.is_finished, self.children())):
            return None
        if len(stored.bdepends) != len(self.depends):
            return None
        names = [*stored.bsources, *stored.bdepends, *stored.bimplicit]
        signatures = [*stored.bsourcesigs, *stored.bdependsigs, *stored.bimplicitsigs]
        then = {self._build.logical(str(n)): getattr(s, "csig", None) for n, s in zip(names, signatures, strict=False)}
        now = {self._build.logical(n.get_abspath()): n for n in self.children() if hasattr(n, "get_abspath")}
        if stored.bactsig != self.get_binfo().bactsig or len(now) != len(self.children()):
            return None
        changed = {path: node for path, node in now.items() if then.get(path) != node.get_csig()}
        explicit = {*self.sources, *(self.depends or ())}
        if not explicit.isdisjoint(changed.values()) or not all(map(os.path.exists, then.keys() - now.keys())):
            return None
        return [n for path, n in changed.items() if path in then], [
            n for path, n in changed.items() if path not in then
        ]

    def _only_unread_files_changed(self) -> bool:
        edited, new = self._changed_includes() or ([], [])
        if not edited or not all(filenames.is_cxx(node.name) for node in edited):
            return False
        if unread.are_known(self, self.get_binfo().bactsig, edited + new, Project.of(self.env).unread):
            return True
        from scons_inst.engine.unread import are_hidden_definitions

        paths = [node.rfile().get_abspath() for node in edited + new]
        try:
            return are_hidden_definitions(paths[: len(edited)], paths, self.sources[0].rstr(), self.command())
        except InstError:
            return False

    def _compile(self, shell: str, words: list[str], environment: dict[str, str]) -> tuple[int, bytes]:
        """The compiler lists on the side what it reads, which spares the engine a run of the preprocessor."""
        if words[-1].strip('"') != self.sources[0].rstr() or not depfile.can_list_files(words, environment):
            return _spawn_capturing(shell, " ".join(words), environment)
        rule = Path(f"{self.get_internal_path()}.inst-d")
        try:
            flags = shlex.join(["-MD", "-MT", "x", "-MF", str(rule)])
            status, output = _spawn_capturing(shell, " ".join([*words, flags]), environment)
            if not status and rule.exists():
                self.attributes.inst_listed = tuple(depfile.files_in_rule(decode(rule.read_bytes())))
        finally:
            rule.unlink(missing_ok=True)
        return status, output

    def build(self, **kw: Any) -> None:
        executor = self.get_executor()
        env = executor.get_build_env()
        errors: list[bytes] = []

        def spawn(shell: str, escape: Any, program: str, words: list[str], environment: dict[str, str]) -> int:
            warnings = self.attributes.inst_hoist(words) if hasattr(self.attributes, "inst_hoist") else None
            status, output = self._compile(shell, words, environment) if warnings is None else (0, warnings)
            if status and re.search(rb"-Wundefined-(var|func)-template", output):
                # Clang's warning that a definition is out of sight, made fatal by -Werror.
                quiet = "-Wno-undefined-var-template -Wno-undefined-func-template"
                status, output = _spawn_capturing(shell, " ".join([*words, quiet]), environment)
            errors.append(output)
            return status

        is_capturing = getattr(env["SPAWN"], "__module__", "") == "SCons.Platform.posix"
        overrides = executor.overridelist
        executor.overridelist = [*overrides, {"SPAWN": spawn}] if is_capturing else overrides
        executor.cleanup()
        failure = None
        try:
            if SCons.Action.execute_actions:
                shutil.rmtree(self._folder, ignore_errors=True)
            super().build(**kw)
        except SCons.Errors.BuildError as error:
            failure = error
        finally:
            executor.overridelist = overrides
            executor.cleanup()
        output = b"".join(errors)
        if any(sign in output for sign in _SIGNS_OF_A_MISSING_DEFINITION) or (failure and not is_capturing):
            with _one_rescue_at_a_time:
                if self._rescue():
                    return
        sys.stderr.write(output.decode(errors="replace"))
        if failure:
            raise failure

    def _rescue(self) -> bool:
        from scons_inst.engine import rescue
        from scons_inst.toolchain import process

        facts = self._facts_of_the_moment()
        host, source = facts.disk, self.source()
        assert isinstance(host, Build)
        host.environments[source.object] = self.env
        try:
            # Asked again, since the user's own run may speak another language, or in colour.
            line = source.command.line(self.sources[0].rstr(), os.devnull, "-fdiagnostics-color=never", "-S")
            output = process.run(line, source.command.environment).output
            search = settings.search(self.env, self.attributes.inst_cwd, host)
            compiled = rescue.rescue(source, output, search, self._search_settings(), host, facts)
        except InstError as error:
            raise SCons.Errors.BuildError(self, str(error)) from None
        if compiled is None:
            return False
        self.set_nocache()
        if compiled.output.strip():
            host.warn(compiled.output)
        if compiled.status:
            raise SCons.Errors.BuildError(
                self, f"inst: {source.path} does not compile with the definitions that it needs"
            )
        return True


def adopt(node: Any, env: Any) -> UserObject | None:
    """The node as a UserObject, if it is an object that the stock builders make from one C++ source."""
    if isinstance(node, UserObject):
        return node
    if not node.has_builder() or len(node.sources) != 1 or not hasattr(node.sources[0], "name"):
        return None
    actions = getattr(node.builder.action, "generator", None)
    action = actions.get(os.path.splitext(node.sources[0].name)[1]) if isinstance(actions, Mapping) else None
    is_cxx = action is SCons.Defaults.CXXAction or action is SCons.Defaults.ShCXXAction
    if not is_cxx or type(node.disambiguate()) is not SCons.Node.FS.File:
        return None
    node.attributes.inst_cwd = node.cwd
    if os.path.isdir(f"{node.get_abspath()}.inst"):
        env.Clean(node, node.dir.Dir(f"./{node.name}.inst"))
    node.__class__ = UserObject
    assert isinstance(node, UserObject)
    return node
