"""Where the generated objects go in the link."""

import os
import shlex
import shutil
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from scons_inst.binary import trim
from scons_inst.binary.module import Kind
from scons_inst.cache.compiles import Compiler
from scons_inst.cache.digests import digest_of
from scons_inst.cache.reads import Reads
from scons_inst.engine.job import BuildSystem, LinkJob, Source, in_place_path
from scons_inst.engine.link_inputs import LinkInputs
from scons_inst.engine.records import Unit
from scons_inst.errors import InstError
from scons_inst.toolchain import process

_ARCHIVES_FOLDER = "archives"


@dataclass(frozen=True)
class Link:
    inputs: list[str]
    archives: dict[str, str]
    """For an archive in which members are replaced, the copy to link."""


@dataclass(frozen=True)
class LinkOrder:
    job: LinkJob
    inputs: LinkInputs
    compiler: Compiler
    system: BuildSystem
    reads: Reads
    dropped: Collection[Source] = ()
    """Sources whose objects leave the link."""

    def _replacement(self, unit: Unit, source: Source, defined: set[str]) -> str:
        """The object that was compiled in place, under the user's name and with what the build does to that.

        `defined` are the plain definitions that other objects have brought from the files of definitions.
        """
        assert unit.compiled and unit.module
        data, own = unit.compiled.read(), self.inputs.objects[source]
        plain = unit.module.strong - own.strong
        repeated = {symbol for symbol in plain if symbol in defined or self._is_the_users(symbol)}
        defined |= plain
        if repeated and not unit.module.is_lto:
            data = trim.without_definitions(data, repeated)
        path = self.compiler.write(in_place_path(self.job.folder, source.object), data)
        if finish := source.finish:
            self.system.run([lambda: finish(path)])
            self.reads.run.digests.forget(path)
        return path

    def _is_the_users(self, symbol: str) -> bool:
        """Not if only a shared library has it: code that was compiled to hold a function cannot import it."""
        definers = [m for m in self.inputs.definers(symbol) if symbol in m.strong and m.kind is not Kind.SHARED]
        return any(self.inputs.source(module) not in self.dropped for module in definers)

    def _archive_copy(self, archive: str, replaced: Sequence[str], deleted: Sequence[str]) -> str:
        """The user's archive stays as it is, since other programs link it too."""
        real = self.system.real(archive) or archive
        copy = os.path.join(self.job.folder, _ARCHIVES_FOLDER, digest_of(archive)[:6], os.path.basename(archive))
        self.reads.digest(archive)
        members = [module.member for module in self.reads.modules(archive)]
        os.makedirs(os.path.dirname(copy), exist_ok=True)
        with open(real, "rb") as file:
            is_thin = file.read(7) == b"!<thin>"
        for name in map(os.path.basename, [*replaced, *deleted]):
            if members.count(name) > 1 or is_thin:
                cause = "is a thin archive" if is_thin else f"has two members called {name}"
                raise InstError(
                    f"inst: {self.job.name} needs {name} compiled with its definitions, and {archive} {cause}\n"
                    "  include the definitions in that source, or link its object directly"
                )
        shutil.copyfile(real, copy)
        for operation, names in (("d", list(map(os.path.basename, deleted))), ("rs", replaced)):
            line = f"{self.job.archiver} {shlex.join([operation, copy, *names])}"
            if names and (outcome := process.run(line, self.job.link.environment)).status:
                raise InstError(f"inst: cannot make a copy of {archive} for {self.job.name}:\n{outcome.output}")
        self.reads.run.digests.forget(copy)
        return copy

    def link(self, units: Sequence[Unit]) -> Link:
        """An object beside its owner follows that, so that the linker keeps the owner's copy of what both have."""
        in_its_place: dict[str, list[str]] = {path: [path] for path in self.job.inputs}
        before_libraries: list[str] = []
        replaced, deleted = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
        defined: set[str] = set()
        for unit in units:
            source = unit.owner.source
            own = self.inputs.objects.get(source) if source else None
            if source and own and unit.plan.is_in_place and own.member:
                replaced[self.inputs.path(own)].append(self._replacement(unit, source, defined))
            elif source and own and unit.plan.is_in_place:
                in_its_place[source.object][0] = self._replacement(unit, source, defined)
            elif source and own and not own.member:
                in_its_place[source.object].append(unit.object)
            else:
                before_libraries.append(unit.object)
        for source in self.dropped:
            own = self.inputs.objects[source]
            if own.member:
                deleted[self.inputs.path(own)].append(own.member)
            else:
                del in_its_place[source.object][0]
        archives = {
            path: self._archive_copy(path, replaced[path], deleted[path]) for path in sorted({*replaced, *deleted})
        }
        inputs = []
        for path in self.job.inputs:
            if not path.endswith((".o", ".os", ".obj")):
                inputs += before_libraries
                before_libraries = []
            inputs += [archives.get(each, each) for each in in_its_place[path]]
        return Link([*inputs, *before_libraries], archives)
