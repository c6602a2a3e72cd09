"""Inline functions that are no templates, and that a file of definitions holds among its templates.

    inline int Arena::take(int size) { ... }        // arena.tpp

No explicit instantiation can make one, so a source that calls it is compiled in place with that file.
"""

from collections.abc import Collection
from dataclasses import replace

from scons_inst.cache.compiles import Task
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.locate import placed_after
from scons_inst.engine.placement import path_in
from scons_inst.engine.records import Definitions, Plan, shown
from scons_inst.engine.retries import in_place


def with_inline_functions(instantiator: Instantiator, plan: Plan, lacked: Collection[str]) -> Task[Plan | None]:
    """The plan with the files that define some of the plain symbols which its owner lacks. None if no file does."""
    scan = yield from instantiator.scanner.scan(plan)
    context, revised = instantiator.context(plan.owner, scan), plan
    for symbol in sorted(lacked):
        name = "".join(path_in(symbol)[-1:])
        found: list[Definitions] = []
        for header, path in instantiator.locator.defining_plain(symbol, context):
            definitions = instantiator.reads.outline(path).by_name[name]
            if any(each.is_inline and not each.is_template for each in definitions):
                found += placed_after(header, [path], scan)
        if len({each.path for each in found}) == 1 and found[0] not in revised.extra:
            reason = f"it calls {shown(symbol)}, which {found[0].path} defines inline"
            revised = in_place(replace(revised, extra=(*revised.extra, found[0])), reason)
    return None if revised is plan else revised
