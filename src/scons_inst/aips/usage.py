"""Which entries do given programs need? Symbols decide, so typedefs and macros in the entries do not matter."""

import itertools
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from scons_inst.aips.entries import CODE, Entry, Kind, TemplatesFile
from scons_inst.aips.sources import SUFFIX, code_of, origin_of
from scons_inst.binary import module as binary
from scons_inst.binary.module import FUNCTION, GLOBAL, LOCAL, Module
from scons_inst.binary.reader import read_modules
from scons_inst.binary.resolution import pulled_in
from scons_inst.errors import BadInput
from scons_inst.render import decode

_OBJECT_SUFFIXES = (".o", ".os", ".obj", ".a", ".so")
# <iostream> gives every object an initializer, and exceptions give it a writable pointer.
_HARMLESS_DATA = ("_ZStL8__ioinit", "DW.ref.", "_ZZ", "_ZGVZ")


class Need(Enum):
    USED = "used"
    UNUSED = "unused"
    UNSURE = "unsure"


@dataclass(frozen=True)
class Verdict:
    entry: Entry
    need: Need
    doubt: str = ""


def _read(path: str) -> list[Module]:
    modules = read_modules(path, everything=True)
    if modules is None:
        raise BadInput(f"{path} is not a program, library or object")
    return modules


def _files_under(folder: str) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (os.path.join(parent, n) for n in sorted(names) if n.endswith(_OBJECT_SUFFIXES) or ".so." in n)


def _found_modules(places: Iterable[str]) -> list[Module]:
    found: dict[str, list[Module]] = {}
    for place in places:
        if not os.path.isdir(place):
            found[os.path.realpath(place)] = _read(place)
        for path in _files_under(place):
            if (real := os.path.realpath(path)) not in found:
                try:
                    found[real] = read_modules(path, everything=True) or []
                except (BadInput, OSError):
                    # Should it be part of a program, the program's code will be found unaccounted for.
                    continue
    return list(itertools.chain.from_iterable(found.values()))


def _stem(module: Module) -> str:
    return Path(module.member or module.path).stem.removesuffix(SUFFIX)


def _references(module: Module) -> set[str]:
    return {symbol.name for symbol in module.symbols if not symbol.section}


def _is_stripped(image: Module) -> bool:
    return all(symbol.binding != LOCAL for symbol in image.symbols)


def _exports(program: Module) -> set[str]:
    """What a program offers to its shared libraries and plugins."""
    from elftools.elf.elffile import ELFFile
    from elftools.elf.sections import SymbolTableSection

    with open(program.path, "rb") as file:
        table = ELFFile(file).get_section_by_name(".dynsym")
        if not isinstance(table, SymbolTableSection):
            return set()
        return {symbol.name for symbol in table.iter_symbols() if symbol["st_shndx"] != "SHN_UNDEF"}


def _was_compiled_from(module: Module, entry: Entry) -> bool | None:
    """None where no generated source lies beside the object."""
    source = Path(module.path).with_name(entry.name + SUFFIX)
    if module.member or origin_of(source) is None:
        return None
    text = "".join(decode(source.read_bytes()).split())
    is_same = all("".join(code_of(line).split()) in text for line in entry.lines if line.kind in CODE)
    return is_same and source.stat().st_mtime <= os.stat(module.path).st_mtime


