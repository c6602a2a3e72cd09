"""A link's command line as the engine's job. The working directory is the project's top folder."""

import os
import re
import shlex
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from scons_inst.cache.digests import digest_of
from scons_inst.cxx.words import identifiers
from scons_inst.engine.job import LinkJob, SharedInstances, Source
from scons_inst.errors import InstError
from scons_inst.frontends.launcher import notes
from scons_inst.frontends.launcher.arguments import Invocation
from scons_inst.frontends.launcher.refresh import GENERATED_FOLDER
from scons_inst.frontends.launcher.sources import Sources, command_of, search_of
from scons_inst.frontends.launcher.system import PlainSystem
from scons_inst.lazy import lazy
from scons_inst.render import decode
from scons_inst.toolchain.command import INPUT, OUTPUT, CompileCommand, LinkCommand, is_system_library, values_of

FOR_THE_LINKER = re.compile(
    r"-(l|L|Wl,|T|fuse-ld=).*|-(Xlinker|u|e|z|s|shared|static.*|rdynamic|(no-)?pie|nostdlib|nostartfiles)"
)
_LIBRARY = re.compile(r".*\.(a|so[.\d]*)")
_SIDE_FILE = re.compile(r"-Wl,--(dependency-file|out-implib)[=,].*")
Noted = tuple[str, dict[str, Any], int]
"""An object, its note and its checksum."""


