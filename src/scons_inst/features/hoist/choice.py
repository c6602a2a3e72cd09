"""From the objects of an ordinary build to the sections of a list. The cost model proposes; the engine tries it."""

import functools
import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scons_inst.binary.graph import graph_of
from scons_inst.cache.compiles import Task
from scons_inst.engine import probe
from scons_inst.engine.job import Source
from scons_inst.engine.main import Engine
from scons_inst.engine.records import Layout
from scons_inst.features.hoist import cost, flags, preamble, supply
from scons_inst.features.hoist.census import Census, calls_of
from scons_inst.features.hoist.externs import HoistedCompile
from scons_inst.features.hoist.listing import Section
from scons_inst.features.hoist.selection import SMALLEST_OPTIMISED, Selection, Selector
from scons_inst.features.plain import PlainSpellings
from scons_inst.names.instance import Instance, instance_of
from scons_inst.names.spelling import HELPERS, spellings

_MOST_ROUNDS = 12
_LEAST_GAIN = 0.03
"""Of the sources' compile time. Below it, the error of the estimate decides."""
_NOT_FOR_A_LIST = re.compile(rf"{HELPERS}|[;{{}}#$]")


@dataclass
class Choice:
    sections: list[Section] = field(default_factory=list)
    gain: float = 0
    total: float = 0
    """The seconds that the ordinary compiles take."""
    reasons: list[str] = field(default_factory=list)
    """Why some sources get no section."""


def _instance(symbol: str) -> Instance:
    instance = instance_of(symbol)
    assert instance
    return instance