class _Needs:
    """Everything that the programs refer to, directly or through the objects that answer their references."""

    def __init__(self, roots: Sequence[Module], modules: Sequence[Module], entry_objects: set[Module]) -> None:
        self.present: set[str] = set()
        self.doubts: dict[str, str] = {}
        """Symbols to which code that was not found may refer, each with the reason."""
        self._objects = [module for module in modules if module.kind is binary.Kind.OBJECT]
        self._entry_objects = entry_objects
        self._wanted: set[str] = set()
        definers = defaultdict(list)
        for module in modules:
            for name in module.defined:
                definers[name].append(module)
        # Which definer a link takes depends on its order, so all count.
        self.reached = set(pulled_in(roots, lambda _, name: definers.get(name, ()), self._new_references))

    def _new_references(self, module: Module) -> list[str]:
        is_object = module.kind is binary.Kind.OBJECT
        fresh = (_references(module) if is_object else self._image_references(module)) - self._wanted
        self._wanted |= fresh
        return sorted(fresh)

    def _image_references(self, image: Module) -> set[str]:
        """A link erases references between its objects, so they are taken from the objects that fit the image."""
        names = {symbol.name for symbol in image.symbols}
        sizes = {s.name: s.size for s in image.symbols if s.section and s.binding == GLOBAL and s.type == FUNCTION}
        references, accounted = _references(image), set[str]()
        for module in self._objects:
            if "main" in module.defined and "main" not in names:
                continue
            # Every program has a `main`, but only the same code has the same size.
            strong = (s for s in module.symbols if s.section and s.binding == GLOBAL)
            if module.is_lto or all(sizes.get(s.name, s.size) == s.size for s in strong):
                accounted |= module.defined
                if module not in self._entry_objects:
                    references |= _references(module) & names
        functions = {s.name for s in image.symbols if s.section and s.binding != LOCAL and s.type == FUNCTION}
        if any(name == "main" or name.startswith("_Z") for name in functions - accounted):
            self.doubts |= dict.fromkeys(names, f"some objects of {image.path} were not found, or have changed")
        elif image.kind is binary.Kind.PROGRAM:
            self.doubts |= dict.fromkeys(_exports(image), f"{image.path} exports it to shared libraries")
        self.present |= names
        return references

    def doubt_about(self, module: Module) -> str | None:
        if module.is_lto:
            return "link-time optimization hides who calls it"
        has_state = any(s.writable and not s.name.startswith(_HARMLESS_DATA) for s in module.symbols)
        if module.has_initializer and has_state and not module.defined.isdisjoint(self.present):
            return "it has code that runs before main"
        return next((self.doubts[name] for name in sorted(module.defined) if name in self.doubts), None)


def _verdict(entry: Entry, objects: list[Module], needs: _Needs) -> Verdict:
    if not objects:
        return Verdict(entry, Need.UNSURE, f"no up-to-date {entry.name}.o was found")
    if not needs.reached.isdisjoint(objects):
        return Verdict(entry, Need.USED)
    if any(line.kind is Kind.CONDITION for line in entry.lines):
        return Verdict(entry, Need.UNSURE, "its #if may hide what another configuration needs")
    doubt = next(filter(None, map(needs.doubt_about, objects)), None)
    return Verdict(entry, Need.UNSURE, doubt) if doubt else Verdict(entry, Need.UNUSED)


def _objects_of(entry: Entry, namesakes: list[Module]) -> list[Module]:
    """Other `templates` files give objects of the same name, so a source beside the object has the last word."""
    proofs = {module: _was_compiled_from(module, entry) for module in namesakes}
    proven = [module for module, proof in proofs.items() if proof]
    if proven or False in proofs.values():
        contents = {module.defined for module in proven}
        return [module for module in namesakes if module.defined in contents]
    return namesakes


def verdicts(file: TemplatesFile, programs: Sequence[str], places: Sequence[str]) -> list[Verdict]:
    """Judge each entry. `places` are the files and folders that hold the entries' and the programs' objects."""
    roots: list[Module] = []
    for path in programs:
        roots += _read(path)
    for root in roots:
        if root.kind is not binary.Kind.OBJECT and _is_stripped(root):
            raise BadInput(f"{root.path} is stripped; name an unstripped copy, or the objects that it is linked from")
    modules = _found_modules(places)
    by_stem = defaultdict(list)
    for module in modules:
        by_stem[_stem(module)].append(module)
    objects = [_objects_of(entry, by_stem[entry.name]) for entry in file.entries]
    needs = _Needs(roots, modules, set(itertools.chain.from_iterable(objects)))
    return [_verdict(entry, each, needs) for entry, each in zip(file.entries, objects, strict=True)]
