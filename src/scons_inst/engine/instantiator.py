"""From one owner's plan to its unit: choose definitions, compile, learn from the outcome, and compile again."""

import logging
import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from scons_inst.binary.module import Module, is_a_guard
from scons_inst.binary.reach import Contents
from scons_inst.cache.compiles import Compiled, Compiler, Task
from scons_inst.cache.reads import Reads
from scons_inst.engine import baselines, branches, copies, cutting, placement, roles
from scons_inst.engine.attempts import Attempts, Wording, with_next_definitions
from scons_inst.engine.copies import Copier
from scons_inst.engine.doubts import about_compared_strings, against_two_objects
from scons_inst.engine.holders import Holders
from scons_inst.engine.inferred import HeaderFinder
from scons_inst.engine.link_inputs import LinkInputs
from scons_inst.engine.locate import Candidates, Context, Locator
from scons_inst.engine.lower_layers import relied_on
from scons_inst.engine.macro_changes import asking_about_the_optimiser, under_an_optimiser_pragma
from scons_inst.engine.objects import Objects, Unchecked, explicit_lines
from scons_inst.engine.own_code import OwnCode, Subject
from scons_inst.engine.records import Attempt, Cause, Failure, Fault, Guard, Objection, Owner, Plan, Scan, Unit, shown
from scons_inst.engine.reserved import MOST_ATTEMPTS, Reserved
from scons_inst.engine.retries import Retry, given_up, in_place, moved_later, with_attempts
from scons_inst.engine.scanner import DoesNotPreprocess, Scanner, has_plain_functions
from scons_inst.engine.tags import empty_among, is_of_a_library, may_be_a_tag
from scons_inst.names.instance import instance_of
from scons_inst.toolchain import diagnostics

