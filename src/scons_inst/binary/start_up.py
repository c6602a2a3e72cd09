"""Start-up code that only sets up the variables of templates.

    template <class T> Pool Allocator<T>::pool;

Each object that uses such a variable has code to initialise it, behind a guard, and the first one to run does. So an
object that has no other start-up code may keep it wherever it is linked.
"""

import re

from scons_inst.binary.graph import Graph, Piece

MADE_BY_THE_COMPILER = re.compile(r"_GLOBAL__|.*__static_initialization|__cxx_global_|.*__(func|(PRETTY_)?FUNCTION)__")
GUARD = re.compile(r"_ZGV(?!Z)")
IOSTREAM = "_ZStL8__ioinit"


def guards_if_nothing_else(graph: Graph) -> list[str]:
    """The object's guards. None if it has a variable or a start-up function of its own, <iostream>'s aside."""
    guards: list[str] = []
    for piece in graph.pieces:
        if piece.is_shared:
            guards += filter(GUARD.match, piece.names)
        elif piece.is_variable and {*piece.names, *piece.local_variables} - {IOSTREAM}:
            return []
        for function in piece.uses if piece.runs_by_itself and not piece.is_shared else ():
            if function.size and not all(map(MADE_BY_THE_COMPILER.match, [*function.local_functions, *function.names])):
                return []
    return guards


def needs(graph: Graph) -> set[str]:
    """The symbols of other objects that its start-up code may come to use.

    The object need not have a section for each function. All its local functions then count as start-up code.
    """
    found: set[str] = set()
    waiting: list[Piece] = [piece for piece in graph.pieces if piece.runs_by_itself and piece.is_shared]
    for target, name in graph.targets_of_local_code():
        if not target:
            found.add(name)
        elif name or target.is_shared or not target.size:
            waiting.append(target)
    seen = set(waiting)
    while waiting:
        piece = waiting.pop()
        found |= piece.needs
        waiting += piece.uses - seen
        seen |= piece.uses
    return found - {""}
