"""The template instances that a library needs and nothing supplies."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from scons_inst.binary import script
from scons_inst.binary.module import LOCAL, Kind, Module
from scons_inst.binary.reader import read_modules
from scons_inst.binary.resolution import pulled_in
from scons_inst.errors import BadInput, InstError
from scons_inst.report.inputs import Loader
from scons_inst.report.names import is_instance, name_of
from scons_inst.report.terminal import plural, printable, progress
from scons_inst.report.toolchain import Toolchain

_LIBCXX_NAMESPACE = "St3__1"
_ORIGIN = re.compile(r"\$ORIGIN|\$\{ORIGIN\}")
_LOCAL_LIBRARIES = ("/usr/local/lib", "/usr/local/lib64")


@dataclass
class Verdict:
    library: str
    open: dict[str, list[Module]]
    """The name of each open instance, with the modules that need it."""
    notes: list[str]

    def lines(self) -> Iterator[str]:
        for name, users in sorted(self.open.items()):
            yield printable(name)
            yield from (f"  needed by  {printable(user.place)}" for user in users)
        yield from (f"note: {printable(note)}" for note in self.notes)
        if self.open:
            yield f"{printable(self.library)} needs {plural(len(self.open), 'template instance')} that nothing supplies"
        else:
            yield f"{printable(self.library)} is closed: every template instance that it needs is supplied"


class _Supply:
    """The first module to define each symbol. Hidden symbols do not cross the border of a shared library.

    An old version of a symbol, `name@V0`, serves only what is already linked.
    """

    def __init__(self, linked: list[Module], indirect: list[Module]) -> None:
        self._in_objects: dict[str, Module] = {}
        self._for_objects: dict[str, Module] = {}
        self._for_linked: dict[str, Module] = {}
        self._hidden: dict[Module, set[str]] = {}
        for module in reversed(indirect):
            self._for_linked.update(dict.fromkeys(_exported(module), module))
        for module in reversed(linked):
            if module.kind is Kind.OBJECT:
                self._in_objects.update(dict.fromkeys(module.defined, module))
                self._hidden[module] = {symbol.name for symbol in module.symbols if symbol.hidden}
            exported = set(_exported(module))
            self._for_objects.update(dict.fromkeys(exported & module.defined, module))
            self._for_linked.update(dict.fromkeys(exported, module))

    def supplier(self, user: Module, symbol: str) -> Module | None:
        if user.kind is not Kind.OBJECT:
            return self._for_linked.get(symbol)
        if symbol in self._in_objects:
            return self._in_objects[symbol]
        return None if symbol in self._hidden[user] else self._for_objects.get(symbol)


def _exported(module: Module) -> Iterator[str]:
    return (s.name for s in module.symbols if s.section and s.binding != LOCAL and not s.hidden)


def _uses_libcxx(module: Module) -> bool:
    return any(_LIBCXX_NAMESPACE in name for name in module.undefined)


def _standard_library(toolchain: Toolchain, given: list[Module]) -> tuple[list[Module], str | None]:
    """Its modules, and what is wrong if the compiler has none that suits these libraries."""
    names = list(toolchain.standard_libraries)
    if any(map(_uses_libcxx, given)) and not any(re.search(r"(-l|/lib)c\+\+", name) for name in names):
        names.append("-lc++")
    loader = Loader(toolchain.folders, toolchain.sysroot)
    paths = {name: script.locate(name, toolchain.folders) for name in names}
    modules: list[Module] = []
    for path in filter(None, paths.values()):
        modules += loader.load(path)
    ours, theirs = _machine(given), _machine(modules)
    if ours and theirs and ours != theirs:
        return [], f"is for {ours}, and '{toolchain.command}' compiles for {theirs}"
    missing = [name for name, path in paths.items() if not path]
    return modules, f"needs {missing[0]}, which '{toolchain.command}' cannot find" if missing else None


def _machine(modules: Iterable[Module]) -> str | None:
    return next((module.machine for module in modules if module.machine), None)


def _find_needed(name: str, user: Module, folders: Sequence[str]) -> Module | None:
    """Like the dynamic loader, pass over files of the right name for another machine."""
    origin = os.path.dirname(os.path.realpath(user.path))
    own = [_ORIGIN.sub(lambda _: origin, folder) for folder in user.dynamic.search_path]
    environment = filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep))
    places = ["", origin] if "/" in name else [*own, *environment, origin, *folders, *_LOCAL_LIBRARIES]
    for folder in places:
        path = os.path.join(folder, name)
        modules = read_modules(path) if os.path.isfile(path) else None
        if modules and modules[0].kind is Kind.SHARED and modules[0].machine == user.machine:
            return modules[0]
    return None


def _dependencies(given: list[Module], present: list[Module], folders: Sequence[str]) -> tuple[list[Module], list[str]]:
    """The shared libraries that these load in turn (DT_NEEDED), and notes on those that are nowhere."""
    known: set[str | None] = set()
    for module in [*given, *present]:
        if module.kind is Kind.SHARED:
            known.update([module.dynamic.soname, os.path.basename(module.path)])
    queue, notes = list(given), []
    for user in queue:
        for name in user.dynamic.needed:
            if name not in known:
                known.add(name)
                if found := _find_needed(name, user, folders):
                    queue.append(found)
                else:
                    notes.append(f"{name}, which {user.place} loads, was not found; name it too, or its folder with -L")
    return queue[len(given) :], notes


def _open_instances(subject: list[Module], supply: _Supply, trusted: list[Module]) -> dict[str, list[Module]]:
    """What the subject lacks, and what the modules that it draws from other libraries lack."""
    users = defaultdict[str, dict[Module, None]](dict)
    passed_over = set(trusted)

    def drawn_in(user: Module, symbol: str) -> Iterator[Module]:
        supplier = supply.supplier(user, symbol)
        if supplier is not None and supplier not in passed_over:
            yield supplier

    for user in pulled_in(subject, drawn_in):
        for symbol in sorted(user.undefined):
            if supply.supplier(user, symbol) is None and is_instance(symbol):
                users[name_of(symbol)][user] = None
    return {name: list(modules) for name, modules in users.items()}


def find_library(name: str, toolchain: Toolchain, folders: Sequence[str]) -> str:
    if path := script.locate(f"-l{name}", [*folders, *toolchain.folders]):
        return path
    raise BadInput(f"-l{name} was not found; name its folder with -L")


def verify(library: str, others: Sequence[str], toolchain: Toolchain, folders: Sequence[str]) -> Verdict:
    folders = [*folders, *toolchain.folders]
    loader = Loader(folders, toolchain.sysroot)
    subject = loader.load(library)
    if loader.not_found:
        raise BadInput(f"{loader.notes()[0]}; name its folder with -L")
    if not any(module.symbols for module in subject):
        raise BadInput(f"{library} holds no symbols, so there is nothing to verify")
    given = list(subject)
    for path in progress(others, "reading libraries"):
        given += loader.load(path)
    machine = _machine(given)
    if foreign := next((module for module in given if module.machine not in (None, machine)), None):
        raise BadInput(f"{foreign.place} is for {foreign.machine}, and cannot be linked with code for {machine}")
    standard, fault = _standard_library(toolchain, given)
    indirect, notes = _dependencies(given, standard, folders)
    open_instances = _open_instances(subject, _Supply([*given, *standard], indirect), standard)
    # Without the right standard library, only what is surely not its business can be called open.
    if fault and any(
        re.search(r"\b(std|__gnu_cxx)::", name.partition("(")[0].partition("<")[0]) for name in open_instances
    ):
        raise InstError(f"{library} {fault}; name the compiler that it was built for with --cxx or $CXX")
    return Verdict(library, open_instances, [*loader.notes(), *notes] if open_instances else [])
