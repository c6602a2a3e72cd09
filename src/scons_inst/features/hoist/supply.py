"""Gives a link the instances that its listed sources have left out.

Each is compiled beside a source that asks for it, like any missing instance, so the list has no say in what it means.
Where beside will not do, the sources that ask are compiled again as they are written.
"""

import os
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from scons_inst.binary.graph import graph_of
from scons_inst.binary.module import Kind
from scons_inst.binary.reach import contents_of
from scons_inst.cache.compiles import Compiled, Compiler, Task
from scons_inst.cache.manifest import HOISTED_FOLDER, tidy_folder
from scons_inst.cache.reads import Reads
from scons_inst.cxx.words import KEYWORDS, identifiers
from scons_inst.engine import explain, probe
from scons_inst.engine.asks import key_of
from scons_inst.engine.job import BuildSystem, LinkJob, Source, in_place_path
from scons_inst.engine.link_inputs import FROM_THE_LINKER
from scons_inst.engine.link_order import LinkOrder
from scons_inst.engine.main import Engine, Options, count
from scons_inst.engine.objects import SECTIONS
from scons_inst.engine.records import Attempt, Missing, Plan, Scan, Unit, shown
from scons_inst.engine.trial_link import Trial, try_link
from scons_inst.errors import InstError
from scons_inst.features.hoist import flags
from scons_inst.names.instance import Instance, instance_of
from scons_inst.names.spelling import Spelling
from scons_inst.names.typenames import tidy
from scons_inst.toolchain import diagnostics

Lines = tuple[str, ...]


def _tight(text: str) -> str:
    return "".join(text.split())


class Declarations:
    """The lines for one source, by the instances that they declare."""

    def __init__(self, lines: Lines) -> None:
        self._tight = {line: _tight(line) for line in lines}
        self._words = {line: identifiers(line) for line in lines}

    def line_of(self, instance: Instance) -> str | None:
        """Empty if a line has its names, but spells it otherwise. None if no line can be for it."""
        names = identifiers(" ".join(instance.path[-2:])) - {"cast"}
        likely = [line for line, words in self._words.items() if names <= words]
        if not likely or not instance.function:
            return None
        endings = (_tight(tidy(instance.signature)), _tight(instance.signature))
        return next((line for line in likely if self._tight[line].endswith(endings)), "")


def lines_of(source: Source) -> Lines:
    if source.rescued_with or flags.objection(source.command):
        return ()
    return tuple(source.extern_templates.get(flags.build_kind(source.command), ()))


def engine_for(job: LinkJob, system: BuildSystem, reads: Reads) -> Engine:
    """A link of one object is enough to learn which libraries there are."""
    job = replace(job, folder=os.path.join(job.folder, HOISTED_FOLDER), spare_folder="")
    objects = {source.object for source in job.sources}
    found = try_link(job, [*sorted(objects)[:1], *(path for path in job.inputs if path not in objects)], system).files
    trial = Trial(0, [], list(dict.fromkeys([*job.inputs, *found])), "", [])
    return Engine(job, trial, system, reads, Compiler(job.name, job.folder, system, reads, job.cache), Options())


def is_a_burden(engine: Engine, symbol: str) -> bool:
    """Whether hoisted code must not need it. Who makes a missing instance must see the source that asks for it."""
    if symbol in FROM_THE_LINKER or engine.inputs.is_in_runtime(symbol):
        return False
    # In an archive it would pull in other members.
    return engine.job.is_archive or (bool(instance_of(symbol)) and not engine.inputs.definers(symbol))


def is_claimed(engine: Engine, symbol: str) -> bool:
    """Whether it makes a difference if a library's definition is taken."""
    inputs = engine.inputs
    definers = [each for each in inputs.definers(symbol) if each.member or each.kind is Kind.SHARED]
    return any(symbol in each.strong or (each.member and inputs.brings_start_up_code(each)) for each in definers)


