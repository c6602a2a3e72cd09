"""`scons inst-check` for a section that a build has applied."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from scons_inst.binary.reader import read_modules
from scons_inst.hoist.client import Client
from scons_inst.hoist.graph import Graph, reached
from scons_inst.hoist.offer import Offer
from scons_inst.hoist.unit import is_instance
from scons_inst.instance import demangled
from scons_inst.typenames import tidy


def _unused(unit_object: str, objects: list[str]) -> list[str]:
    graph = Graph(Path(unit_object).read_bytes())
    needed = {name for path in objects for module in read_modules(path) or [] for name in module.undefined}
    used = reached(piece for piece in graph.pieces if not piece.is_shared or not needed.isdisjoint(piece.names))
    called = {callee for piece in graph.pieces for callee in piece.uses if piece.is_function}
    # The variants of a constructor or destructor come from one line.
    variants = defaultdict(list)
    for piece in graph.pieces:
        if (
            piece.is_function
            and piece.is_shared
            and not piece.names[0].startswith("_ZT")
            and is_instance(piece.names[0])
        ):
            variants[demangled(piece.names[0])].append(piece)
    in_tables = {callee for piece in graph.pieces for callee in piece.uses if not piece.is_function}
    return sorted(
        tidy(name)
        for name, pieces in variants.items()
        if used.isdisjoint(pieces) and in_tables.isdisjoint(pieces) and not called.issuperset(pieces)
    )


def findings(offer: Offer, unit_object: str, memory: str, clients: Mapping[str, Client]) -> Iterator[str]:
    """`clients` are by their objects."""
    yield from (f"no longer compiles: extern template {each};" for each in offer.dropped)
    if offer.objection:
        yield f"is not used: {offer.objection}"
        return
    for client in clients.values():
        if objection := client.objection(offer, memory):
            yield f"no longer serves {client.path}: {objection}"
    yield from (f"no source needs {name}" for name in _unused(unit_object, list(clients)))
