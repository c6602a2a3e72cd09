"""Settles, by compiling, whether a source uses definitions for which it leaves no undefined symbol."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from scons_inst.cache.compiles import Task
from scons_inst.engine.compare import effect_on_own_code
from scons_inst.engine.doubts import about_own_code
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.locate import placed_after
from scons_inst.engine.objects import Unchecked
from scons_inst.engine.records import END, Definitions, Plan, Scan, shown
from scons_inst.engine.retries import in_place, moved_later
from scons_inst.engine.scanner import DoesNotPreprocess
from scons_inst.engine.unread_definitions import Suspects
from scons_inst.names.written import instance_in_message

_log = logging.getLogger(__name__)


def _is_first_choice(instantiator: Instantiator, plan: Plan, scan: Scan, path: str) -> bool:
    """Whether the file is where the search would look for what it defines, and not a rival such as a test's mock."""
    context = instantiator.context(plan.owner, scan)
    # Its own helpers are declared nowhere else, so no search would lead to them.
    defined = instantiator.reads.outline(path).template_definitions
    defined = [found for found in defined if any(map(scan.after.declarations, found.qualifier or [found.name]))]
    for found in defined:
        scopes = "".join(f"{name}::" for name in found.namespace) + "".join(f"{name}<T>::" for name in found.qualifier)
        instance = instance_in_message(scopes + found.name + ("" if found.qualifier else "<T>"))
        if instance and path in (instantiator.locator.next_candidates(instance, context, ()) or ()):
            return True
    return not defined


def _doubts(instantiator: Instantiator, plan: Plan, old: Scan, new: Scan) -> bool:
    """The definitions that it has already count as its own text, since their instances may be what uses the file."""
    scan, companions = Scan(new.layout, old.after, new.after), instantiator.locator.companions
    sections = [each.path for each in plan.definitions if each.switches]
    doubts = about_own_code(plan.owner, scan, instantiator.reads, companions, sections)
    return any(each.is_silent for each in doubts)


def _effect(instantiator: Instantiator, plan: Plan, scan: Scan, trial: Plan) -> Task[tuple[str, Scan] | None]:
    """None if the trial does not compile."""
    try:
        new = yield from instantiator.scanner.scan(trial)
        if not _doubts(instantiator, trial, scan, new):
            return "", new
        return (yield from effect_on_own_code(instantiator.objects, (plan, scan), (trial, new))), new
    except (DoesNotPreprocess, Unchecked):
        return None


def _with_files(
    instantiator: Instantiator, plan: Plan, scan: Scan, files: Sequence[Definitions]
) -> Task[tuple[Plan, Scan] | None]:
    """In place if they make a difference to the owner, and else as it is. None if it does not compile with them."""
    extra = [replace(placed_after(each.header, [each.path], scan)[0], switches=each.switches) for each in files]
    trial, names = replace(plan, extra=(*plan.extra, *extra)), ", ".join(each.path for each in files)
    while not (outcome := (yield from _effect(instantiator, plan, scan, trial))):
        if not (later := moved_later(trial, [each.path for each in files])):
            _log.info("%s: it asks for nothing from %s, and does not compile with it", plan.owner.name, names)
            return None
        trial = later
    effect, new = outcome
    if effect:
        return in_place(trial, f"it uses {shown(effect)} from {names}, and no undefined symbol shows that"), new
    _log.info("%s: it asks for nothing from %s, which changes nothing in it", plan.owner.name, names)
    return plan, new


def _is_read(file: Definitions, scan: Scan) -> bool:
    if file.switches:
        return scan.after.ever_turns_on(file.switches)
    return file.path in scan.after


def _unread(
    instantiator: Instantiator, plan: Plan, scan: Scan, suspects: Suspects, seen: set[str]
) -> Task[list[Definitions]]:
    """The suspected files that nothing compiles, apart from those `seen` before. They are added to those."""
    assert plan.owner.source
    files = []
    for header, path in suspects.among(scan.after.headers, plan.owner.source):
        file = Definitions(path, header, END, switches=suspects.switches_of(header) if path == header else ())
        if not _is_read(file, scan) and path not in seen:
            seen.add(path)
            readers = yield from instantiator.holders.readers(path, file.switches)
            is_compiled_by_the_user = any(path not in each.rescued_with for each in readers)
            if not is_compiled_by_the_user and (file.switches or _is_first_choice(instantiator, plan, scan, path)):
                files.append(file)
    return files


def with_silent_uses(instantiator: Instantiator, given: Plan, suspects: Suspects) -> Task[Plan | None]:
    """The plan with those of the suspected files that make a difference to its owner. None if none does."""
    plan = given
    scan = yield from instantiator.scanner.scan(plan)
    seen: set[str] = set()
    while files := (yield from _unread(instantiator, plan, scan, suspects, seen)):
        # A function in one file may call the one in another that registers, so all are tried together first.
        together = yield from _with_files(instantiator, plan, scan, files)
        if together and together[0] is plan:
            break
        earlier = plan
        for file in files if len(files) > 1 else ():
            outcome = None if _is_read(file, scan) else (yield from _with_files(instantiator, plan, scan, [file]))
            if outcome and outcome[0] is not plan:
                plan, scan = outcome
        if plan is earlier and together:
            plan, scan = together
        elif together:
            # Those that made no difference alone are tried together again.
            seen.difference_update(file.path for file in files if not _is_read(file, scan))
    return None if plan is given else plan