@dataclass(frozen=True)
class Hoisted:
    beside: list[Unit]
    as_written: dict[Source, str]
    """The sources that must keep their own instances, each with the reason."""
    unasked: dict[Lines, list[str]]


class Supplier:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._lines = {source: lines for source in engine.job.sources if (lines := lines_of(source))}
        self._as_written: dict[Source, str] = {}
        self._asked_lines: set[str] = set()
        self._asks: dict[Source, dict[str, Missing]] = {}
        declarations = {lines: Declarations(lines) for lines in self._lines.values()}
        known: dict[tuple[Lines, str], Missing | None] = {}
        for source, lines in self._lines.items():
            own = engine.inputs.objects.get(source)
            self._asks[source] = {}
            for symbol in sorted(own.undefined) if own else ():
                if (lines, symbol) not in known:
                    known[lines, symbol] = self._missing(symbol, declarations[lines])
                if missing := known[lines, symbol]:
                    self._asks[source][symbol] = missing
                    if is_claimed(engine, symbol):
                        self._as_written[source] = f"a library defines {shown(symbol)} too"

    def _missing(self, symbol: str, declarations: Declarations) -> Missing | None:
        instance, inputs = instance_of(symbol), self._engine.inputs
        line = declarations.line_of(instance) if instance else None
        if instance is None or line is None or inputs.is_in_runtime(symbol):
            return None
        if not line and inputs.definers(symbol) and not is_claimed(self._engine, symbol):
            return None
        self._asked_lines.add(line)
        return Missing(instance, frozenset([symbol]), (), preferred=(Spelling(line),) if line else ())

    def _beside(self, source: Source, wanted: Collection[str]) -> Task[Unit | str]:
        """Or else why it cannot be."""
        engine, attempts = self._engine, dict[str, Attempt]()
        for symbol, missing in self._asks[source].items():
            if symbol in wanted:
                key = key_of(missing.instance)
                symbols = missing.symbols | attempts[key].missing.symbols if key in attempts else missing.symbols
                missing = replace(missing, symbols=symbols, needed_by=(source.object,))
                attempts[key] = Attempt(missing, definitions=(), is_final=True)
        plan = Plan(engine.owners.of(source), tuple(attempts.values()), must_stay_beside=True)
        unit = yield from engine.instantiator.make(plan)
        if unit.plan.failures or not unit.module:
            return f"{unit.plan.failures[0].attempt.missing.name} cannot be made beside {source.path}"
        if reason := engine.instantiator.reason_for_in_place(unit.plan, unit.scan) or "".join(
            map(str, unit.objections[:1])
        ):
            return f"for {source.path}, {reason}"
        for symbol in sorted(unit.module.undefined):
            if is_a_burden(engine, symbol):
                return f"the instances of {source.path} need {shown(symbol)}"
        return unit

    def _started_in(self, plan: Plan, scan: Scan, lines: Sequence[str]) -> Task[str]:
        def compile_them(explicit: Sequence[str]) -> Task[Compiled]:
            options = ["-O0", "-g0", "-w", *SECTIONS]
            return (yield self._engine.objects.compilation(plan, scan, {}, lines=explicit, flags=options))

        outcome = yield from probe.without_failing_lines([f"template {each};" for each in lines], compile_them)
        own = self._engine.instantiator.own_symbols(plan.owner)
        started = contents_of(graph_of(outcome[1].path)).start_up if outcome else []
        return next((each for each in started if each not in own and instance_of(each)), "")

    def _started_by(self, sources: Sequence[Source], lines: Sequence[str]) -> Task[str]:
        """A function that only dead code calls leaves no symbol, yet to instantiate it may add start-up code.

        Each line is tried in the first source that accepts it.
        """
        engine = self._engine
        for source in sources:
            plan = Plan(engine.owners.of(source))
            scan = yield from engine.scanner.scan(plan)
            words = scan.before.words | scan.before.installed_words | KEYWORDS
            known = [line for line in lines if identifiers(line) <= words or source is sources[0]]
            accepted = yield from probe.accepted(engine.copier, plan.owner, scan.layout, known)
            if started := (yield from self._started_in(plan, scan, accepted)):
                return started
            if not (lines := [line for line in lines if line not in accepted]):
                break
        return ""

    def _unasked(self) -> dict[Lines, list[str]]:
        sources: dict[Lines, list[Source]] = defaultdict(list)
        for source, lines in self._lines.items():
            sources[lines].append(source)
        unasked = {lines: [line for line in lines if line not in self._asked_lines] for lines in sources}
        unasked = {lines: left for lines, left in unasked.items() if left}
        tasks = [self._started_by(sources[lines], left) for lines, left in unasked.items()]
        for lines, started in zip(unasked, self._engine.compiler.run(tasks), strict=True):
            if started:
                self._as_written |= dict.fromkeys(sources[lines], f"a line would hold back {shown(started)}")
        return unasked

    def run(self) -> Hoisted:
        """One owner after the other, since each makes much in turn that other sources ask for."""
        unasked, beside, made = self._unasked(), list[Unit](), set[str]()
        while True:
            left = {s: asks.keys() - made for s, asks in self._asks.items() if s not in self._as_written}
            owner = max(left, key=lambda source: len(left[source]), default=None)
            if not owner or not left[owner]:
                return Hoisted(beside, self._as_written, unasked)
            self._engine.compiler.step = count(len(left[owner]), "hoisted instance")
            [outcome] = self._engine.compiler.run([self._beside(owner, left[owner])])
            if isinstance(outcome, str):
                self._as_written |= {source: outcome for source in left if left[source] & left[owner]}
            else:
                assert outcome.module
                beside.append(outcome)
                made |= outcome.module.defined


