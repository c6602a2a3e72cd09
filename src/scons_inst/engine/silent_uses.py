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
from scons_inst.engine.unread_definitions import Pairs, Suspects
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


def _with_files(instantiator: Instantiator, plan: Plan, scan: Scan, pairs: Pairs) -> Task[tuple[Plan, Scan] | None]:
    """In place if they make a difference to the owner, and else as it is. None if it does not compile with them."""
    extra = [each for header, path in pairs for each in placed_after(header, [path], scan)]
    trial, names = replace(plan, extra=(*plan.extra, *extra)), ", ".join(path for _, path in pairs)
    try:
        new, effect = (yield from instantiator.scanner.scan(trial)), ""
        if _doubts(instantiator, plan, scan, new):
            effect = yield from effect_on_own_code(instantiator.objects, (plan, scan), (trial, new))
    except (DoesNotPreprocess, Unchecked):
        _log.info("%s: it asks for nothing from %s, and does not compile with it", plan.owner.name, names)
        return None
    if effect:
        return in_place(trial, f"it uses {shown(effect)} from {names}, and no undefined symbol shows that"), new
    _log.info("%s: it asks for nothing from %s, which changes nothing in it", plan.owner.name, names)
    return plan, new


def with_silent_uses(instantiator: Instantiator, given: Plan, suspects: Suspects) -> Task[Plan | None]:
    """The plan with those of the suspected files that make a difference to its owner. None if none does."""
    plan, source = given, given.owner.source
    assert source
    scan = yield from instantiator.scanner.scan(plan)
    idle: Pairs = []
    cleared: set[str] = set()
    waiting = suspects.among(scan.after.headers, source)
    for header, path in waiting:
        if path in scan.after or path in cleared:
            continue
        readers = yield from instantiator.holders.readers(path)
        is_compiled_by_the_user = any(path not in each.rescued_with for each in readers)
        if is_compiled_by_the_user or not _is_first_choice(instantiator, plan, scan, path):
            continue
        outcome = yield from _with_files(instantiator, plan, scan, [(header, path)])
        if outcome and outcome[0] is plan:
            idle.append((header, path))
            cleared.update(outcome[1].after.includers)
        elif outcome:
            plan, scan = outcome
            waiting += [pair for pair in suspects.among(scan.after.headers, source) if pair not in waiting]
    # A function in one file may call the one in another that registers.
    if len(idle := [pair for pair in idle if pair[1] not in scan.after]) > 1:
        plan, _ = (yield from _with_files(instantiator, plan, scan, idle)) or (plan, scan)
    return None if plan is given else plan
