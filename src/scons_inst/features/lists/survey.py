"""The instances that a list must hold, each with the code that its owner gives it."""

import contextlib
import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from scons_inst.cache.compiles import Compiler, Task
from scons_inst.cache.manifest import LIST_FOLDER, tidy_folder
from scons_inst.cache.reads import Reads
from scons_inst.engine import merge, start_order
from scons_inst.engine.compare import effect_on_own_code
from scons_inst.engine.job import BuildSystem, LinkJob, Source
from scons_inst.engine.main import Engine, Options
from scons_inst.engine.objects import Unchecked
from scons_inst.engine.placement import Origins
from scons_inst.engine.records import Attempt, Cause, Fault, Guard, Plan, Unit, shown
from scons_inst.engine.retries import LATEST
from scons_inst.engine.trial_link import first_trial, remember
from scons_inst.engine.unread_definitions import Suspects
from scons_inst.errors import InstError
from scons_inst.features.by_hand import by_hand
from scons_inst.features.hoist.supply import with_hoisted
from scons_inst.features.lists import advice
from scons_inst.names.instance import Instance, instance_of
from scons_inst.names.spelling import Spelling


@dataclass(frozen=True, eq=False)
class Part:
    """One owner's instances, for one target."""

    engine: Engine
    unit: Unit
    reference: merge.Reference

    @property
    def spellings(self) -> list[tuple[Spelling, Instance]]:
        return [(each.spelling, each.instance) for each in self.unit.plan.spelt if each.spelling]

    @property
    def guards(self) -> list[tuple[Guard, Instance]]:
        """Those that hold back something which it would otherwise make."""
        undefined = self.unit.module.undefined if self.unit.module and self.unit.guards else ()
        needed = {instance.signature for instance in filter(None, map(instance_of, undefined))}
        guards = ((guard, instance_of(symbol)) for symbol, guard in self.unit.guards.items())
        return [(guard, instance) for guard, instance in guards if instance and instance.signature in needed]

    @property
    def own_state(self) -> set[str]:
        """Variables of its headers that its instances use. Another owner's have their own."""
        return {each.symbol for each in self.unit.objections if each.cause is Cause.OWN_STATE}

    @property
    def files_with_state(self) -> set[str]:
        """The files of definitions that may be compiled only once."""
        return {each.file for each in self.unit.objections if each.file and each.cause is not Cause.OWN_STATE}

    def starts_in(self, engine: Engine) -> set[str]:
        """What its start-up code would add to a target."""
        return self.reference.assembly.started(engine.instantiator.holders.links) & self.reference.started

    def _with_only(self, attempts: Sequence[Attempt], started: frozenset[str]) -> "Part":
        plan = self.unit.plan
        plan = replace(plan, attempts=tuple(replace(each, is_owned=each in attempts) for each in plan.attempts))
        roots = sorted({*started, *(symbol for each in attempts for symbol in each.missing.symbols)})
        return Part(self.engine, replace(self.unit, plan=plan), replace(self.reference, roots=roots, started=started))

    def divided(self, engines: Sequence[Engine]) -> list["Part"]:
        """Into the instances that all these targets may have, and those that lead to start-up code."""
        assembly, owned = self.reference.assembly, self.unit.plan.owned
        started = frozenset[str]().union(*map(self.starts_in, engines))
        variables = {f"_Z{guard[4:]}" for guard in started if guard.startswith("_ZGV")}
        starting = [each for each in owned if variables and variables & assembly.reached(each.missing.symbols)]
        others = [each for each in owned if each not in starting]
        if not starting or not others or self.files_with_state:
            return [self]
        parts = [self._with_only(others, frozenset()), self._with_only(starting, started)]
        in_both = self.own_state.intersection(*(assembly.reached(each.reference.roots) for each in parts))
        return [self] if in_both else parts

    def lacked_in(self, engine: Engine) -> str:
        """A plain function or variable that its instances need, and another target does not have."""
        undefined = sorted(self.unit.module.undefined) if self.unit.module else []
        own = (symbol for symbol in undefined if self.engine.inputs.definers(symbol) and not instance_of(symbol))
        return next((shown(symbol) for symbol in own if not engine.inputs.is_defined(symbol)), "")

    @property
    def subject(self) -> str:
        """The start of a message about it."""
        missing = self.unit.plan.owned[0].missing
        return f"{missing.name}\n  needed by  {missing.needed_by[0]}"