class _Chooser:
    """For the sources of one link that have one compile command."""

    def __init__(self, engine: Engine, sources: Sequence[Source]) -> None:
        self._engine, self._sources, self._command = engine, sources, sources[0].command
        self._is_clang = engine.compiler.toolchain(self._command).is_clang
        self._census = Census(functools.cache(functools.partial(supply.is_a_burden, engine)))
        for source in sources:
            self._census.add(source, graph_of(engine.system.real(source.object) or source.object))
        self._likenesses = {s: preamble.likeness(s.path, engine.owners.of(s).text.text) for s in sources}
        samples = {likeness: source for source, likeness in self._likenesses.items()}
        scans = engine.compiler.run([engine.scanner.own(engine.owners.of(source)) for source in samples.values()])
        self._characters = {likeness: scan.characters for likeness, scan in zip(samples, scans, strict=True)}
        characters = {source: self._characters[likeness] for source, likeness in self._likenesses.items()}
        self._selector = Selector(self._census, characters, is_optimised=self._command.is_optimised)
        self._declarations: dict[str, str] = {}
        self._excluded = {name for name in self._selector.worthy if supply.is_claimed(engine, name)}
        self._excluded.update(filter(engine.inputs.is_in_runtime, self._selector.worthy))
        self._objection = ""
        self.seconds = sum(map(cost.of_reading, characters.values()))
        for holding in self._census.holdings.values():
            self.seconds += self._selector.rates.of_code([size for size in holding.sizes.values() if size])

    def _spell(self, source: Source, symbols: Collection[str]) -> Task[None]:
        """A function that cannot be declared, such as an implicit destructor, makes way for those that it calls."""
        engine, owner = self._engine, self._engine.owners.of(source)
        instances = [_instance(each) for each in sorted(symbols) if each not in self._declarations]
        options = {i: [s for s in spellings(i, is_clang=self._is_clang) if s.is_explicit] for i in instances}
        worked = yield from probe.first_accepted(engine.copier, owner, Layout(), options)
        plain = PlainSpellings(may_name_internals=True)
        yield from plain.learn(engine, replace(owner, text=owner.text.skeleton), [(s, i) for i, s in worked.items()])
        options = {
            instance: [each for each in plain.choices(spelling) if not _NOT_FOR_A_LIST.search(each.declaration)]
            for instance, spelling in worked.items()
        }
        found = yield from probe.first_accepted(engine.copier, owner, Layout(), options)
        for instance in instances:
            line = found[instance].declaration if instance in found else ""
            if line and supply.Declarations((line,)).line_of(instance):
                self._declarations[instance.symbol] = line
            else:
                self._excluded.add(instance.symbol)

    def _lines(self, symbols: Collection[str]) -> list[str]:
        """In the order of their names, which keeps a class's members together."""
        in_order = sorted(symbols, key=lambda symbol: _instance(symbol).signature)
        return list(dict.fromkeys(self._declarations[symbol] for symbol in in_order))

    def _sections(self, selection: Selection) -> list[Section]:
        """Each line is for all the sources that can declare it, which makes for few sections."""
        engine, lines = self._engine, self._lines(selection.roots)
        tasks = [probe.accepted(engine.copier, engine.owners.of(source), Layout(), lines) for source in selection.asked]
        sources_of = defaultdict(list)
        for source, accepted in zip(selection.asked, engine.compiler.run(tasks), strict=True):
            for line in accepted:
                sources_of[line].append(engine.locator.companions.origin(source.path))
        groups = defaultdict(list)
        for line in filter(sources_of.__contains__, lines):
            groups[tuple(sorted(sources_of[line]))].append(line)
        in_order = sorted(groups, key=lambda sources: (-len(sources), sources))
        return [Section(flags.build_kind(self._command), list(sources), [], groups[sources]) for sources in in_order]

    def _trial_sources(self, selection: Selection, sources: Collection[Source]) -> dict[Source, Source]:
        """Each as the list would have it compiled."""
        engine, trials, jobs = self._engine, {}, []
        for number, source in enumerate(sources):
            lines = self._lines(selection.roots & self._census.holdings[source].sizes.keys())
            folder, real = os.path.join(engine.job.folder, f"trial{number}"), engine.system.real(source.path)
            job = HoistedCompile.in_folder(folder, real or source.path, self._command, is_clang=self._is_clang)
            kind, path = flags.build_kind(self._command), os.path.join(folder, "trial.o")
            trials[source] = replace(source, object=path, extern_templates={kind: lines})
            if os.path.exists(path):
                os.unlink(path)
            engine.reads.run.digests.forget(path)
            if job.is_possible:
                jobs.append(functools.partial(job.run, lines, path))
        engine.system.run(jobs)
        return {source: trial for source, trial in trials.items() if os.path.exists(trial.object)}

    def _lost_to_the_optimiser(self, roots: set[str], trials: Mapping[Source, Source]) -> set[str]:
        """The moved functions that a source would call more often than it does, or that none would call."""
        lost, called = set[str](), set[str]()
        for source, trial in trials.items():
            before, after = graph_of(self._engine.system.real(source.object) or source.object), graph_of(trial.object)
            needs = {name for piece in after.pieces for name in piece.needs}
            callers = {"", *before.defined}
            more = {name for caller, name in calls_of(after) - calls_of(before) if caller in callers}
            lost |= needs & more | needs - before.defined.keys()
            called |= needs
        lost_names, called_names = ({i.signature for i in map(instance_of, each) if i} for each in (lost, called))
        return {root for root in roots if _instance(root).signature not in called_names - lost_names}

    def _unfit(self, selection: Selection) -> Iterator[str]:
        """What a build would not compile beside its owner, or would give another visibility."""
        engine, is_optimised = self._engine, self._command.is_optimised
        trials = self._trial_sources(selection, selection.asked if is_optimised else selection.owned)
        if is_optimised and (lost := self._lost_to_the_optimiser(selection.roots, trials)):
            yield from lost
            return
        others = [path for path in engine.job.inputs if path not in {source.object for source in trials}]
        inputs, folder = [*(trial.object for trial in trials.values()), *others], engine.job.folder
        job = replace(engine.job, inputs=inputs, sources=list(trials.values()), folder=folder)
        hoisted = supply.Supplier(supply.engine_for(job, engine.system, engine.reads)).run()
        for source, owned in selection.owned.items():
            if source not in trials or trials[source] in hoisted.as_written:
                self._objection = hoisted.as_written[trials[source]] if source in trials else self._objection
                yield from self._census.closure(owned)
        for graph in (graph_of(unit.object) for unit in hoisted.beside):
            made = selection.roots & graph.defined.keys()
            yield from (name for name in made if graph.visibility(name) != self._census.visibility[name])

    def _gain_of_preambles(self, sources: Collection[Source]) -> float:
        if not preamble.suits_command(self._command):
            return 0
        counts = Counter(self._likenesses[s] for s in sources if preamble.Preamble.of(self._engine.owners.of(s).text))
        return sum(
            cost.saved_by_precompiling(self._characters[likeness], count)
            for likeness, count in counts.items()
            if count >= preamble.FEWEST_SOURCES and self._characters[likeness] >= preamble.FEWEST_CHARACTERS
        )

    def _why_not(self, selection: Selection) -> str:
        if self._objection:
            return self._objection
        if selection.saved:
            reason = f"moving them would save about {selection.saved:.1f} s and cost {selection.spent:.1f} s"
            return f"{reason}, too little to be sure of" if selection.gain > 0 else reason
        small = f"inlined, under {SMALLEST_OPTIMISED} bytes," if self._command.is_optimised else "too small,"
        return f"those that they repeat are {small} or cannot leave their sources"

    def run(self) -> tuple[list[Section], float] | str:
        """The sections and the seconds that they gain, or why there are none."""
        for _ in range(_MOST_ROUNDS):
            selection = self._selector.best(self._excluded)
            # The instances must pay for themselves; precompiled includes may make up the margin.
            gain = selection.gain + self._gain_of_preambles(selection.asked)
            if selection.gain <= 0 or gain <= _LEAST_GAIN * self.seconds:
                return self._why_not(selection)
            self._engine.compiler.run([self._spell(source, owned) for source, owned in selection.owned.items()])
            if self._excluded.isdisjoint(selection.roots):
                self._excluded.update(self._unfit(selection))
            if self._excluded.isdisjoint(selection.roots):
                return self._sections(selection), gain
        return "no set of them was found that can be compiled beside its sources"


def _some(sources: Sequence[Source]) -> str:
    names = sorted(source.path for source in sources)
    return ", ".join(names) if len(names) < 4 else f"{names[0]} and {len(names) - 1} other sources"


def choose(engines: Sequence[Engine]) -> Choice:
    """An object that is in several links is considered for the largest."""
    choice, seen, alone = Choice(), set[Source](), []
    for engine in sorted(engines, key=lambda each: -len(each.job.sources)):
        by_command = defaultdict(list)
        for source in engine.job.sources:
            if source not in seen and not source.rescued_with and not source.finish:
                by_command[source.command.words].append(source)
        seen.update(engine.job.sources)
        for group in by_command.values():
            if len(group) == 1:
                alone += group
                continue
            outcome: tuple[list[Section], float] | str | None = flags.objection(group[0].command)
            if outcome is None:
                chooser = _Chooser(engine, group)
                choice.total, outcome = choice.total + chooser.seconds, chooser.run()
            if isinstance(outcome, str):
                choice.reasons.append(f"no instances move from {_some(group)}: {outcome}")
            else:
                # Variants of one project, such as static and shared objects, often come to the same section.
                choice.sections += [section for section in outcome[0] if section not in choice.sections]
                choice.gain += outcome[1]
    if alone:
        choice.reasons.append(f"no instances move from {_some(alone)}: no other source of its link has the same flags")
    return choice
