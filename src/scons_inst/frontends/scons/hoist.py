"""INST_HOIST in SCons's graph: which objects a list names, and how they are compiled."""

import os
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import SCons.Node.FS
import SCons.Script

from scons_inst.cache.digests import digest_of
from scons_inst.engine.job import LinkJob
from scons_inst.errors import InstError
from scons_inst.features.hoist import flags, listing
from scons_inst.features.hoist.listing import Section
from scons_inst.frontends.scons import listed
from scons_inst.frontends.scons.build import Build
from scons_inst.frontends.scons.links import Link, is_hoisted
from scons_inst.frontends.scons.objects import UserObject, adopt
from scons_inst.render import encode
from scons_inst.toolchain import identity
from scons_inst.toolchain.command import INPUT, OUTPUT, CompileCommand, unquoted, values_of
from scons_inst.version import VERSION

if TYPE_CHECKING:
    from scons_inst.features.hoist.compiler import HoistingCompiler

_FOLDER = "templateHoist.inst"


def _name_in_list(node: UserObject) -> str:
    return str(node.sources[0].srcnode().get_internal_path())


class _List:
    """A list as one SCons run has read it."""

    def __init__(self, node: Any) -> None:
        self.path: str = node.get_internal_path()
        self.sections: list[Section] = []
        self.error = ""
        self.members: list[UserObject] = []
        self._node = node
        self._lock = threading.Lock()
        self._compiler: HoistingCompiler | None = None
        self._is_clang: dict[CompileCommand, bool] = {}
        try:
            self.sections = listing.parse(Path(node.rfile().get_abspath()).read_bytes(), self.path)
        except FileNotFoundError:
            pass
        except (InstError, OSError) as error:
            self.error = str(error)
            sys.stderr.write(f"inst: {error}; nothing is hoisted until `scons inst` writes the list again\n")
        self._by_source: dict[str, list[tuple[Section, str]]] = defaultdict(list)
        for section in self.sections:
            digest = digest_of(section.build, section.declarations)
            for name in dict.fromkeys(section.sources):
                self._by_source[name].append((section, digest))

    @staticmethod
    def of(env: Any) -> "_List":
        """INST_HOIST is a switch, or the name of the list from the top folder."""
        value = env["INST_HOIST"]
        if not isinstance(value, SCons.Node.FS.Base):
            name = env.subst(os.fspath(value)) if isinstance(value, str | os.PathLike) else "1"
            value = env.fs.File(
                listing.DEFAULT_NAME if name.lower() in ("1", "true", "yes", "on") else name, env.fs.Top
            )
        attributes = value.srcnode().attributes
        attributes.inst_hoist_list = found = getattr(attributes, "inst_hoist_list", None) or _List(value.srcnode())
        return found

    def compiler(self) -> "HoistingCompiler":
        from scons_inst.features.hoist.compiler import HoistingCompiler

        def sources() -> list[str]:
            return list({node.sources[0].rstr() for node in self.members})

        with self._lock:
            self._compiler = self._compiler or HoistingCompiler(self.path, sources, lambda: Build(self._node.fs))
            return self._compiler

    def is_clang(self, command: CompileCommand) -> bool:
        if command not in self._is_clang:
            self._is_clang[command] = identity.ask(command).is_clang
        return self._is_clang[command]

    def enlist(self, nodes: Sequence[UserObject], folder: str) -> None:
        """`nodes` are those of one link. A source that has no other to share with would only be compiled twice."""
        named = [node for node in nodes if _name_in_list(node) in self._by_source]
        for node in named if len(named) > 1 else ():
            if not hasattr(node.attributes, "inst_is_linked") and not is_hoisted(node):
                sections, digests = zip(*self._by_source[_name_in_list(node)], strict=True)
                digest = digest_of(digests, VERSION)
                node.attributes.inst_hoist = _Listed(node, self, sections, digest, folder)
                node.add_dependency([node.env.Value(f"hoisted {digest}")])
                self.members.append(node)


