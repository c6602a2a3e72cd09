"""Who defines the instances that match a pattern, and the chains of objects that need them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from scons_inst.binary.module import Kind, Module
from scons_inst.report.chains import Chains
from scons_inst.report.inputs import gather
from scons_inst.report.names import is_instance, name_of
from scons_inst.report.pattern import matching
from scons_inst.report.terminal import plural, printable

_INDENT = " " * 15


@dataclass
class _Places:
    sizes: dict[Module, int] = field(default_factory=dict)
    """Of each definition."""
    users: dict[Module, None] = field(default_factory=dict)


def _places(modules: list[Module], symbols: Iterable[str]) -> dict[str, _Places]:
    """By the name that people see, so that a constructor's variants are one entry."""
    by_name = defaultdict[str, _Places](_Places)
    by_symbol = {symbol: by_name[name_of(symbol)] for symbol in symbols}
    for module in modules:
        for symbol in module.symbols:
            if places := by_symbol.get(symbol.name):
                if symbol.section:
                    places.sizes[module] = max(symbol.size, places.sizes.get(module, 0))
                else:
                    places.users[module] = None
    return by_name


def _section(heading: str, entries: dict[Module, str], chains: Chains | None, top: int | None) -> Iterator[str]:
    shown = list(entries)[:top]
    for module in shown:
        yield f"  {heading if module is shown[0] else '':13}{module.place}{entries[module]}"
        if chains:
            for user, symbol in chains.to(module):
                yield f"{_INDENT}  <- {user.place} needs {name_of(symbol)}"
    if len(entries) > len(shown):
        yield f"{_INDENT}... and {len(entries) - len(shown):,} more"


def _entry(places: _Places, chains: Chains, top: int | None) -> Iterator[str]:
    sizes = {module: "" if module.is_lto else f", {plural(size, 'byte')}" for module, size in places.sizes.items()}
    compiled = {module: size for module, size in sizes.items() if module.kind is Kind.OBJECT}
    if not sizes:
        yield "  defined in   none of these files"
    # Where nothing imports an instance, its definers made it for their own use, and their chains are the answer.
    yield from _section("defined in", compiled or sizes, None if places.users else chains, top)
    if compiled:
        yield from _section("linked into", {m: size for m, size in sizes.items() if m not in compiled}, None, top)
    yield from _section("needed by", dict.fromkeys(places.users, ""), chains, top)
    if not places.users:
        yield "  needed by    no other file"


def _lines(pattern: str, paths: Iterable[str], top: int | None) -> Iterator[str]:
    modules, notes = gather(paths)
    yield from (f"note: {note}" for note in notes)
    symbols: set[str] = set()
    for module in modules:
        symbols.update(symbol.name for symbol in module.symbols if symbol.type or not symbol.section)
    found = matching(pattern, list(filter(is_instance, symbols)))
    # A match near the start is in the name itself, and one further on is only in an argument.
    by_name = _places(modules, sorted(found, key=lambda symbol: (found[symbol], name_of(symbol))))
    chains = Chains(modules)
    for number, name in enumerate(list(by_name)[:top]):
        if number:
            yield ""
        yield name
        yield from _entry(by_name[name], chains, top)
    if top and len(by_name) > top:
        yield ""
        yield f"... and {plural(len(by_name) - top, 'more instance')}; narrow the pattern, or use --top 0"


def explain(pattern: str, paths: Iterable[str], top: int | None) -> Iterator[str]:
    """The lines of the answer. Raises InstError if nothing matches."""
    return map(printable, _lines(pattern, paths, top))