@dataclass(frozen=True)
class NotedLink:
    call: Invocation
    folder: str
    """That in which the build runs it."""
    system: PlainSystem

    def _full(self, name: str) -> str:
        return os.path.normpath(os.path.join(self.folder, name))

    @property
    def output(self) -> str:
        return self._full(self.call.value("-o") or "a.out")

    @property
    def own_folder(self) -> str:
        return self.call.setting("--folder") or f"{self.output}.inst"

    @lazy
    def objects(self) -> list[str]:
        """As the command names them. Those after the last noted one, such as crtn.o, stay where they are."""
        names = [
            name for name in self.call.files if name.endswith((".o", ".os", ".obj")) or notes.load(self._full(name))
        ]
        names = [name for name in names if not _LIBRARY.fullmatch(name)]
        noted = [number for number, name in enumerate(names) if notes.load(self._full(name))]
        return names[: noted[-1] + 1] if noted else names

    def words(self) -> list[str]:
        """For a trial link: with INPUT in the place of all the objects, and without the output."""
        words = list(self.call.driver)
        first = (self.objects or self.call.files)[0]
        for item in self.call.items:
            if item == [first] and INPUT not in words:
                words.append(INPUT)
            if item[0] != "-o" and item[0] not in self.objects:
                words += item
        return words

    def _from_anywhere(self, word: str) -> str:
        """For a trial link, in which it does no harm to take a soname for a path."""

        def in_full(part: re.Match[str]) -> str:
            return self._full(part[0]) if os.path.exists(self._full(part[0])) else part[0]

        if word[:2] in ("-L", "-T", "-B") and word[2:]:
            return word[:2] + re.sub(r".+", in_full, word[2:])
        return re.sub(r"(?<=[,=:])[^,=:]+" if word.startswith("-") else r".+", in_full, word)

    def _command(self) -> LinkCommand:
        words, length = [word for word in self.words() if not _SIDE_FILE.fullmatch(word)], len(self.call.driver)
        if self.folder != os.getcwd():
            words = [
                w if w == INPUT or (n < length and "/" not in w) else self._from_anywhere(w)
                for n, w in enumerate(words)
            ]
        quoted = (*(word if word == INPUT else shlex.quote(word) for word in words), "-o", OUTPUT)
        return LinkCommand(quoted, quoted, dict(os.environ), is_shared=self.call.has("-shared"))

    @lazy
    def _libraries(self) -> list[str]:
        """Those that it names by their paths, or finds in its own -L folders."""
        words = [part for item in self.call.items for word in item for part in word.removeprefix("-Wl,").split(",")]
        found = [self._full(word) for word in words if _LIBRARY.fullmatch(word) and not word.startswith("-")]
        for library in values_of(words, "-l"):
            names = [library[1:]] if library.startswith(":") else [f"lib{library}.so", f"lib{library}.a"]
            found += [self._full(os.path.join(folder, name)) for folder in values_of(words, "-L") for name in names]
        return [path for path in dict.fromkeys(found) if os.path.isfile(path) and path != self.output]

    @staticmethod
    def _noted(paths: Collection[str]) -> list[Noted]:
        found = [(path, notes.load(path)) for path in paths if os.path.isfile(path)]
        return [(path, note, notes.checksum(path)) for path, note in found if "checksums" in note]

    @lazy
    def _sources(self) -> Sources:
        roots = [self.folder, os.getcwd(), *map(self._full, self.call.settings["--path"])]
        return Sources(self.system, self.own_folder, roots)

    @lazy
    def noted_objects(self) -> list[Noted]:
        return self._noted(list(map(self._full, self.objects)))

    @lazy
    def noted_libraries(self) -> dict[str, list[Noted]]:
        found = {}
        for path in self._libraries:
            if not path.endswith(".a"):
                found[path] = self._noted(notes.load(os.path.realpath(path)).get("objects", ()))
            elif not is_system_library(path.replace("/usr/local/", "/usr/", 1)):
                found[path] = list(self._sources.members(path))
        return {path: members for path, members in found.items() if members}

    @property
    def all_noted(self) -> list[Noted]:
        return [*self.noted_objects, *(each for members in self.noted_libraries.values() for each in members)]

    def _is_the_targets(self, source: Source) -> bool:
        """Under CMake, as against one of an object library."""
        return f"/{os.path.basename(self.own_folder).removesuffix('.inst')}.dir/" in f"/{source.object}"

    def _without_the_sources_own(self, source: Source) -> CompileCommand:
        """CMake writes down the target's flags, since a list will get those alone."""
        flags = Path(self.own_folder, "flags")
        if not flags.exists():
            return source.command
        words = identifiers(decode(flags.read_bytes()).replace("-D", " "))
        own = [re.escape(name) for name in source.command.macros if name not in words and not name.endswith("_EXPORTS")]
        without = source.command.without(re.compile(rf"-D({'|'.join(own)})\b.*")) if own else source.command
        return CompileCommand.of(without.words, without.environment)

    def _before_inferring(self, asker: str) -> None:
        if asker.endswith((".o", ".os")):
            raise InstError(
                f"inst: {asker} lacks instances, and there is no note of how it was compiled\n"
                f"  compile it through `scons-inst run`; if it is renamed or copied, take {asker}{notes.SUFFIX} along"
            )
        if asker not in self._inferred:
            self._inferred.add(asker)
            self.system.warn(f"inst: the launcher did not compile {asker}, so its instances get the target's flags")

    @lazy
    def _inferred(self) -> set[str]:
        return set()

    def _own_command(self, sources: list[Source]) -> CompileCommand:
        if sources:
            return self._without_the_sources_own(next((s for s in sources if self._is_the_targets(s)), sources[0]))
        options = [item for item in self.call.items if not FOR_THE_LINKER.fullmatch(item[0])]
        flags = [word for item in options if item[0][0] == "-" and item[0] != "-o" for word in item]
        call = Invocation([*self.call.driver, *flags, "-fPIC", "-c", "/inferred.cpp"])
        return command_of(call, self.folder, dict(os.environ))

    @lazy
    def settings(self) -> str:
        """A digest of all that the instances depend on, C++ files aside."""
        parts = {part for item in self.call.items for word in item for part in re.split("[,=]|^-T", word)}
        named = [
            self._full(part) for part in sorted(parts.difference(self.objects)) if part and not _LIBRARY.fullmatch(part)
        ]
        scripts = [path for path in named if os.path.isfile(path) and path != self.output]
        return digest_of(
            (self.folder, self.call.prefix, self.call.driver, self.call.items, self._libraries),
            list(map(notes.checksum, scripts)),
            [(path, note | {"checksums": note["checksums"][-1] == sum_}) for path, note, sum_ in self.all_noted],
            [os.environ.get(name) for name in ("PATH", "LIBRARY_PATH", *notes.SEARCH_VARIABLES)],
        )

    def job(self, left_out: Collection[str] = ()) -> LinkJob:
        logical, source_of = self.system.logical, self._sources.of_object
        sources = [source_of(*each) for each in self.noted_objects if each[0] not in left_out]
        lists = [source_of(*each) for each in self.noted_objects if each[0] in left_out]
        libraries = {logical(p): [source_of(*each) for each in members] for p, members in self.noted_libraries.items()}
        every = [*sources, *(source for members in libraries.values() for source in members)]
        of_libraries = {logical(path): notes.load(os.path.realpath(path)) for path in self.noted_libraries}
        served = {path: note for path, note in of_libraries.items() if note.get("generated")}
        return LinkJob(
            name=logical(self.output),
            folder=logical(os.path.join(self.own_folder, GENERATED_FOLDER)),
            link=self._command(),
            inputs=[logical(path) for path in map(self._full, self.objects) if path not in left_out],
            sources=sources,
            library_sources=libraries,
            read_command=cache(lambda: lists[0].command if lists else self._own_command(sources)),
            before_inferring=self._before_inferring,
            search=search_of(self.call, self.folder, self.system, [os.path.dirname(each.path) for each in every]),
            generated_for_libraries={path: note["generated"] for path, note in served.items()},
            shared=[SharedInstances(note["generated"], note.get("headers", {})) for note in served.values()],
            link_state=self.settings,
        )