def _as_written(engine: Engine, reasons: Mapping[Source, str]) -> Iterator[Unit]:
    engine.compiler.step = f"{count(len(reasons), 'source')} without hoisting; run `scons inst`"
    instantiator = replace(engine.instantiator, warn=lambda text: None)
    plans = [Plan(engine.owners.of(source), reason=reason) for source, reason in reasons.items()]
    scans = engine.compiler.run([instantiator.scanner.scan(plan) for plan in plans])
    compilations = [engine.objects.compilation(plan, scan, {}) for plan, scan in zip(plans, scans, strict=True)]
    for plan, scan, compiled in zip(plans, scans, engine.compiler.compile(compilations), strict=True):
        if compiled.status:
            output = diagnostics.for_user(compiled.output, compiled.source)
            raise InstError(f"inst: {plan.owner.name} does not compile with its hoisted instances:\n{output}")
        [module] = engine.reads.modules(compiled.path, noted=False)
        yield Unit(plan, scan, {}, compiled, compiled.path, module)


def with_hoisted(job: LinkJob, system: BuildSystem, reads: Reads) -> LinkJob:
    """The same link, once it has all that its listed sources left out."""
    engine = engine_for(job, system, reads)
    hoisted = Supplier(engine).run()
    units = [*hoisted.beside, *_as_written(engine, hoisted.as_written)]
    explain.units(job.name, units)
    inputs = LinkOrder(engine.job, engine.inputs, engine.compiler, system, reads).link(units).inputs
    if job.is_archive:
        # A linker pulls in the first member that has a symbol, and these bring nothing else.
        inputs = list(dict.fromkeys([*(unit.object for unit in hoisted.beside), *inputs]))
    generated = [unit.compiled.source for unit in units if unit.compiled]
    tidy_folder(engine.job.folder, [*generated, *set(inputs).difference(job.inputs)], engine.compiler.used)
    sources = []
    for source in job.sources:
        if source in hoisted.as_written:
            source = replace(source, object=in_place_path(engine.job.folder, source.object), extern_templates={})
        sources.append(source)
    return replace(job, inputs=inputs, sources=sources, spare_folder="")
