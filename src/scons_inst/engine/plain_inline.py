"""Inline functions that are no templates, and that a file of definitions holds among its templates.

    inline int Arena::take(int size) { ... }        // arena.tpp

No explicit instantiation can make one, so a source that calls it is compiled in place with that file.
"""

from collections.abc import Collection
from dataclasses import replace

from scons_inst.cache.compiles import Task
from scons_inst.cache.reads import Reads
from scons_inst.cxx.declaration import Declaration
from scons_inst.engine.declaring import placed_after
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.placement import path_in
from scons_inst.engine.records import Definitions, Plan, shown
from scons_inst.engine.retries import in_place


def _is_inline(found: Declaration) -> bool:
    return found.is_definition and found.is_inline and not found.is_template


def may_be_in(files: Collection[str], symbols: Collection[str], reads: Reads) -> set[str]:
    """Those of the symbols whose names these files give to inline functions."""
    names = {found.name for path in files for found in reads.outline(path).declarations if _is_inline(found)}
    return {symbol for symbol in symbols if names and not names.isdisjoint(path_in(symbol)[-1:])}


def with_inline_functions(
    instantiator: Instantiator, plan: Plan, lacked: Collection[str], only: Collection[str] | None
) -> Task[Plan | None]:
    """The plan with the files that define some of the plain symbols which its owner lacks. None if no file does.

    A file without templates does not count, since it may be a test's stub. `only` limits the files further.
    """
    scan = yield from instantiator.scanner.scan(plan)
    context, revised = instantiator.context(plan.owner, scan), plan
    for symbol in sorted(lacked):
        found: list[Definitions] = []
        for header, path in instantiator.locator.defining_plain(symbol, context, _is_inline):
            if instantiator.reads.outline(path).template_definitions and (only is None or path in only):
                found += placed_after(header, [path], scan)
        if len({each.path for each in found}) == 1 and found[0] not in revised.extra:
            reason = f"it calls {shown(symbol)}, which {found[0].path} defines inline"
            revised = in_place(replace(revised, extra=(*revised.extra, found[0])), reason)
    return None if revised is plan else revised
