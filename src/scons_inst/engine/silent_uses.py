"""Settles, by compiling, whether a source uses definitions for which it leaves no undefined symbol.

Whatever the link takes for the source is compiled once more, with the suspected files. Usually the objects come out the
same. If not, the source goes in place with those files that `attribution` finds it to use.
"""

import logging
from collections.abc import Sequence
from dataclasses import replace

from scons_inst.binary.comparison import Difference, difference
from scons_inst.cache.compiles import Product, Task
from scons_inst.cxx.declaration import Kind
from scons_inst.cxx.effects import acts_without_a_symbol
from scons_inst.cxx.outline import tested_in
from scons_inst.cxx.registrations import variables_of_templates
from scons_inst.engine.attribution import Attribution
from scons_inst.engine.declaring import placed_after
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.own_code import Subject
from scons_inst.engine.placement import without_instruments
from scons_inst.engine.records import END, Definitions, Plan, Scan, Unit, shown
from scons_inst.engine.relevance import Doubt, concerning
from scons_inst.engine.retries import in_place, moved_later
from scons_inst.engine.scanner import DoesNotPreprocess, may_be_a_switch
from scons_inst.engine.unread_definitions import Suspects
from scons_inst.errors import InstError
from scons_inst.toolchain import diagnostics

_CHANGES_NOTHING = "%s: it asks for nothing from %s, which changes nothing in it"
_log = logging.getLogger(__name__)


def _is_still_suspected(old: Scan, new: Scan) -> bool:
    """Now that no macro hides anything. What the source does with the files is for the compiler to say."""
    for outline in (text.outline for text in new.after.beyond(old.after) if not text.is_installed):
        if any(found.is_specialization or found.kind is Kind.MACRO_CALL for found in outline.declarations):
            return True
        if not outline.is_understood:
            return True
    return any(variables_of_templates(text.outline) for text in new.after.texts if not text.is_installed)


def _with_extra(plan: Plan, scan: Scan, files: Sequence[Definitions]) -> Plan:
    extra = [replace(placed_after(each.header, [each.path], scan)[0], switches=each.switches) for each in files]
    return replace(plan, extra=(*plan.extra, *extra))


def _changes_no_object(instantiator: Instantiator, unit: Unit, files: Sequence[Definitions]) -> Task[bool]:
    owner, trial = unit.owner, _with_extra(unit.plan, unit.scan, files)
    assert owner.source
    try:
        scan = yield from instantiator.scanner.scan(trial)
    except DoesNotPreprocess:
        return False
    if not _is_still_suspected(unit.scan, scan):
        return True
    if not instantiator.own_code.can_be_compared(owner) or owner.source.rescued_with:
        return False
    if trial.is_in_place:
        # It has no proof that could outlast an edit.
        instantiator.reads.digest(owner.source.path)
    elif (yield from instantiator.check_own_code(Unit(trial, scan), scan, Subject.UNREAD)):
        return False
    if not unit.compiled:
        return True
    compilation = instantiator.objects.compilation(trial, scan, unit.guards)
    compiled = yield replace(compilation, product=Product.OBJECT_TO_COMPARE, written_as="")
    return not compiled.status and difference(unit.compiled.read(), compiled.read()) == Difference()


def _effect(instantiator: Instantiator, plan: Plan, scan: Scan, trial: Plan) -> Task[tuple[str, Scan] | None]:
    """What of the source's code comes from the templates of the added files. None if the trial does not compile."""
    assert plan.owner.source
    try:
        new = yield from instantiator.scanner.scan(trial)
    except DoesNotPreprocess:
        return None
    if not _is_still_suspected(scan, new):
        return "", new
    instantiator.reads.digest(plan.owner.source.path)
    use = yield from Attribution(instantiator, (plan, scan), (trial, new)).use()
    return None if use is None else (use, new)


def _refuse_if_it_may_be_used(instantiator: Instantiator, trial: Plan, scan: Scan, path: str) -> Task[None]:
    """The source does not compile with the file, so no compile can tell whether it uses what that registers."""
    owner, reads = trial.owner, instantiator.reads
    acting = filter(acts_without_a_symbol, reads.outline(path).declarations)
    doubts = [Doubt(found.name, frozenset((*found.qualifier, found.name)[:1]), "", True) for found in acting]
    if not (standing := concerning(doubts, owner, scan, reads)):
        return
    try:
        layout = (yield from instantiator.scanner.scan(trial)).layout
        compiled = yield instantiator.objects.to_compare(without_instruments(owner), layout, ())
        output = diagnostics.for_user(compiled.output, compiled.source)
    except DoesNotPreprocess as error:
        output = str(error)
    raise InstError(
        f"inst: {owner.name} may use {standing[0].text} from {path}, and does not compile with that file:\n"
        f"{output.rstrip()}\n  mend that, or move the file out of the project if it is no part of it"
    )