@dataclass(frozen=True)
class Survey:
    engines: list[Engine]
    parts: list[Part]
    advice: list[str]
    """What must be written in sources of the user's."""

    def tidy(self) -> None:
        for engine in self.engines:
            tidy_folder(engine.job.folder, ["archives"], engine.compiler.used)


def _advice(engine: Engine, unit: Unit, generated: frozenset[str], *, is_in_doubt: bool) -> Task[str]:
    """Empty if a list can hold the unit's instances, as far as their owner goes. It will have the `generated`."""
    owner, plan, instantiator = unit.owner, unit.plan, engine.instantiator

    def is_started_anyway(guard: str) -> bool:
        return guard in generated or instantiator.holders.links(guard)

    definitions = plan.definitions
    if plan.reason:
        return advice.after_the_headers(engine, owner, definitions, plan.reason)
    for failure in plan.failures:
        if failure.fault is Fault.NO_SPELLING and owner.source:
            return advice.at_the_end(engine, unit, f"no other file can name {failure.attempt.missing.name}")
    if is_in_doubt:
        bare = yield from engine.scanner.as_compiled(owner)
        if effect := (yield from effect_on_own_code(engine.objects, bare, (plan, unit.scan), is_started_anyway)):
            return advice.after_the_headers(engine, owner, definitions, f"the definitions change {shown(effect)} there")
    if unit.object and (reason := (yield from merge.named_otherwise(instantiator, unit))):
        return advice.after_the_headers(engine, owner, definitions, reason)
    if unit.object and (reason := merge.at_another_level(instantiator, unit, engine.job.read_command())):
        return advice.after_the_headers(engine, owner, definitions, reason)
    if unit.object and (reason := instantiator.against_another_object(unit)):
        return advice.at_the_end(engine, unit, reason)
    for each in unit.objections if owner.source else ():
        if each.cause is Cause.CUT:
            return advice.at_the_end(engine, unit, str(each))
        if each.cause is Cause.OWN_STATE:
            own = yield from merge.own_code(instantiator, unit.owner)
            if each.symbol in own.reached([*own.symbols, *own.started()]):
                return advice.at_the_end(engine, unit, str(each))
    return ""


def _advice_for_compiled_files(engine: Engine, part: Part) -> Task[str]:
    """A list would repeat the plain definitions and start-up code of a file that the project compiles."""
    unit, assembly = part.unit, part.reference.assembly
    origins = Origins(unit.scan, engine.instantiator.own_symbols(unit.owner))
    plain = [symbol for symbol in assembly.symbols if assembly.bindings[symbol] == "globl"]
    state = [each.symbol for each in unit.objections if each.cause is Cause.STATE]
    for symbol in [*plain, *sorted(part.reference.started), *state]:
        file = origins.file_of(symbol) if symbol in assembly else None
        if file and engine.instantiator.is_definitions(file, unit):
            for reader in (yield from engine.instantiator.holders.readers(file)):
                if any(module.defined or module.has_initializer for module in engine.reads.modules(reader.object)):
                    reason = f"{file} also defines {shown(symbol)}, and is compiled already"
                    return (yield from advice.in_another_source(engine, unit, reason, engine.owners.of(reader)))
    return ""


def _advice_for_rescued(engine: Engine, source: Source) -> Task[str]:
    """The end of the source is the easiest place to name, if the definitions mean the same there."""
    owner, reason = (
        engine.owners.of(source),
        "they are declared `inline`, or a lambda or a local type is their argument",
    )
    early, _ = yield from engine.scanner.as_compiled(owner)
    late = replace(early, lateness=dict.fromkeys(source.rescued_with, LATEST))
    scans = (yield from engine.scanner.scan(early)), (yield from engine.scanner.scan(late))
    with contextlib.suppress(Unchecked):
        if not (yield from effect_on_own_code(engine.objects, (early, scans[0]), (late, scans[1]))):
            return advice.at_the_end(engine, Unit(late, scans[1]), reason)
    return advice.after_the_headers(engine, owner, early.definitions, reason)