class _Listed:
    """An object whose source the list names. objects.py calls it in place of the compiler."""

    def __init__(self, node: UserObject, of_list: _List, sections: Sequence[Section], digest: str, folder: str) -> None:
        self._node, self._list, self._folder = node, of_list, folder
        self.digest = digest
        self.declarations: dict[str, list[str]] = defaultdict(list)
        """For each kind of build."""
        for section in sections:
            self.declarations[section.build] += section.declarations

    def _is_the_plain_compile(self, words: list[str], command: CompileCommand) -> bool:
        node, escape = self._node, self._node.env["ESCAPE"]
        source, output = node.sources[0].rstr(), node.get_internal_path()
        places = {source: INPUT, escape(source): INPUT, output: OUTPUT, escape(output): OUTPUT}
        placed = CompileCommand.of([places.get(word, word) for word in words], {})
        return placed.words == command.words and not any(word.startswith("-Wp,-M") for word in words)

    def __call__(self, words: list[str]) -> bytes | None:
        """Compile, and return the warnings. None leaves the work, and any error message, to the user's own command."""
        from scons_inst.features.hoist.externs import HoistedCompile

        node, command, output = self._node, self._node.command(), self._node.get_internal_path()
        if (
            node.attributes.inst_post_actions
            or flags.objection(command)
            or not self._is_the_plain_compile(words, command)
        ):
            return None
        arguments = unquoted(words)
        asked = [
            word
            for before, word in zip(["", *arguments], arguments, strict=False)
            if word.startswith("-M") or before in ("-MF", "-MT", "-MQ")
        ]
        folder = os.path.join(self._folder, "sources", digest_of(output)[:12])
        job = HoistedCompile.in_folder(folder, node.sources[0].rstr(), command, is_clang=self._list.is_clang(command))
        job, lines = replace(job, dependency_flags=asked), self.declarations.get(flags.build_kind(command), [])
        warnings = self._list.compiler().compile(job, lines, output, os.path.join(self._folder, "headers"))
        if warnings is not None and {"-MD", "-MMD"} & set(asked):
            job.mend_rule((values_of(asked, "-MF") or [f"{os.path.splitext(output)[0]}.d"])[-1])
        return None if warnings is None else encode(warnings)


def enlist(env: Any, target: Any, sources: list[Any]) -> None:
    """An object that an earlier target links stays as that one has it."""
    folder = target.dir.Dir(_FOLDER)
    # `scons inst` chooses from the objects of an ordinary build.
    if "inst" not in SCons.Script.COMMAND_LINE_TARGETS:
        _List.of(env).enlist([node for source in sources if (node := adopt(source, env))], folder.get_internal_path())
    env.Clean(target, folder)


def _findings(of_list: _List, links: list[Link], jobs: list[LinkJob]) -> Iterator[str]:
    from scons_inst.features.hoist.check import findings

    built = {(flags.build_kind(node.command()), _name_in_list(node)) for link in links for node in link.objects}
    for section in of_list.sections:
        for name in section.sources if any(kind == section.build for kind, _ in built) else ():
            if (section.build, name) not in built:
                yield f"{of_list.path}: {name} is not in the build"
    jobs = [job for job in jobs if job.has_hoisted_objects]
    yield from (f"{of_list.path}: {text}" for text in findings(jobs, links[0].build, links[0].build.reads()))
    yield from filter(None, [of_list.error])


def update_lists(links: list[Link], *, is_check: bool) -> bool:
    """For the targets that have INST_HOIST. False for a stale list."""
    from scons_inst.features.hoist.update import update

    by_list = defaultdict(list)
    for link in links:
        by_list[_List.of(link.env)].append(link)
    is_good, build = True, links[0].build
    for of_list, its_links in by_list.items():
        try:
            jobs = listed.targets_without_lists(its_links, "")
            if not is_check:
                lines = update(of_list.path, jobs, build, build.reads())
            elif lines := [f"inst: {text}" for text in dict.fromkeys(_findings(of_list, its_links, jobs))]:
                is_good = False
                lines.append(f"inst: {of_list.path} is stale; run `scons inst`")
        except InstError as error:
            lines, is_good = [str(error)], False
        sys.stdout.write("".join(f"{line}\n" for line in lines))
    return is_good
