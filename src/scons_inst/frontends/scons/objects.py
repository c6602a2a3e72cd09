"""The user's own objects. Two things change for them, and their signatures stay as they were.

A source that cannot compile without a definition is compiled again with it. And an edit of a definition that a
source never reads leaves its object alone, although SCons's scanner, which ignores #if, lists it.
"""

import os
import shlex
import shutil
import sys
import threading
from pathlib import Path
from typing import Any

import SCons.Action
import SCons.Defaults
import SCons.Errors
import SCons.Node
import SCons.Node.FS

from scons_inst.cache.manifest import Manifest
from scons_inst.cache.reads import Reads
from scons_inst.cxx import filenames
from scons_inst.engine.job import Source
from scons_inst.errors import InstError
from scons_inst.frontends.scons import commands, internals, settings, unread
from scons_inst.frontends.scons.build import Build, Project
from scons_inst.frontends.scons.disk import depends_on, is_link
from scons_inst.render import decode
from scons_inst.toolchain import depfile, users_compile
from scons_inst.toolchain.command import CompileCommand

_RESCUED = "compiled with the definitions that its .inst folder names"
_one_rescue_at_a_time = threading.Lock()


def _spawn(shell: str, line: str, environment: dict[str, str]) -> tuple[int, bytes]:
    return users_compile.run([shell, "-c", line], environment)


