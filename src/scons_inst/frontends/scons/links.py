"""A target that the tool serves: a program, a shared library, a module or an archive."""

import logging
import os
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import SCons.Action
import SCons.Script

from scons_inst.cache.digests import digest_of
from scons_inst.cache.manifest import Manifest
from scons_inst.engine.job import LinkJob, SharedInstances, Source
from scons_inst.errors import InstError
from scons_inst.frontends.scons import commands, internals, provided, replaced, settings, unread
from scons_inst.frontends.scons.build import Build, Project, spare_folder
from scons_inst.frontends.scons.objects import UserObject, adopt
from scons_inst.lazy import lazy
from scons_inst.toolchain.command import CompileCommand, LinkCommand, redirected

ARCHIVE = "$ARCOM"
_log = logging.getLogger(__name__)


def link_of(node: Any) -> "Link | None":
    link: Link | None = getattr(node.attributes, "inst_link", None)
    return link


def is_hoisted(node: Any) -> bool:
    return hasattr(node.attributes, "inst_hoist")


def is_dry_run() -> bool:
    return not SCons.Action.execute_actions or bool(SCons.Script.GetOption("question"))


def _same(command: CompileCommand) -> CompileCommand:
    return command


class Link:
    def __init__(
        self, node: Any, sources: list[Any], env: Any, variable: str, command: str = "", *, is_on: bool = True
    ) -> None:
        """`variable` is that of its kind, such as $LINKCOM. A builder of the user's has a `command` of its own.

        If the tool is not on for it, it gets only what its objects lack because another target has them hoisted.
        """
        self._command = command or variable
        self.node = node
        self.env = env
        self.variable = variable
        self.cwd = env.fs.getcwd()
        """The folder of its SConscript."""
        self.project = Project.of(env)
        is_a_library = is_on and not self.is_program
        self.is_closed = is_a_library and settings.is_on(env, "INST_CLOSED")
        self.provided = [str(item) for item in settings.items(env.get("INST_PROVIDE")) if is_a_library]
        self.is_served = is_on and (not self.is_archive or self.is_closed or bool(self.provided))
        self.manifest: Manifest | None = None
        self.header: Any = None
        """The node of the `extern template` declarations for INST_PROVIDE."""
        self._sources: list[Any] | None = None
        self._replaced: list[UserObject] = []
        """Objects that it ignores until the gate has found whether they are needed."""
        self.gate: internals.Gate | None = None
        node.attributes.inst_link = self
        for source in sources:
            adopt(source, env)
        self.folders: list[Any] = []
        """Its own, and its spare one."""
        if self.is_served or any(map(is_hoisted, sources)):
            spare_name = f"{digest_of(node.get_internal_path())[:8]}-{node.name[:100]}"
            self.folders = [node.dir.Dir(f"./{node.name}.inst"), spare_folder(env.fs).Dir(spare_name)]
            self.gate = node.attributes.inst_gate = internals.Gate(node, env, self._supply)
            node.add_prerequisite([self.gate])
            env.Clean(node, self.folders)
            self.header = provided.declare_header(node, self.gate, env) if self.provided else None
            self._replaced = [] if self.is_archive else replaced.among(sources, self.folders[0])
            node.add_ignore(self._replaced)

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

        if not self.is_served:
            return []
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
        nodes = [*internals.children_so_far(self.node), *self._replaced, *libraries]
        return [
            node
            for node in nodes
            if not internals.is_finished(node) and node not in left_out and node is not self.header
        ]

    def wait_for_inputs(self, left_out: Collection[Any] = ()) -> None:
        # Building a child can reveal more of them.
        while unfinished := self.unfinished_inputs(left_out):
            internals.wait_for(unfinished)

    @lazy
    def _children(self) -> list[Any]:
        return [child for child in dict.fromkeys([*self.sources, *self.node.children()]) if hasattr(child, "rfile")]

    @lazy
    def objects(self) -> list[UserObject]:
        return [node for source in self.sources if (node := adopt(source, self.env))]

    def _origin(self, child: Any) -> Any:
        """The library of which it is a copy or a symbolic link, or else itself."""
        while (child.has_builder() or child.side_effect) and len(child.sources) == 1 and not link_of(child):
            if adopt(child.sources[0], self.env) or not hasattr(child.sources[0], "rfile"):
                break
            child = child.sources[0]
        return child

    def _members(self, library: Any) -> list[UserObject]:
        """A command of the user's may make it from objects, or from other archives as `ar -M` does."""
        if link := link_of(library):
            return link.objects
        archives = [link for link in map(link_of, library.sources) if link and link.is_archive]
        objects = [node for source in library.sources if (node := adopt(source, self.env))]
        return [*objects, *(node for archive in archives for node in archive.objects)]

    @lazy
    def _libraries(self) -> dict[str, list[UserObject]]:
        """The objects of the libraries that are built here, also under the names of their copies and links."""
        found, inputs = {}, set(self.sources)
        for child in self._children:
            members = self._members(self._origin(child))
            # LIBS may name an object too.
            if child not in inputs and (own := adopt(child, self.env)):
                members = [own]
            if members:
                found[self._path(child)] = members
        return found

    @property
    def _all_objects(self) -> list[UserObject]:
        return [*self.objects, *(node for members in self._libraries.values() for node in members)]

    def _sources_of_own_rules(self) -> Iterator[Source]:
        for node in self.sources:
            if not isinstance(node, UserObject) and (command := commands.command_of_own_rule(node)):
                text, post_actions = internals.command_text(node) or "", internals.actions_around(node)[1]
                finish = commands.finisher(node.env, text, node, node.dir, post_actions)
                yield Source(self._path(node.sources[0]), self._path(node), partial(_same, command), finish=finish)

    def _link_command(self) -> LinkCommand:
        if not self.is_archive:
            link = commands.link_command(self.env, self._command, self.node, self.sources, self.cwd)
            return replace(link, is_shared=not self.is_program)
        circular = {self.node, *self._circular_libraries()}
        names = {name for n in circular for name in (n.name, n.name.removeprefix("lib").partition(".")[0])}
        libs = [lib for lib in settings.items(self.env.get("LIBS")) if lib not in circular and str(lib) not in names]
        env = self.env.Override({"LIBS": libs if self.is_served else [], "SMARTLINK": "$CXX"})
        return commands.link_command(env, "$LINKCOM", self.node, self.sources, self.cwd)

    def _own_command(self) -> CompileCommand:
        is_pic = not (self.is_program or self.is_archive) or any(
            getattr(n.attributes, "shared", 0) for n in self.objects
        )
        variable = "$SHCXXCOM" if is_pic else "$CXXCOM"
        return commands.compile_command(self.env, variable, self.node, self.sources[0], self.cwd)

    @lazy
    def job(self) -> LinkJob:
        return self.job_without(())

    def job_without(self, left_out: Collection[Any]) -> LinkJob:
        """Only once its inputs are built."""
        build = self.build
        commands.refuse_unsupported(self.env, self.name)
        build.environments[self.name] = self.env
        sources = {node: node.source() for node in self._all_objects}
        folders = [self.cwd.srcnode(), *(node.sources[0].srcnode().dir for node in sources)]
        generated, shared = {}, []
        for child in self._children:
            if (link := link_of(self._origin(child))) and link.manifest and link.manifest.instance_objects:
                generated[self._path(child)] = link.manifest.instance_objects
                if not (link.is_closed or link.provided or link.is_program):
                    shared.append(SharedInstances(link.manifest.instance_objects, link.manifest.headers))
        return LinkJob(
            name=self.name,
            folder=f"{self.name}.inst",
            link=self._link_command(),
            inputs=[self._path(node) for node in self.sources if node not in left_out],
            sources=[*(sources[node] for node in self.objects if node not in left_out), *self._sources_of_own_rules()],
            library_sources={path: [sources[node] for node in members] for path, members in self._libraries.items()},
            read_command=self._own_command,
            search=settings.search(self.env, self.cwd, build),
            archiver=self.env.subst("$AR") or "ar",
            specializations=[build.logical(f"{each.get_abspath()}/specializations") for each in dict.fromkeys(folders)],
            namespace=self.env.subst("$INST_NAMESPACE"),
            cache=settings.cache(self.env),
            is_archive=self.is_archive,
            is_closed=self.is_closed,
            is_only_hoisting=not self.is_served,
            provided=self.provided,
            generated_for_libraries=generated,
            shared=shared,
            spare_folder=build.logical(self.folders[1].get_abspath()) if self.folders else "",
            prepare=partial(internals.run_pre_actions_now, self.node),
            link_state=self._link_state(),
        )

    def _search_flags(self, node: UserObject) -> str:
        key = (id(node.env), node.attributes.inst_cwd)
        if key not in self.build.search_flags:
            self.build.search_flags[key] = commands.search_flags(node.env, node, node.sources[0], key[1])
        return self.build.search_flags[key]

    def _digest(self, job: LinkJob) -> str:
        """Of all that the instances depend on, files aside."""
        try:
            own_command = self._own_command().words
        except commands.Unusable:
            own_command = ()
        return digest_of(
            (job.link.words, job.link.cxx_words, job.link_state, job.inputs, own_command),
            [(internals.action_signature(node), self._search_flags(node)) for node in self._all_objects],
            [(source.dependencies, source.is_always_built) for source in job.all_sources],
            [source.command.words for source in job.sources[len(self.objects) :]],
            [(source.path, source.rescued_with) for source in job.all_sources],
            (job.search, job.namespace, job.is_closed, job.provided, job.is_only_hoisting),
            [node.attributes.inst_hoist.digest for node in self._all_objects if is_hoisted(node)],
        )

    def _link_state(self) -> str:
        return digest_of(
            [self._path(child) for child in self._children],
            [node.get_csig() for node in self.node.depends or ()],
            [self.env["ENV"].get(name) for name in ("PATH", "CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH")],
        )

    def _recall(self, job: LinkJob, digest: str, build: Build) -> Manifest | None:
        """The last build's manifest, if it still holds."""
        reads = build.reads()
        manifest = Manifest.load(job.folder, reads) or Manifest.load(job.spare_folder, reads)
        if not manifest or not manifest.holds(digest, reads):
            return None
        _log.info("%s: nothing has changed that its instances rest on", self.name)
        if reads.notes != manifest.notes and not is_dry_run():
            manifest.save(reads)
        return manifest

    def _without_outdated_objects(self) -> Manifest | None:
        """None if there are none, or if they must be compiled after all."""
        if not (outdated := replaced.outdated(self._replaced, self.folders[0], self.build)):
            return None
        self.wait_for_inputs(outdated)
        if not all(map(internals.is_unvisited, outdated)) or SCons.Script.GetOption("interactive"):
            return None
        try:
            # Not `self.job`, which would keep what holds only until they are compiled.
            job = replace(self.job_without(()), outdated=list(map(self._path, outdated)))
        except commands.Unusable:
            return None
        digest, view = self._digest(job), replaced.view_with(outdated, self.build)
        if (manifest := self._recall(job, digest, view)) or is_dry_run():
            return manifest
        from scons_inst.features.supply import after_an_edit

        return after_an_edit(job, digest, view, view.reads())

    def _supply(self) -> None:
        if SCons.Script.GetOption("clean") or not self.sources:
            return
        self.manifest = self._without_outdated_objects()
        if self.manifest:
            self._finish(self.manifest)
            return
        self.wait_for_inputs()
        if self._replaced:
            internals.stop_ignoring(self.node, self._replaced)
        if is_dry_run():
            self._pretend()
            return
        if SCons.Script.GetOption("interactive"):
            raise InstError("inst: `scons --interactive` is not supported; run scons for each build")
        if not self._has_usable_command():
            return
        digest = self._digest(self.job)
        self.manifest = self._recall(self.job, digest, self.build)
        if self.manifest is None:
            from scons_inst.features.supply import supply

            self.manifest = supply(self.job, digest, self.build, self.build.reads())
        self._finish(self.manifest)

    def _finish(self, manifest: Manifest) -> None:
        listed = {node: files for node in self._all_objects if (files := getattr(node.attributes, "inst_listed", ()))}
        unread.save(manifest.folder, listed)
        self._apply(manifest)

    def _has_usable_command(self) -> bool:
        commands.refuse_unsupported(self.env, self.name)
        try:
            return bool(self.job)
        except commands.Unusable as error:
            if self.is_closed or self.provided or any(map(is_hoisted, self.objects)):
                raise
            if self.objects:
                self.build.warn(str(error))
            return False

    def _pretend(self) -> None:
        try:
            self.manifest = self._recall(self.job, self._digest(self.job), self.build)
        except InstError:
            return
        if self.manifest:
            self._apply(self.manifest)
        else:
            self.node.set_always_build()

    def _apply(self, manifest: Manifest) -> None:
        if not manifest.generated and manifest.inputs == self.job.inputs:
            return
        nodes = dict(zip(self.job.inputs, self.sources, strict=True))
        is_shared = not (self.is_program or self.is_archive)
        for path, digest in manifest.generated.items():
            nodes[path] = internals.made_file(path, self.env, is_shared=is_shared, digest=digest)
        overrides: dict[str, Any] = {"SMARTLINK": "$CXX"}
        if manifest.archives:
            spawn = self.env["SPAWN"]

            def with_copies(shell: str, escape: Any, program: str, words: list[str], environment: Any) -> Any:
                is_the_link = any(word.startswith("-o") for word in words)
                return spawn(
                    shell, escape, program, redirected(words, manifest.archives if is_the_link else {}), environment
                )

            overrides |= {"SPAWN": with_copies, "TEMPFILE": commands.without_response_file}
            self.node.add_dependency([nodes[copy] for copy in manifest.archives.values()])
        internals.set_sources(self.node, [nodes[path] for path in manifest.inputs], overrides)
