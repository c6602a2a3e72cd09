"""From the paths on a command line to modules."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from scons_inst.binary import script
from scons_inst.binary.module import Kind, Module
from scons_inst.binary.reader import read_modules
from scons_inst.errors import BadInput
from scons_inst.report.terminal import progress

_SUFFIXES_IN_FOLDERS = (".o", ".os", ".a")


class Loader:
    """Reads each file once, however it is named, and follows linker scripts."""

    def __init__(self, folders: Sequence[str] = (), sysroot: str = "", *, everything: bool = False) -> None:
        self._folders, self._sysroot, self._everything = folders, sysroot, everything
        self._seen: set[tuple[int, int]] = set()
        self.not_found: list[tuple[str, str]] = []
        """Each script, with a file that it names and that is nowhere."""

    def load(self, path: str) -> list[Module]:
        status = os.stat(path)
        if (status.st_dev, status.st_ino) in self._seen:
            return []
        self._seen.add((status.st_dev, status.st_ino))
        modules = read_modules(path, everything=self._everything)
        return self._follow(path) if modules is None else modules

    def _follow(self, path: str) -> list[Module]:
        names = script.inputs(Path(path).read_bytes())
        if not names:
            raise BadInput(f"{path} is not an object, an archive, a shared library or a program")
        folders = [os.path.dirname(path), os.path.dirname(os.path.realpath(path)), *self._folders]
        modules = []
        for name in names:
            if found := script.locate(name, folders, self._sysroot):
                modules += self.load(found)
            else:
                self.not_found.append((path, name))
        return modules

    def notes(self) -> list[str]:
        return [f"{name}, which the linker script {path} names, was not found" for path, name in self.not_found]


def _files(paths: Iterable[str]) -> Iterator[str]:
    for path in paths:
        if not os.path.isdir(path):
            yield path
            continue
        found = [file for file in Path(path).rglob("*") if file.suffix in _SUFFIXES_IN_FOLDERS and file.is_file()]
        if not found:
            raise BadInput(f"{path} holds no objects or archives ({', '.join(_SUFFIXES_IN_FOLDERS)})")
        yield from sorted(map(str, found))


def _without_repacked(files: list[list[Module]]) -> list[Module]:
    """An object that was put into archives was still compiled only once."""

    def identity(module: Module) -> tuple[str, int | None]:
        return os.path.basename(module.member or module.path), module.checksum

    seen = set()
    for modules in files:
        for module in modules:
            if not module.member:
                seen.add(identity(module))
    kept = []
    for modules in files:
        kept += [module for module in modules if not module.member or identity(module) not in seen]
        seen.update(map(identity, modules))
    return kept


def _notes(modules: list[Module]) -> Iterator[str]:
    def some(affected: list[Module]) -> str:
        return affected[0].place + (f" and {len(affected) - 1:,} more" if affected[1:] else "")

    if lto := [module for module in modules if module.is_lto]:
        yield f"{some(lto)}: compiled for link-time optimization, so sizes are unknown and count as 0"
    if stripped := [module for module in modules if module.is_stripped]:
        yield f"{some(stripped)}: stripped, so only exported and imported instances can be seen"


def gather(paths: Iterable[str]) -> tuple[list[Module], list[str]]:
    """The modules in files and folders, objects before what was linked, and notes on what they cannot tell."""
    loader = Loader(everything=True)
    files = [loader.load(path) for path in progress(list(_files(paths)), "reading files")]
    modules = sorted(_without_repacked(files), key=lambda module: module.kind is not Kind.OBJECT)
    return modules, [*loader.notes(), *_notes(modules)]
