"""Settles, by compiling, whether a source uses definitions for which it leaves no undefined symbol."""

import logging
from dataclasses import replace

from scons_inst.cache.compiles import Task
from scons_inst.engine.compare import effect_on_own_code
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.locate import placed_after
from scons_inst.engine.objects import Unchecked
from scons_inst.engine.records import Plan, Scan, shown
from scons_inst.engine.retries import in_place
from scons_inst.engine.scanner import DoesNotPreprocess
from scons_inst.engine.unread_definitions import Suspects
from scons_inst.names.written import instance_in_message

_log = logging.getLogger(__name__)


def _is_first_choice(instantiator: Instantiator, plan: Plan, scan: Scan, path: str) -> bool:
    """Whether the file is where the search would look for what it defines, and not a rival such as a test's mock."""
    context = instantiator.context(plan.owner, scan)
    defined = instantiator.reads.outline(path).template_definitions
    for found in defined:
        scopes = "".join(f"{name}::" for name in found.namespace) + "".join(f"{name}<T>::" for name in found.qualifier)
        instance = instance_in_message(scopes + found.name + ("" if found.qualifier else "<T>"))
        if instance and path in (instantiator.locator.next_candidates(instance, context, ()) or ()):
            return True
    return not defined


def _doubts(instantiator: Instantiator, plan: Plan, old: Scan, new: Scan) -> bool:
    """The definitions that it has already count as its own text, since their instances may be what uses the file."""
    doubts = instantiator.doubts(plan.owner, Scan(new.layout, old.after, new.after), is_asked=False)
    return any(each.is_silent for each in doubts)


def with_silent_uses(instantiator: Instantiator, plan: Plan, suspects: Suspects) -> Task[Plan | None]:
    """The plan with those of the suspected files that make a difference to its owner. None if none does."""
    scanner, owner = instantiator.scanner, plan.owner
    assert owner.source
    scan = yield from scanner.scan(plan)
    result, cleared = None, set[str]()
    waiting = suspects.among(scan.after.headers, owner.source)
    for header, path in waiting:
        if path in scan.after or path in cleared:
            continue
        readers = yield from instantiator.holders.readers(path)
        is_compiled_by_the_user = any(path not in source.rescued_with for source in readers)
        if is_compiled_by_the_user or not _is_first_choice(instantiator, plan, scan, path):
            continue
        trial = replace(plan, extra=(*plan.extra, *placed_after(header, [path], scan)))
        try:
            new, effect = (yield from scanner.scan(trial)), ""
            if _doubts(instantiator, plan, scan, new):
                effect = yield from effect_on_own_code(instantiator.objects, (plan, scan), (trial, new))
        except (DoesNotPreprocess, Unchecked):
            _log.info("%s: it asks for nothing from %s, and does not compile with it", owner.name, path)
            continue
        if effect:
            result = plan = in_place(trial, f"it uses {shown(effect)} from {path}, and no undefined symbol shows that")
            scan = new
            waiting += [pair for pair in suspects.among(scan.after.headers, owner.source) if pair not in waiting]
        else:
            _log.info("%s: it asks for nothing from %s, which changes nothing in it", owner.name, path)
            cleared.update(new.after.includers)
    return result