def _advice_for_failures(engine: Engine, unit: Unit) -> Task[str]:
    """Empty unless the owner compiles in place, as where the definitions specialize its class."""
    failures = unit.plan.failures
    if unit.owner.source not in engine.inputs.objects or engine.job.link.may_leave_undefined:
        return ""
    reason = f"no explicit instantiation gives {failures[0].attempt.missing.name}"
    attempts = [Attempt(each.missing, each.is_owned) for each in (*unit.plan.attempts, *(f.attempt for f in failures))]
    made = yield from engine.instantiator.make(Plan(unit.owner, attempts=tuple(attempts), reason=reason))
    if made.plan.failures or any(each.fault not in (Fault.NO_DEFINITION, Fault.DOES_NOT_COMPILE) for each in failures):
        return ""
    return advice.after_the_headers(engine, unit.owner, made.plan.definitions, reason)


def _advice_on_order(engine: Engine, unit: Unit, started_files: Collection[str]) -> Task[str]:
    """The variables of its definitions are set up before its own. In a list they may come later."""
    files = [path for path in started_files if path in unit.scan.after and path not in unit.scan.before]
    if files and (early := (yield from start_order.early_user(engine.instantiator, engine.owners, unit))):
        reason = f"the start-up code of {early} needs the variables of {files[0]} set up first"
        return advice.after_the_headers(engine, unit.owner, unit.plan.definitions, reason)
    return ""


def _examine(engine: Engine, unit: Unit, generated: frozenset[str], started_files: Collection[str]) -> Task[Part | str]:
    if text := (yield from _advice_on_order(engine, unit, started_files)):
        return text
    is_in_doubt = bool((yield from engine.instantiator.check_own_code(unit, unit.scan)))
    if (text := (yield from _advice(engine, unit, generated, is_in_doubt=is_in_doubt))) or not unit.object:
        return text
    reference = yield from merge.reference_of_guest(engine.instantiator, unit, was_compiled_whole=is_in_doubt)
    part = Part(engine, unit, reference)
    return (yield from _advice_for_compiled_files(engine, part)) or part


def _engine(job: LinkJob, system: BuildSystem, reads: Reads, options: Options) -> Engine:
    job = with_hoisted(job, system, reads) if job.has_hoisted_objects else job
    job = replace(job, folder=os.path.join(job.folder, LIST_FOLDER), spare_folder="", cache=None)
    trial = first_trial(job, system, reads)
    remember(trial, job, reads)
    if trial.status and not trial.undefined:
        raise InstError(f"inst: {job.name} does not link, for a reason other than instances:\n{trial.complaints}")
    compiler = Compiler(job.name, job.folder, system, reads)
    return Engine(job, trial, system, reads, compiler, replace(options, by_hand=by_hand(job, reads)))


def survey(jobs: Sequence[LinkJob], system: BuildSystem, reads: Reads, options: Options) -> Survey:
    engines = [_engine(job, system, reads, options) for job in jobs]
    parts, texts = [], []
    for engine in engines:
        completion = engine.complete(Suspects(engine.job, reads, engine.compiler))
        # Where no other file can name an instance, the source itself can be given the definitions.
        advised = [each for each in completion.failures if each.fault is Fault.NO_SPELLING and each.owner.source]
        failures = [each for each in completion.failures if each not in advised]
        failed = [unit for unit in completion.units if any(each in failures for each in unit.plan.failures)]
        remedies = engine.compiler.run([_advice_for_failures(engine, unit) for unit in failed])
        if remedies and all(remedies):
            raise InstError("\n".join(remedies))
        engine.conclude(completion, failures)
        generated = frozenset[str]().union(*(unit.module.defined for unit in completion.units if unit.module))
        objections = [each for unit in completion.units for each in unit.objections]
        started = sorted({each.file for each in objections if each.cause is Cause.START_UP and each.file})
        for outcome in engine.compiler.run([_examine(engine, unit, generated, started) for unit in completion.units]):
            if isinstance(outcome, Part):
                parts.append(outcome)
            elif outcome:
                texts.append(outcome)
        rescued = [source for source in dict.fromkeys(engine.job.all_sources) if source.rescued_with]
        texts += engine.compiler.run([_advice_for_rescued(engine, source) for source in rescued])
    return Survey(engines, parts, list(dict.fromkeys(texts)))
