"""From noted compiles to the engine's sources. The working directory is the project's top folder."""

import json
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

_NAME_A_PATH = ("-I", "-iquote", "-isystem", "-idirafter", "-include-pch", "-include", "-imacros", "-B", "--sysroot")


def load_note(path: str) -> dict[str, Any]:
    """Empty if there is none, or it is damaged."""
    try:
        note: dict[str, Any] = json.loads(Path(path + notes.SUFFIX).read_bytes())
    except (OSError, ValueError):
        return {}
    return note


def search_of(call: Invocation, folder: str, system: PlainSystem, more: Iterable[str] = ()) -> Search:
    def path(name: str) -> str:
        return system.logical(os.path.join(folder, name))

    choices = defaultdict(list)
    for each in call.settings["--impl"]:
        key, _, file = each.rpartition("=")
        choices[key.removeprefix("::").replace(" ", "") if "<" in key else key.removeprefix("::")].append(path(file))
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
                f"inst: {path} was changed after it was compiled, and that cannot be repeated for its instances\n"
                "  compile it again, or include the definitions in its source"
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
            {logical(file): (header and logical(header), anchor, rank) for file, (header, anchor, rank) in places},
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
                folders[:] = sorted(each for each in folders if not each.startswith(".") and not each.endswith(".inst"))
                for name in (each.removesuffix(notes.SUFFIX) for each in names if each.endswith(notes.SUFFIX)):
                    found[name].append(os.path.join(parent, name))
        return self._walked[root]

    def members(self, archive: str) -> Iterator[tuple[str, dict[str, Any], int]]:
        """The object, note and checksum of each member that the launcher compiled. `ar` does not pass through it."""
        roots = list(dict.fromkeys([os.path.dirname(archive), *self.roots]))
        # This has a damaged archive reported.
        modules = self.system.reads().modules(self.system.logical(archive), noted=False)
        for name, data in ar.members(Path(archive).read_bytes(), archive) if any(m.member for m in modules) else ():
            checksum = zlib.crc32(data)
            paths = (path for root in roots for path in self._noted(root).get(name, ()))
            path = next((each for each in paths if checksum in load_note(each).get("checksums", ())), None)
            if path and not os.path.exists(path):
                # Make deletes the objects that it takes for intermediate.
                copy = os.path.join(self.folder, "members", str(checksum), name)
                write_atomically(copy, data)
                yield copy, load_note(path), checksum
            elif path:
                yield path, load_note(path), checksum