class UserObject(internals.WatchedObject):
    __slots__ = ()

    @property
    def _build(self) -> Build:
        return Project.of(self.env).build

    def command(self) -> CompileCommand:
        own = self.attributes
        return commands.compile_command(self.env, own.inst_variable, self, self.sources[0], own.inst_cwd)

    def _rescue_manifest(self, reads: Reads) -> Manifest | None:
        """A cache or repository never holds a rescued object without this beside it."""
        folder = f"{self.rfile().get_abspath()}.inst"
        return Manifest.load(self._build.logical(folder), reads) if os.path.isdir(folder) else None

    def source(self) -> Source:
        """Once it is built, the same for all targets."""
        source: Source = getattr(self.attributes, "inst_source", None) or self._source()
        self.attributes.inst_source = source if internals.is_finished(self) else None
        return source

    def _source(self) -> Source:
        build, node, own = self._build, self.sources[0], self.attributes
        manifest = self._rescue_manifest(build.reads())
        is_here = node.has_builder() or node.duplicate or os.path.isfile(node.get_abspath())
        return Source(
            build.logical((node if is_here else node.srcnode()).get_abspath()),
            build.logical(self.get_abspath()),
            self.command,
            manifest.definitions if manifest else {},
            commands.finisher(self.env, own.inst_variable, self, own.inst_cwd, own.inst_post_actions),
            own.inst_hoist.declarations if hasattr(own, "inst_hoist") else {},
            internals.explicit_dependencies(self),
            bool(self.always_build),
        )

    def scan(self) -> None:
        """A rescue cannot wait for a file to be generated, so those that it may need are made first."""
        if self.implicit is not None:
            return
        super().scan()
        included: list[Any] = self.implicit or []
        headers = [node for node in included if filenames.is_header(getattr(node, "name", ""))]
        for node in self._build.generated_definitions(headers, self._build.logical(self.get_abspath())):
            if not depends_on(node, lambda child: isinstance(child, UserObject) or is_link(child)):
                self.add_prerequisite([node])

    def is_up_to_date(self) -> bool:
        if os.path.isdir(f"{self.rfile().get_abspath()}.inst"):
            reads = self._reads_of_the_moment()
            manifest = self._rescue_manifest(reads)
            if not (manifest and manifest.holds(self._search_settings(), reads)):
                self.set_nocache()
                super().is_up_to_date()
                return False
        return bool(super().is_up_to_date()) or self._only_unread_files_changed()

    def _reads_of_the_moment(self) -> Reads:
        """Kept apart from the engine's, since generated files may not be finished yet."""
        return Build(self.fs).reads()

    def _search_settings(self) -> str:
        return repr(settings.search(self.env, self.attributes.inst_cwd, self._build))

    def only_its_source_changed(self) -> bool:
        """False too if building it would do more than compile, as with a post-action."""
        if (
            not self.has_an_edited_source
            or self.always_build
            or self.side_effects
            or any(internals.actions_around(self))
        ):
            return False
        return self.changed_children(self._build.logical) == ([self.sources[0]], [], [])

    def _only_unread_files_changed(self) -> bool:
        edited, new, lost = self.changed_children(self._build.logical) or ([], [], [])
        if self.sources[0] in edited + new:
            return False
        if not edited or not all(filenames.is_cxx(node.name) for node in edited) or not all(map(os.path.exists, lost)):
            return False
        if unread.are_known(self, self.action_now, edited + new, Project.of(self.env).unread):
            return True
        from scons_inst.cache.unread import are_hidden_definitions

        paths = [node.rfile().get_abspath() for node in edited + new]
        try:
            return are_hidden_definitions(paths[: len(edited)], paths, self.sources[0].rstr(), self.command())
        except InstError:
            return False

    def _compile(self, shell: str, words: list[str], environment: dict[str, str]) -> tuple[int, bytes]:
        """The compiler lists on the side what it reads, which tells whose edits leave the object alone."""
        if words[-1].strip('"') != self.sources[0].rstr() or not depfile.can_list_files(words, environment):
            return _spawn(shell, " ".join(words), environment)
        rule = Path(f"{self.get_internal_path()}.inst-d")
        try:
            flags = shlex.join(["-MD", "-MT", "x", "-MF", str(rule)])
            status, output = _spawn(shell, " ".join([*words, flags]), environment)
            if not status and rule.exists() and not unread.may_use_a_precompiled_header(self, words):
                self.attributes.inst_listed = tuple(depfile.files_in_rule(decode(rule.read_bytes())))
        finally:
            rule.unlink(missing_ok=True)
        return status, output

    def build(self, **kw: Any) -> None:
        errors: list[bytes] = []

        def spawn(shell: str, escape: Any, program: str, words: list[str], environment: dict[str, str]) -> int:
            warnings = self.attributes.inst_hoist(words) if hasattr(self.attributes, "inst_hoist") else None
            status, output = self._compile(shell, words, environment) if warnings is None else (0, warnings)
            if status and (quiet := users_compile.quiet_flags(output)):
                again = _spawn(shell, " ".join([*words, *quiet]), environment)
                if again[0] or quiet is users_compile.QUIET_IN_CLANG or self._lacks_an_instance():
                    status, output = again
            errors.append(output)
            return status

        failure = None
        try:
            if SCons.Action.execute_actions:
                shutil.rmtree(f"{self.get_abspath()}.inst", ignore_errors=True)
                self.set_mark(_RESCUED, is_set=False)
            self.build_through(spawn, kw)
        except SCons.Errors.BuildError as error:
            failure = error
        output = b"".join(errors)
        if users_compile.lacks_a_definition(output) or (failure and not self._shows_plain_errors()):
            with _one_rescue_at_a_time:
                if self._rescue():
                    return
        sys.stderr.write(users_compile.with_a_hint(output).decode(errors="replace"))
        if failure:
            raise failure

    def _lacks_an_instance(self) -> bool:
        from scons_inst.binary.reader import read_modules
        from scons_inst.names.instance import instance_of

        undefined = [symbol for module in read_modules(self.get_abspath()) or () for symbol in module.undefined]
        return any(each.path[0] != "std" for each in filter(None, map(instance_of, undefined)))

    def _shows_plain_errors(self) -> bool:
        """Whether its own compile's messages have been seen, in the words that the tool knows."""
        return self.has_stock_spawn and users_compile.speaks_english(self.env["ENV"])

    def _rescue(self) -> bool:
        from scons_inst.engine import rescue

        self.attributes.inst_listed = ()
        build, source = Build(self.fs), self.source()
        build.environments[source.object] = self.env
        try:
            search = settings.search(self.env, self.attributes.inst_cwd, build)
            outcome = rescue.rescue(source, search, self._search_settings(), build, build.reads())
        except InstError as error:
            raise SCons.Errors.BuildError(self, str(error)) from None
        if outcome is None:
            return False
        self.set_nocache()
        if outcome.output.strip():
            build.warn(outcome.output)
        if outcome.status:
            message = f"inst: {source.path} does not compile with the definitions that it needs"
            raise SCons.Errors.BuildError(self, message)
        self.set_mark(_RESCUED, is_set=True)
        return True


def adopt(node: Any, env: Any) -> UserObject | None:
    """The node as a UserObject, if it is an object that the stock builders compile as C++."""
    if isinstance(node, UserObject):
        return node
    variable = internals.compile_variable(node)
    if not variable or ("CXX" not in variable and not commands.compiles_c_as_cxx(node.env, variable)):
        return None
    node.attributes.inst_variable = variable
    node.attributes.inst_post_actions = internals.actions_around(node)[1]
    if os.path.isdir(f"{node.get_abspath()}.inst"):
        env.Clean(node, node.dir.Dir(f"./{node.name}.inst"))
    UserObject.adopt(node)
    assert isinstance(node, UserObject)
    places = [folder.get_abspath() for folder in node.dir.get_all_rdirs()]
    # One that reaches the link through another command is found only after it has been built.
    if not internals.is_finished(node):
        node.set_mark(_RESCUED, is_set=any(os.path.isdir(f"{place}/{node.name}.inst") for place in places))
    return node
