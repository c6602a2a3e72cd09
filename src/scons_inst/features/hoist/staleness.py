"""`scons inst-check` for a section that a build has applied."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set

from scons_inst.binary.graph import Graph, graph_of, reached
from scons_inst.binary.reader import read_modules
from scons_inst.features.hoist.client import Client
from scons_inst.features.hoist.offer import Offer
from scons_inst.features.hoist.unit import is_instance
from scons_inst.names.instance import demangled
from scons_inst.names.typenames import tidy


def unused(graph: Graph, needed: Set[str]) -> list[str]:
    """The symbols in a section's object that lines ask for, and neither the sources nor other code."""
    used = reached(piece for piece in graph.pieces if not piece.is_shared or not needed.isdisjoint(piece.names))
    called = {callee for piece in graph.pieces for callee in piece.uses}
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
    return [pieces[0].names[0] for pieces in variants.values() if used.isdisjoint(pieces) and called.isdisjoint(pieces)]


def findings(offer: Offer, unit_object: str, memory: str, clients: Mapping[str, Client]) -> Iterator[str]:
    """`clients` are by their objects."""
    yield from (f"no longer compiles: extern template {each};" for each in offer.dropped)
    if offer.objection:
        yield f"is not used: {offer.objection}"
        return
    for client in clients.values():
        if objection := client.objection(offer, memory):
            yield f"no longer serves {client.path}: {objection}"
    needed = {name for path in clients for module in read_modules(path) or [] for name in module.undefined}
    yield from sorted(f"no source needs {tidy(demangled(name))}" for name in unused(graph_of(unit_object), needed))