def _with_files(
    instantiator: Instantiator, plan: Plan, scan: Scan, files: Sequence[Definitions]
) -> Task[tuple[Plan, Scan] | None]:
    """In place if they make a difference to the owner, and else as it is. None if it does not compile with them."""
    trial, names = _with_extra(plan, scan, files), ", ".join(each.path for each in files)
    while not (outcome := (yield from _effect(instantiator, plan, scan, trial))):
        if not (later := moved_later(trial, [each.path for each in files])):
            if len(files) == 1:
                yield from _refuse_if_it_may_be_used(instantiator, _with_extra(plan, scan, files), scan, files[0].path)
            _log.info("%s: it asks for nothing from %s, and does not compile with it", plan.owner.name, names)
            return None
        trial = later
    effect, new = outcome
    if effect:
        return in_place(trial, f"it uses {names} with no undefined symbol, as {shown(effect)} shows"), new
    _log.info(_CHANGES_NOTHING, plan.owner.name, names)
    return plan, new


def _is_another_branch(instantiator: Instantiator, plan: Plan, scan: Scan, file: Definitions) -> bool:
    """Whether the header includes it under a condition that is no switch, as it does one file for each platform."""
    companions = instantiator.locator.companions
    conditions = companions.conditional_includes(file.header, instantiator.copier.includes(plan.owner))
    if file.path not in conditions:
        return False
    if not any(map(may_be_a_switch, tested_in(conditions[file.path]))):
        return True
    return any(path in scan.before and companions.is_definitions(path) for path in conditions)


def _unread(
    instantiator: Instantiator, plan: Plan, scan: Scan, suspects: Suspects, seen: set[str]
) -> Task[list[Definitions]]:
    """The suspected files that nothing compiles, apart from those `seen` before. They are added to those."""
    assert plan.owner.source
    files = []
    for header, path in suspects.among(scan.after.headers, plan.owner.source):
        file = Definitions(path, header, END, switches=suspects.switches_of(header) if path == header else ())
        if not file.is_read_in(scan) and path not in seen and not _is_another_branch(instantiator, plan, scan, file):
            seen.add(path)
            readers = yield from instantiator.holders.readers(path, file.switches)
            is_compiled_by_the_user = any(path not in each.rescued_with for each in readers)
            if not is_compiled_by_the_user and (file.switches or not instantiator.outranking(plan.owner, scan, path)):
                files.append(file)
    return files


def _with_those_in_use(instantiator: Instantiator, given: Plan, scan: Scan, suspects: Suspects) -> Task[Plan | None]:
    plan = given
    seen: set[str] = set()
    while files := (yield from _unread(instantiator, plan, scan, suspects, seen)):
        # A function in one file may call the one in another that registers, so all are tried together first.
        together = yield from _with_files(instantiator, plan, scan, files)
        if together and together[0] is plan:
            break
        earlier = plan
        for file in files if len(files) > 1 else ():
            outcome = None if file.is_read_in(scan) else (yield from _with_files(instantiator, plan, scan, [file]))
            if outcome and outcome[0] is not plan:
                plan, scan = outcome
        if plan is earlier and together:
            plan, scan = together
        elif together:
            # Those that made no difference alone are tried together again.
            seen.difference_update(file.path for file in files if not file.is_read_in(scan))
    return None if plan is given else plan


def with_silent_uses(
    instantiator: Instantiator, plan: Plan, unit: Unit | None, suspects: Suspects
) -> Task[Plan | None]:
    """The plan with those of the suspected files that its owner uses. None if it uses none.

    `unit` is the outcome of the plan, if it has been made.
    """
    scan = yield from instantiator.scanner.scan(plan)
    if not (files := (yield from _unread(instantiator, plan, scan, suspects, set()))):
        return None
    unit = unit if plan.attempts or plan.is_in_place else Unit(plan, scan)
    if unit and (yield from _changes_no_object(instantiator, unit, files)):
        _log.info(_CHANGES_NOTHING, plan.owner.name, ", ".join(each.path for each in files))
        return None
    return (yield from _with_those_in_use(instantiator, plan, scan, suspects))
