"""From noted compiles to the engine's sources. The working directory is the project's top folder."""

import os
import shlex
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scons_inst.binary import archive as ar
from scons_inst.engine.job import Search, Source
from scons_inst.errors import InstError
from scons_inst.frontends.launcher import notes
from scons_inst.frontends.launcher.arguments import Invocation
from scons_inst.frontends.launcher.system import PlainSystem
from scons_inst.lazy import lazy
from scons_inst.render import write_atomically
from scons_inst.toolchain.command import INPUT, OUTPUT, CompileCommand

_PASSED_OVER = (".git", ".hg", ".svn", ".venv", "node_modules")
_NAME_A_PATH = ("-I", "-iquote", "-isystem", "-idirafter", "-include-pch", "-include", "-imacros", "-B", "--sysroot")


def search_of(call: Invocation, folder: str, system: PlainSystem, more: Iterable[str] = ()) -> Search:
    def path(name: str) -> str:
        return system.logical(os.path.join(folder, name))

    choices = defaultdict(list)
    for each in call.settings["--impl"]:
        key, _, file = each.rpartition("=")
        choices[Search.key(key)].append(path(file))
    folders = dict.fromkeys([*map(path, call.settings["--path"]), *filter(os.path.isabs, more)])
    return Search(tuple(folders), {key: tuple(files) for key, files in choices.items()})


def command_of(call: Invocation, folder: str, environment: dict[str, str]) -> CompileCommand:
    """As it would be run from the top folder, with the same names in `__FILE__`."""
    way = os.path.relpath(folder)
    words, is_moved = [], way != "." and not os.path.isabs(call.files[0])

    def moved(path: str) -> str:
        return os.path.join(way, path) if way != "." and os.path.exists(os.path.join(folder, path)) else path

    for item in call.items:
        option = next((each for each in _NAME_A_PATH if item[0].startswith(each)), "")
        if item[0] == "-o":
            continue
        if not item[0].startswith("-"):
            words.append(INPUT)
        elif option:
            path = item[1] if item[1:] else item[0].removeprefix(option).removeprefix("=")
            is_moved |= moved(path) != path
            words += [option, shlex.quote(moved(path))]
        else:
            words += map(shlex.quote, item)
    driver = [shlex.quote(moved(word) if "/" in word else word) for word in call.driver]
    prefix_map = [shlex.quote(f"-ffile-prefix-map={way}/=")] if is_moved else []
    others = {name: value for name, value in os.environ.items() if name not in notes.SEARCH_VARIABLES}
    return CompileCommand.of([*driver, *prefix_map, "-o", OUTPUT, *words], others | environment)


def _options(note: dict[str, Any]) -> list[list[str]]:
    return [item for item in Invocation(note["arguments"]).items if not item[0].startswith(("-o", "-M"))]


def _leave_as_it_is(path: str) -> None:
    """As a source's `finish`, this has it compiled in place: its archive has it with older definitions."""


@dataclass(frozen=True)
class Sources:
    system: PlainSystem
    folder: str
    """The link's own, for members that have to be taken out of their archives."""
    roots: list[str]
    """Where the notes of archive members are looked for, after the archive's own folder."""

    def of_object(self, path: str, note: dict[str, Any], checksum: int) -> Source:
        """`checksum` is that of what the link takes."""
        call, logical = Invocation(note["arguments"]), self.system.logical

        def refuse(_: str) -> None:
            raise InstError(
                f"inst: {path} was changed after it was compiled or archived, so its instances' flags are unknown\n"
                "  build it again, in a folder for each variant, or include the definitions in its source"
            )

        finish: Callable[[str], None] | None = None
        if checksum not in note["checksums"]:
            finish = refuse
        elif checksum != note["checksums"][-1]:
            finish = _leave_as_it_is
        places = note["definitions"].items()
        return Source(
            logical(os.path.join(note["folder"], call.files[0])),
            logical(path),
            lambda: command_of(call, note["folder"], note["environment"]),
            {
                logical(file): (h and logical(h), anchor, rank, *switches)
                for file, (h, anchor, rank, *switches) in places
            },
            finish,
        )

    @lazy
    def _walked(self) -> dict[str, dict[str, list[str]]]:
        return {}

    def _noted(self, root: str) -> dict[str, list[str]]:
        """The objects that have notes, by their names."""
        if root not in self._walked:
            found = self._walked[root] = defaultdict[str, list[str]](list)
            for parent, folders, names in os.walk(root):
                folders[:] = sorted(each for each in folders if each not in _PASSED_OVER and not each.endswith(".inst"))
                for name in (each.removesuffix(notes.SUFFIX) for each in names if each.endswith(notes.SUFFIX)):
                    found[name].append(os.path.join(parent, name))
        return self._walked[root]

    def _note_for(self, archive: str, name: str, checksum: int) -> tuple[str, dict[str, Any]]:
        """Two compiles give the same object if their macros matter only to the definitions. The nearest is meant."""
        roots = dict.fromkeys([os.path.dirname(archive), *self.roots])
        paths = sorted({os.path.normpath(path) for root in roots for path in self._noted(root).get(name, ())})
        found = {path: note for path in paths if checksum in (note := notes.load(path)).get("checksums", ())}
        if not found:
            return "", {}
        archived, stem = os.stat(archive).st_mtime_ns, os.path.basename(archive).removeprefix("lib").removesuffix(".a")

        def nearness(path: str) -> tuple[bool, bool, int]:
            is_older = len(found[path]["checksums"]) > 1 or os.stat(path + notes.SUFFIX).st_mtime_ns <= archived
            return is_older, f"/{stem}.dir/" in path, len(set(path.split("/")) & set(archive.split("/")))

        best = max(found, key=nearness)
        options = {repr(_options(found[path])) for path in found if nearness(path) == nearness(best)}
        # With no checksum that fits, it cannot own an instance.
        return best, found[best] if len(options) == 1 and nearness(best)[0] else found[best] | {"checksums": [-1]}

    def members(self, archive: str) -> Iterator[tuple[str, dict[str, Any], int]]:
        """The object, note and checksum of each member that the launcher compiled. `ar` does not pass through it."""
        # This has a damaged archive reported.
        modules = self.system.reads().modules(self.system.logical(archive), noted=False)
        for name, data in ar.members(Path(archive).read_bytes(), archive) if any(m.member for m in modules) else ():
            checksum = zlib.crc32(data)
            path, note = self._note_for(archive, name, checksum)
            if path and not os.path.exists(path):
                # Make deletes the objects that it takes for intermediate.
                copy = os.path.join(self.folder, "members", str(checksum), name)
                write_atomically(copy, data)
                yield copy, note, checksum
            elif path:
                yield path, note, checksum