_MOST_COMPILES = 80
_WRAPPED = "the linker would wrap a call to its {} from another object"
_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Instantiator:
    reads: Reads
    inputs: LinkInputs
    locator: Locator
    headers: HeaderFinder
    copier: Copier
    scanner: Scanner
    objects: Objects
    compiler: Compiler
    own_code: OwnCode
    reserved: Reserved
    holders: Holders
    wording: Wording
    wrapped: frozenset[str]
    warn: Callable[[str], None]

    def context(self, owner: Owner, scan: Scan) -> Context:
        return Context(owner, self.copier.includes(owner), scan)

    def attempts(self, context: Context) -> Attempts:
        return Attempts(self.locator, context, self.wording, is_clang=self.copier.is_clang(context.owner))

    def is_definitions(self, path: str, unit: Unit) -> bool:
        return roles.is_definitions(path, unit, self.locator.companions, self.copier.includes(unit.owner))

    def outranking(self, owner: Owner, scan: Scan, path: str) -> list[str]:
        definitions = self.reads.outline(path).template_definitions
        return roles.outranking(self.locator, self.context(owner, scan), path, definitions)

    def own_object(self, owner: Owner) -> Module | None:
        modules = self.inputs.read(owner.source.object) if owner.source else []
        return modules[0] if modules else None

    def _own_definitions(self, owner: Owner) -> frozenset[str]:
        own = self.own_object(owner)
        return own.defined if own else frozenset()

    def _own_strong(self, owner: Owner) -> frozenset[str]:
        own = self.own_object(owner)
        return own.strong if own else frozenset()

    def own_symbols(self, owner: Owner) -> frozenset[str]:
        """Those that its object defines, local ones too."""
        return placement.symbols_of(owner, self.reads)[0]

    def _lacked_by(self, owner: Owner) -> list[str]:
        """The symbols that its object needs and none of the user's defines."""
        own = self.own_object(owner)
        return sorted(symbol for symbol in (own.undefined if own else ()) if not self.inputs.definers(symbol))

    def make(self, plan: Plan, previous: Scan | None = None) -> Task[Unit]:
        """`previous` is the owner's scan from the last round, in whose definitions new instances may be declared."""
        baseline = None if plan.reason or plan.must_stay_beside else baselines.standing_in(self.compiler, plan.owner)
        if baseline and baseline is not plan.owner.text:
            unit = yield from self.compiler.if_remembered(self._make(replace(plan, baseline=baseline), previous))
            if unit and not unit.plan.is_in_place and unit.plan.failures == plan.failures:
                return replace(unit, plan=replace(unit.plan, baseline=None))
        return (yield from self._make(plan, previous))

    def _make(self, plan: Plan, previous: Scan | None) -> Task[Unit]:
        scan = previous or (yield from self.scanner.scan(replace(plan, attempts=())))
        for _ in range(_MOST_COMPILES):
            plan = yield from self._choose_definitions(plan, self.context(plan.owner, scan))
            try:
                scan = yield from self.scanner.scan(plan)
            except DoesNotPreprocess as error:
                every = [each.path for each in plan.definitions]
                named = set(map(self.reads.disk.logical, diagnostics.files_named(str(error))))
                later = moved_later(plan, named.intersection(every) or every)
                plan = later or given_up(plan, plan.attempts[:1], Fault.DOES_NOT_COMPILE, str(error))
                continue
            if lower := (
                yield from relied_on(self.reads, self.scanner, self.locator, plan, self.context(plan.owner, scan))
            ):
                plan = replace(plan, extra=(*plan.extra, *lower))
                continue
            outcome = yield from self._try(self._placed(plan, scan), scan)
            if isinstance(outcome, Unit):
                return outcome
            plan = outcome
        return Unit(given_up(plan, plan.owned[:1], Fault.NO_SPELLING, f"{_MOST_COMPILES} attempts failed"), scan)

    def _choose_definitions(self, plan: Plan, context: Context) -> Task[Plan]:
        attempts = self.attempts(context)
        newly_owned = [a for a in plan.owned if a.definitions is not None and not (a.spelling or a.spelling_number)]
        plan = with_attempts(plan, {id(each.missing): attempts.spelt(each) for each in newly_owned})
        while any(attempt.definitions is None for attempt in plan.attempts):
            changed: dict[int, Attempt | Failure] = {}
            ties: dict[Candidates, list[Attempt]] = defaultdict(list)
            for attempt in (each for each in plan.attempts if each.definitions is None):
                files = (
                    None if attempt.is_final else self.locator.next_candidates(attempt.instance, context, attempt.tried)
                )
                if files is None:
                    fault = Fault.NO_SPELLING if attempt.complaint and not attempt.was_accepted else Fault.NO_DEFINITION
                    changed[id(attempt.missing)] = Failure(attempt, plan.owner, fault, attempt.complaint)
                elif unused := (yield from self._in_other_branches(files, attempt, context)):
                    changed[id(attempt.missing)] = replace(attempt, tried=(*attempt.tried, *unused))
                elif set(files) <= set(self.locator.with_siblings(files[:1], attempt.instance, context)):
                    changed[id(attempt.missing)] = attempts.with_definitions(attempt, files[:1])
                else:
                    ties[files].append(attempt)
            for files, tied in ties.items():
                changed |= yield from self._try_each(plan, context, files, tied)
            plan = with_attempts(plan, changed)
        return plan

    def _in_other_branches(self, files: Candidates, attempt: Attempt, context: Context) -> Task[list[str]]:
        """Those that their header passes over in this build, as it does another platform's."""
        found = []
        for path in () if self.locator.is_chosen(attempt.instance, context) else files:
            for header in self.locator.headers(attempt.instance, context):
                others = branches.alternatives_to(path, header, self.reads, context.includes)
                if others and (yield from self.scanner.brings_another(context.owner, path, others, context.scan)):
                    _log.info("%s: with its switch, %s includes another file than %s", context.owner.name, header, path)
                    found.append(path)
        return found

    def _try_each(
        self, plan: Plan, context: Context, files: Candidates, tied: list[Attempt]
    ) -> Task[dict[int, Attempt | Failure]]:
        """Let the compiler tell which of several files define each instance."""
        attempts, quiet = self.attempts(context), replace(self, warn=lambda text: None)
        others = [replace(each, is_owned=False) for each in plan.attempts if each.definitions is not None]
        defining: dict[int, list[str]] = defaultdict(list)
        includers: dict[str, set[str]] = {}
        for file in files:
            trials = [attempts.with_definitions(replace(each, is_owned=True, is_final=True), (file,)) for each in tied]
            trial = replace(plan, attempts=(*others, *trials), failures=(), uses_switches=False)
            unit = yield from quiet.make(trial, context.scan)
            # A file that fails to compile may still be the one that is meant.
            absent = (Fault.NO_DEFINITION, Fault.NO_SPELLING)
            lacking = {id(each.attempt.missing) for each in unit.plan.failures if each.fault in absent}
            includers[file] = {other for other in files if other != file and other in unit.scan.after}
            for each in tied:
                if id(each.missing) not in lacking:
                    defining[id(each.missing)].append(file)
        changed: dict[int, Attempt | Failure] = {}
        for each in tied:
            found = defining[id(each.missing)]
            innermost = [file for file in found if includers[file].isdisjoint(found)] or found[:1]
            attempt = replace(each, tried=(*each.tried, *(file for file in files if file not in found)))
            if len(innermost) > 1:
                changed[id(each.missing)] = Failure(attempt, plan.owner, Fault.RIVALS, files=tuple(innermost))
            elif innermost:
                changed[id(each.missing)] = attempts.with_definitions(attempt, tuple(innermost))
            else:
                changed[id(each.missing)] = replace(attempt, was_accepted=True)
        return changed

    def reason_for_in_place(self, plan: Plan, scan: Scan) -> str:
        owner = plan.owner
        if plan.owned:
            if reason := placement.reason_in_the_command(owner):
                return reason
            if owner.source and os.path.basename(owner.source.object) in self.inputs.linker_scripts:
                return "a linker script names its object"
            for symbol in sorted(self.wrapped & self._own_definitions(owner)):
                return _WRAPPED.format(shown(symbol))
            if reason := cutting.objection(scan.before) or under_an_optimiser_pragma(scan.after):
                return reason
            if self.objects.may_fold_variables(owner) and (
                reason := asking_about_the_optimiser(scan.after, self.reads)
            ):
                return reason
        for attempt in plan.owned:
            if not attempt.spelling or placement.may_name_a_twin(attempt.instance, owner, scan):
                return f"no explicit instantiation names {attempt.missing.name}"
        if owner.source and owner.source.rescued_with:
            for instance in self.reserved.at_risk(scan, self._own_strong(owner)):
                return f"it must not repeat {shown(instance.symbol)}, which another object specializes"
            for symbol in self._weak_overriders(owner, scan):
                return f"its {shown(symbol)} must win over a weak one"
            if all(each.path in owner.source.rescued_with for each in plan.definitions):
                # Its object has been compiled with these already.
                return ""
            return "it needs more definitions than those that it was compiled with"
        return self._reason_in_its_own_code(owner, scan) if owner.source else ""

    def _weak_overriders(self, owner: Owner, scan: Scan) -> Iterator[str]:
        """The plain functions of a rescued source's definitions that others define too. In its object they are weak."""
        files = {text.path for text in scan.after.beyond(scan.before) if has_plain_functions(text)}
        origins = placement.Origins(scan, ())
        for symbol in sorted(self._own_definitions(owner) - self.inputs.only_in_rescued if files else ()):
            if not (instance_of(symbol) or self.inputs.is_strong(symbol)) and origins.file_of(symbol) in files:
                yield symbol

    def against_another_object(self, unit: Unit) -> str:
        """Why the same code would act otherwise in a list or a merge. Empty if nothing shows that it would."""
        called = unit.module.undefined if unit.module else frozenset()
        for symbol in sorted(self.wrapped & self._own_definitions(unit.owner) & called):
            return _WRAPPED.format(shown(symbol))
        return about_compared_strings(unit.owner, unit.scan, self.reads) if unit.owner.source else ""

    def _reason_in_its_own_code(self, owner: Owner, scan: Scan) -> str:
        plain = [each for each in self._lacked_by(owner) if not instance_of(each)]
        lacked = {placement.names_in(symbol)[-1] for symbol in plain if not self.inputs.is_in_runtime(symbol)}
        if reason := against_two_objects(owner, scan, self.reads, lacked):
            return reason
        if not (reason := self.own_code.reason_to_check(owner, scan)):
            return ""
        if not self.own_code.can_be_compared(owner):
            return f"{reason}, and its object cannot be compared with another"
        # Its object does not show what becomes of the instances that are hoisted out of it.
        if owner.source and owner.source.extern_templates and (doubt := self.own_code.doubt(owner, scan)):
            return f"{doubt}, which may change a hoisted instance"
        return ""

    def _should_try_whole(self, plan: Plan, scan: Scan) -> bool:
        """Without optimisation, one compile gives the instances and shows what becomes of the owner's own code."""
        owner = plan.owner
        if not plan.owned or not owner.source or owner.source.rescued_with or owner.command.is_optimised:
            return False
        return bool(self.own_code.reason_to_check(owner, scan))

    def _placed(self, plan: Plan, scan: Scan) -> Plan:
        if not plan.reason and not plan.must_stay_beside:
            plan = in_place(plan, self.reason_for_in_place(plan, scan))
            if not plan.reason and self._should_try_whole(plan, scan):
                plan = replace(plan, is_tried_whole=True)
        unspelt = [each for each in plan.owned if not each.spelling and (each.is_forced or not plan.is_in_place)]
        changed: dict[int, Attempt | Failure] = {}
        for attempt in unspelt:
            if attempt.was_accepted and attempt.instance.is_nameable:
                changed[id(attempt.missing)] = with_next_definitions(attempt)
            else:
                changed[id(attempt.missing)] = Failure(attempt, plan.owner, Fault.NO_SPELLING, attempt.complaint)
        return with_attempts(plan, changed)

    def _try(self, plan: Plan, scan: Scan) -> Task[Plan | Unit]:
        """One compile. Gives the unit if that was all, and otherwise the next plan."""
        if any(attempt.definitions is None for attempt in plan.attempts):
            return plan
        if not plan.owned and not plan.is_in_place:
            return Unit(plan, scan)
        own, context = self._own_strong(plan.owner), self.context(plan.owner, scan)
        guards = self.reserved.guards(plan, scan, own, is_clang=self.copier.is_clang(plan.owner))
        if plan.is_tried_whole and plan.keeps_bodies:
            left_to_others = [each for each in plan.attempts if not each.is_owned]
            held_back = self._held_back(left_to_others, context)
            guards |= {symbol: guard for symbol, guard in held_back.items() if symbol not in plan.guards}
        compiled = yield self.objects.compilation(plan, scan, guards)
        guarded = [symbol for symbol, _ in copies.ordered(guards)]
        retry = Retry(plan, context, self.attempts(context), self.headers, self.reads, guarded, explicit_lines(plan))
        if compiled.status and plan.is_tried_whole and retry.cannot_tell_which(compiled):
            # Without the bodies, or without the lines, the compiler says which.
            outcome = yield from self._try(replace(plan, is_tried_whole=False), scan)
            if isinstance(outcome, Plan) or plan.is_in_place:
                return outcome
        if compiled.status:
            return retry.after_errors(compiled)
        [made] = self.reads.modules(compiled.path, noted=False)
        if revised := retry.after_absences(made) or (yield from self._with_more_guards(plan, scan, guards, made)):
            return revised
        unit = Unit(plan, scan, guards, compiled, compiled.path, made)
        outcome = unit if plan.is_in_place else (yield from self._beside(unit, compiled))
        # One that was tried whole is not compiled again.
        if isinstance(outcome, Unit) or plan.keeps_bodies:
            self._show_warnings(compiled, scan)
        return outcome

    def _beside(self, unit: Unit, compiled: Compiled) -> Task[Plan | Unit]:
        """With nothing but its instances, or else the plan to compile it in place."""
        owner, plan = unit.owner, unit.plan
        placed = self.inputs.objects.get(owner.source) if owner.source else None
        linked_earlier = placed.defined if placed and not placed.member else frozenset()
        wanted = None
        if not plan.must_stay_beside:
            wanted = sorted({*self._lacked_by(owner), *(s for each in plan.owned for s in each.missing.symbols)})
        try:
            contents = yield from self.objects.contents(unit, linked_earlier, wanted)
        except Unchecked:
            if plan.must_stay_beside:
                raise
            return in_place(plan, "its instances do not compile at -O0, where the tool looks at them")
        objections = yield from self._objections(unit, contents)
        if objections and not plan.must_stay_beside:
            return self.in_place_instead(unit, str(objections[0]))
        path = self.objects.untrimmed(compiled) if objections else self.objects.trimmed(compiled, wanted)
        [module] = self.reads.modules(path, noted=False)
        is_a_member = placed and placed.member and not plan.must_stay_beside
        if placed and is_a_member and (reason := self._against_leaving_the_archive(placed, module, contents)):
            return self.in_place_instead(unit, reason)
        if plan.keeps_bodies:
            baselines.save(self.compiler, owner, plan.baseline or owner.text, unit.scan, contents.called)
            unit = replace(unit, difference=None if plan.baseline else self.own_code.difference(owner, compiled))
        return replace(unit, object=path, module=module, objections=tuple(objections))

    def in_place_instead(self, unit: Unit, reason: str) -> Plan:
        """One that was tried whole needs no further compile, unless the definitions have taken one of its calls."""
        own = self.own_object(unit.owner)
        if unit.plan.is_tried_whole and unit.compiled and own and self.objects.still_asks(unit.compiled, own):
            return replace(unit.plan, reason=unit.plan.reason or reason)
        return in_place(unit.plan, reason)

    def _against_leaving_the_archive(self, member: Module, instances: Module, contents: Contents) -> str:
        """The instances of an archive's member are linked before all libraries. Empty if that changes nothing."""
        if self.inputs.hides_archives:
            return "the link may hide the symbols of its archive"
        for symbol in contents.needs:
            if not instance_of(symbol) and self.inputs.has_rivals(symbol):
                return f"its instances use {shown(symbol)}, which has several definitions"
        for symbol in sorted(member.defined & instances.defined):
            if is_a_guard(symbol) or symbol in self.inputs.undefined:
                return f"its instances would supply {shown(symbol)} in its place"
        return ""

    def check_own_code(self, unit: Unit, scan: Scan, subject: Subject = Subject.IN_USE) -> Task[str]:
        """What the definitions in the scan do to the code of the unit's owner. Empty if nothing."""
        if not self.own_code.reason_to_compare(unit.owner, scan):
            return ""
        guards = self._held_back(unit.plan.attempts, self.context(unit.owner, scan))
        return (yield from self.own_code.effect(unit, scan, sorted(guard.line for guard in guards.values()), subject))

    def _held_back(self, attempts: Sequence[Attempt], context: Context) -> dict[str, Guard]:
        """Guards that spare the compiler these instances, as far as they can be spelt."""
        guards, speller = {}, self.attempts(context)
        for each in attempts:
            spelling = each.spelling or speller.spelt(replace(each, is_owned=True)).spelling
            if spelling and spelling.is_explicit and not spelling.is_whole_class:
                guards[each.instance.symbol] = Guard("extern template", spelling)
        return guards

    def _with_more_guards(self, plan: Plan, scan: Scan, guards: dict[str, Guard], made: Module) -> Task[Plan | None]:
        """None if the object repeats nothing that the user has written."""
        if self.reserved.by_hand and plan.owner.command.is_optimised:
            # An inlined copy of what a `specializations` file reserves would leave no symbol to show for it.
            [made] = self.reads.modules((yield from self.objects.unoptimised(plan, scan, guards)).path, noted=False)
        counts = dict(plan.guards)
        for symbol in self.reserved.copies_in(made, plan, scan, self._own_definitions(plan.owner)):
            count = counts.get(symbol, 0)
            if count < MOST_ATTEMPTS and (symbol in guards or symbol not in counts):
                counts[symbol] = count + 1 if symbol in guards else count
            elif self.reserved.is_specialized(symbol) and symbol not in guards and count:
                detail = f"it would repeat {shown(symbol)}, which a library specializes; declare that in a header"
                return given_up(plan, plan.attempts[:1], Fault.UNSURE, detail)
        return replace(plan, guards=counts) if counts != plan.guards else None

    def _objections(self, unit: Unit, contents: Contents) -> Task[list[Objection]]:
        owner, plan = unit.owner, unit.plan
        named = [*contents.state, *contents.addresses, *contents.start_up, *contents.plain, *contents.overridden]
        own = self.reads.defined_among(owner.source.object, named) if owner.source else frozenset()
        found = placement.objections(contents, owner, unit.scan, own, self.inputs.is_defined)
        starting = [each for each in found if each.cause is Cause.START_UP and is_of_a_library(each.symbol, unit.scan)]
        if starting and unit.compiled and self.own_code.starts_the_same(owner, unit.compiled):
            found = [each for each in found if each not in starting]
        small = sorted({each.symbol for each in found if each.cause is Cause.OWN_STATE} & set(contents.single_bytes))
        if tags := [symbol for symbol in small if may_be_a_tag(symbol, unit.scan)]:
            empty = yield from empty_among(self.scanner, self.reads, owner, unit.scan, tags)
            found = [each for each in found if each.symbol not in empty]
        supplied = [each for each in found if each.cause is Cause.PLAIN and self.inputs.is_strong(each.symbol)]
        held = set(plan.held_elsewhere)
        held |= {each.file for each in supplied if each.symbol in contents.needs or self.holders.links(each.symbol)}
        for file in sorted({each.file for each in found if each.cause in (Cause.START_UP, Cause.PLAIN)} - held - {""}):
            if self.is_definitions(file, unit) and (yield from self.holders.readers(file)):
                held.add(file)
        excused = [each for each in found if each.cause in (Cause.START_UP, Cause.PLAIN) and each.file in held - {""}]
        return [each for each in found if each not in excused and each not in supplied]

    def _show_warnings(self, compiled: Compiled, scan: Scan) -> None:
        """The user's own compile has shown those of the source and its headers."""
        if compiled.is_fresh and compiled.output:
            files = map(self.reads.disk.logical, diagnostics.files_with_warnings(compiled.output))
            if any(path in scan.after and path not in scan.before for path in files):
                self.warn(
                    diagnostics.for_user(diagnostics.for_user(compiled.output, compiled.source), copies.INSTANCES)
                )
