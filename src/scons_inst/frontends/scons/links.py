"""A target that the tool serves: a program, a shared library, a module or an archive."""

import os
from collections.abc import Collection, Iterator
from functools import partial
from typing import Any

import SCons.Action
import SCons.Script

from scons_inst.engine.facts import digest_of
from scons_inst.engine.host import Source, Target
from scons_inst.engine.record import Record
from scons_inst.errors import InstError
from scons_inst.frontends.scons import commands, gate, provided, settings, unread
from scons_inst.frontends.scons.build import Build, Project
from scons_inst.frontends.scons.objects import UserObject, adopt
from scons_inst.frontends.scons.pools import Pool, refresh
from scons_inst.lazy import lazy
from scons_inst.toolchain.command import CompileCommand, LinkCommand

ARCHIVE = "$ARCOM"


def link_of(node: Any) -> "Link | None":
    link: Link | None = getattr(node.attributes, "inst_link", None)
    return link


def is_dry_run() -> bool:
    return not SCons.Action.execute_actions or bool(SCons.Script.GetOption("question"))


def _same(command: CompileCommand) -> CompileCommand:
    return command


class Link:
    def __init__(self, node: Any, sources: list[Any], env: Any, variable: str) -> None:
        """`variable` is that of its command, such as $LINKCOM."""
        self.node = node
        self.env = env
        self.variable = variable
        self.cwd = env.fs.getcwd()
        """The folder of its SConscript."""
        self.project = Project.of(env)
        self.is_closed = settings.is_on(env, "INST_CLOSED") and not self.is_program
        self.provided = [str(item) for item in settings.items(env.get("INST_PROVIDE")) if not self.is_program]
        self.record: Record | None = None
        self.header: Any = None
        """The node of the `extern template` declarations for INST_PROVIDE."""
        self.has_tried_refresh = False
        self._has_looked = False
        self._sources: list[Any] | None = None
        self.gate: gate.Gate | None = None
        node.attributes.inst_link = self
        for source in sources:
            adopt(source, env)
        self.folder = node.dir.Dir(f"./{node.name}.inst") if self.is_served else None
        if self.is_served:
            self.gate = node.attributes.inst_gate = gate.Gate(node, env, self._supply)
            node.add_prerequisite([self.gate])
            env.Clean(node, self.folder)
            self.header = provided.declare_header(self) if self.provided else None

    @property
    def is_served(self) -> bool:
        return not self.is_archive or self.is_closed or bool(self.provided)

    @property
    def is_program(self) -> bool:
        return self.variable == "$LINKCOM"

    @property
    def is_archive(self) -> bool:
        return self.variable == ARCHIVE

    @property
    def build(self) -> Build:
        return self.project.build

    @lazy
    def name(self) -> str:
        return self.build.logical(self.node.get_abspath())

    @property
    def sources(self) -> list[Any]:
        """The user's own, whatever has been added since."""
        if self._sources is None:
            self._sources = list(self.node.sources)
        return self._sources

    def _path(self, node: Any) -> str:
        is_elsewhere = not node.has_builder() and not node.duplicate and not os.path.exists(node.get_abspath())
        return self.build.logical((node.srcnode() if is_elsewhere else node).get_abspath())

    @lazy
    def _libraries_in_libs(self) -> list[Any]:
        """For an archive, whose builder does not look at LIBS. Those that list it in turn are left out."""
        import SCons.Scanner.Prog

        scanner = SCons.Scanner.Prog.ProgramScanner()
        return list(scanner(self.node, self.env, scanner.path(self.env, self.cwd, [self.node], self.sources)))

    def _lists(self, other: "Link", seen: set["Link"]) -> bool:
        links = [link for link in map(link_of, self._libraries_in_libs) if link and link not in seen]
        seen.update(links)
        return self is other or any(link._lists(other, seen) for link in links)

    def _circular_libraries(self) -> list[Any]:
        links = [link for link in map(link_of, self._libraries_in_libs) if link]
        return [link.node for link in links if link.gate and link._lists(self, set())]

    def unfinished_inputs(self, left_out: Collection[Any] = ()) -> list[Any]:
        libraries = (
            [n for n in self._libraries_in_libs if n not in self._circular_libraries()] if self.is_archive else []
        )
        nodes = [*gate.children_so_far(self.node), *libraries]
        return [
            node for node in nodes if not gate.is_finished(node) and node not in left_out and node is not self.header
        ]

    def wait_for_inputs(self, left_out: Collection[Any] = ()) -> None:
        # Building a child can reveal more of them.
        while unfinished := self.unfinished_inputs(left_out):
            gate.wait_for(unfinished)

    @lazy
    def _children(self) -> list[Any]:
        return [child for child in self.node.children() if hasattr(child, "rfile")]

    @lazy
    def objects(self) -> list[UserObject]:
        return [node for source in self.sources if (node := adopt(source, self.env))]

    @lazy
    def _libraries(self) -> dict[str, list[UserObject]]:
        """The objects of the libraries that are built here, also under the names of their copies and links."""
        found = {}
        for child in self._children:
            origin = child
            while origin.has_builder() and len(origin.sources) == 1 and not link_of(origin):
                if adopt(origin.sources[0], self.env) or not hasattr(origin.sources[0], "rfile"):
                    break
                origin = origin.sources[0]
            link = link_of(origin)
            members = link.objects if link else [n for s in origin.sources if (n := adopt(s, self.env))]
            if members:
                found[self._path(child)] = members
        return found

    @property
    def _all_objects(self) -> list[UserObject]:
        return [*self.objects, *(node for members in self._libraries.values() for node in members)]

    def _sources_of_own_rules(self) -> Iterator[Source]:
        for node in self.sources:
            if not isinstance(node, UserObject) and (command := commands.command_of_own_rule(node)):
                yield Source(self._path(node.sources[0]), self._path(node), partial(_same, command))

    def _link_command(self) -> LinkCommand:
        if not self.is_archive:
            return commands.link_command(self.env, self.variable, self.node, self.sources, self.cwd)
        circular = {self.node, *self._circular_libraries()}
        names = {name for n in circular for name in (n.name, n.name.removeprefix("lib").partition(".")[0])}
        libs = [lib for lib in settings.items(self.env.get("LIBS")) if lib not in circular and str(lib) not in names]
        env = self.env.Override({"LIBS": libs, "SMARTLINK": "$CXX"})
        return commands.link_command(env, "$LINKCOM", self.node, self.sources, self.cwd)

    def _own_command(self) -> CompileCommand:
        is_pic = not (self.is_program or self.is_archive) or any(
            getattr(n.attributes, "shared", 0) for n in self.objects
        )
        return commands.compile_command(self.env, self.node, self.sources[0], self.cwd, is_shared=is_pic)

    @lazy
    def target(self) -> Target:
        return self.target_without(())

    def target_without(self, left_out: Collection[Any]) -> Target:
        """Only once its inputs are built."""
        build = self.build
        commands.refuse_unsupported(self.env, self.name)
        build.environments[self.name] = self.env
        sources = {node: node.source() for node in self._all_objects}
        folders = [self.cwd.srcnode(), *(node.sources[0].srcnode().dir for node in sources)]
        return Target(
            self.name,
            f"{self.name}.inst",
            self._link_command(),
            [self._path(node) for node in self.sources if node not in left_out],
            [*(sources[node] for node in self.objects if node not in left_out), *self._sources_of_own_rules()],
            {path: [sources[node] for node in members] for path, members in self._libraries.items()},
            self._own_command,
            settings.search(self.env, self.cwd, build),
            [build.logical(f"{folder.get_abspath()}/specializations") for folder in dict.fromkeys(folders)],
            self.env.subst("$INST_NAMESPACE"),
            settings.cache(self.env),
            self.is_archive,
            self.is_closed,
            self.provided,
            {
                self._path(child): list(link.record.generated)
                for child in self._children
                if (link := link_of(child)) and link.record and link.record.generated
            },
            self._link_state(),
        )

    def _search_flags(self, node: UserObject) -> str:
        key = (id(node.env), node.attributes.inst_cwd)
        if key not in self.build.search_flags:
            self.build.search_flags[key] = commands.search_flags(node.env, node, node.sources[0], key[1])
        return self.build.search_flags[key]

    @lazy
    def digest(self) -> str:
        """A digest of all that the instances depend on, files aside."""
        target = self.target
        try:
            own_command = self._own_command().words
        except commands.Unusable:
            own_command = ()
        return digest_of(
            (target.link.words, target.link.cxx_words, target.link_state, target.inputs, own_command),
            [(gate.action_signature(node), self._search_flags(node)) for node in self._all_objects],
            [source.command.words for source in target.sources[len(self.objects) :]],
            [(source.path, source.rescued_with) for source in target.all_sources],
            (target.search, target.namespace, target.is_closed, target.provided),
        )

    def _link_state(self) -> str:
        return digest_of(
            [self._path(child) for child in self._children],
            [node.get_csig() for node in self.node.depends or ()],
            [self.env["ENV"].get(name) for name in ("PATH", "CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH")],
        )

    def recall(self) -> bool:
        """Whether the last build's record still holds."""
        if self.record is None and not self._has_looked:
            self._has_looked = True
            facts = self.build.facts()
            record = Record.load(self.target.folder, facts)
            if record and record.holds(self.digest, facts):
                self.record = record
                if facts.notes != record.notes and not is_dry_run():
                    record.notes = facts.notes
                    record.save(self.target.folder, facts)
        return self.record is not None

    def _supply(self) -> None:
        if SCons.Script.GetOption("clean") or not self.sources:
            return
        self.wait_for_inputs()
        if is_dry_run():
            self._pretend()
            return
        if SCons.Script.GetOption("interactive"):
            raise InstError("inst: `scons --interactive` is not supported; run scons for each build")
        if not self._has_usable_command():
            return
        if not self.recall() and self.is_program:
            self.project.pool = self.project.pool or Pool(self.project)
            self.project.pool.serve(self)
        if self.record is None:
            refresh([self])
        if self.record is None:
            from scons_inst.engine.supply import supply

            self.record = supply(self.target, self.digest, self.build, self.build.facts())
        self._remember_unread_files()
        self._apply()

    def _remember_unread_files(self) -> None:
        if listed := {source.object: source.listed for source in self.target.all_sources if source.is_listed_whole}:
            nodes = {self._path(node): node for node in self._all_objects}
            unread.save(self.target.folder, {node: listed[path] for path, node in nodes.items() if path in listed})

    def _has_usable_command(self) -> bool:
        commands.refuse_unsupported(self.env, self.name)
        try:
            return bool(self.target)
        except commands.Unusable as error:
            if self.is_closed or self.provided:
                raise
            if self.objects:
                self.build.warn(str(error))
            return False

    def _pretend(self) -> None:
        try:
            holds = self.recall()
        except InstError:
            return
        if holds:
            self._apply()
        else:
            self.node.set_always_build()

    def _apply(self) -> None:
        assert self.record
        if self.record.inputs == self.target.inputs:
            return
        own = dict(zip(self.target.inputs, self.sources, strict=True))
        is_shared = not (self.is_program or self.is_archive)
        made = self.record.generated.items()
        own |= {path: gate.made_file(path, self.env, is_shared=is_shared, digest=digest) for path, digest in made}
        nodes = [own[path] for path in self.record.inputs]
        gate.set_sources(self.node, nodes, {"SMARTLINK": "$CXX"})
