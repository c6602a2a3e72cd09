"""The engine's one entry point: generate what a link lacks, then what that lacks in turn, until nothing is left."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scons_inst.binary.module import Module
from scons_inst.cache.compiles import Compiler, Task
from scons_inst.cache.reads import Reads
from scons_inst.engine import branches, edited, explain, in_turn, messages, plain_inline, rescued, silent_uses
from scons_inst.engine.asks import Ask, Asks, key_of
from scons_inst.engine.attempts import Wording
from scons_inst.engine.compare import effect_on_own_code
from scons_inst.engine.copies import Copier
from scons_inst.engine.holders import Holders
from scons_inst.engine.inferred import HeaderFinder
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.job import BuildSystem, LinkJob, Source
from scons_inst.engine.left_to_loader import LeftToTheLoader
from scons_inst.engine.link_inputs import FROM_THE_LINKER, LinkInputs, Loaded
from scons_inst.engine.link_order import Link, LinkOrder
from scons_inst.engine.locate import Locator
from scons_inst.engine.objects import Objects, Purpose
from scons_inst.engine.once import Once
from scons_inst.engine.own_code import OwnCode
from scons_inst.engine.owners import Owners
from scons_inst.engine.records import Attempt, Failure, Fault, Owner, Plan, Scan, Unit, shown
from scons_inst.engine.reserved import ByHand, Reserved
from scons_inst.engine.retries import given_up
from scons_inst.engine.scanner import Scanner
from scons_inst.engine.trial_link import Trial, try_link
from scons_inst.engine.unread_definitions import Suspects
from scons_inst.errors import InstError
from scons_inst.names.instance import instance_of
from scons_inst.toolchain.growth import MOST_ROUNDS, EndlessGrowth

PlanKey = tuple[Owner, object]
"""An owner and, where each file of definitions is compiled by itself, that file."""


@dataclass(frozen=True)
class Options:
    by_hand: ByHand | None = None
    wording: Wording = field(default_factory=Wording)
    is_for_a_list: bool = False
    """The user's objects stay as they are. A unit that cannot do with that keeps its objections."""
    is_file_by_file: bool = False
    """Each file of definitions is compiled by itself, and no switch is turned."""


@dataclass(frozen=True)
class Completion:
    link: Link
    units: list[Unit]
    failures: list[Failure]
    undefined: frozenset[str]
    """What the link still lacks."""


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


class Engine:
    """Serves one link. Features use its parts for compiles of their own."""

    def __init__(
        self, job: LinkJob, trial: Trial, system: BuildSystem, reads: Reads, compiler: Compiler, options: Options
    ) -> None:
        self.job, self.system, self.reads, self.compiler = job, system, reads, compiler
        self._trial, self._options = trial, options
        self.inputs = LinkInputs(job, trial.files, reads)
        self.owners = Owners(reads, compiler)
        self.locator = Locator(reads, job.search, [source.path for source in job.all_sources])
        self.headers = HeaderFinder(reads, compiler, self.locator.companions)
        self.copier = Copier(reads, compiler)
        self.scanner = Scanner(reads, compiler, self.copier)
        self.objects = Objects(reads, compiler, self.copier, Purpose.LIST if options.is_for_a_list else Purpose.LINK)
        self._loaded = self.inputs.load()
        self.instantiator = Instantiator(
            reads=reads,
            inputs=self.inputs,
            locator=self.locator,
            headers=self.headers,
            copier=self.copier,
            scanner=self.scanner,
            objects=self.objects,
            compiler=compiler,
            own_code=OwnCode(reads, compiler, self.scanner, self.objects, self.locator.companions),
            reserved=Reserved(self.inputs, options.by_hand),
            holders=self._holders(),
            wording=options.wording,
            wrapped=frozenset(job.link.wrapped),
            warn=system.warn,
        )
        self._rescued_instances = rescued.RescuedInstances(self.instantiator, self.owners)
        self._asks = Asks(job, self.inputs, self.owners, self.headers, self._rescued_instances)
        self._to_the_loader = LeftToTheLoader(job, system, self.instantiator)
        self._left_undefined = frozenset[str]()
        self._order = LinkOrder(job, self.inputs, compiler, system, reads)
        self._units: dict[PlanKey, Unit] = {}
        self._by_hand: list[Failure] = []
        self._on_their_own: set[Owner] = set()
        self._tried: set[tuple[PlanKey, object]] = set()
        self._first_loaded = self._loaded
        self._examined: set[Module] = set()
        self._once_undefined = frozenset[str]()
        self._rounds = 0

    def _holders(self) -> Holders:
        return Holders(self.job, self.inputs, self._loaded, self.compiler, self.owners, self.scanner)

    @property
    def _in_link_order(self) -> list[Unit]:
        places: dict[Source | None, int] = {source: number for number, source in enumerate(self.inputs.objects)}
        return sorted(self._units.values(), key=lambda unit: places.get(unit.owner.source, len(places)))

    @property
    def _compiled(self) -> list[Unit]:
        return [unit for unit in self._in_link_order if unit.object]

    @property
    def _failures(self) -> list[Failure]:
        return [*self._by_hand, *(failure for unit in self._units.values() for failure in unit.plan.failures)]

    def complete(self, suspects: Suspects, provided: Sequence[Ask] = ()) -> Completion:
        """Raises InstError where it cannot go on. An instance that cannot be made is among the failures."""
        undefined = frozenset(self._trial.undefined)
        if self.job.is_archive:
            undefined = self._undefined_by_tables(frozenset()) if self.job.is_closed else frozenset()
        undefined = self._close(undefined, provided)
        while not self._is_stuck and (changed := self._silent_uses(suspects)):
            self._make(changed, "definitions that no symbol asks for")
            undefined = self._close(self._undefined(undefined))
        before_merging = dict(self._units)
        if not self._is_stuck and not self._options.is_for_a_list:
            undefined = self._keep_once(undefined)
        is_merged = self._units != before_merging
        for unit in self._units.values():
            self._note_text(unit, is_merged=is_merged)
        self.compiler.shown.update(unit.compiled.source for unit in self._compiled if unit.compiled)
        explain.units(self.job.name, self._units.values())
        link = Link(list(self.job.inputs), {}) if self._is_stuck else self._order.link(self._compiled)
        return Completion(link, list(self._units.values()), self._failures, undefined)

    def _note_text(self, unit: Unit, *, is_merged: bool) -> None:
        source = unit.owner.source
        if source and unit.object and unit.plan.is_in_place:
            own = self.inputs.objects[source]
            edited.remember_in_place(unit, own, self.reads, self.compiler, is_merged=is_merged)
        elif source and unit.plan.failures:
            self.reads.digest(source.path)

    def conclude(self, completion: Completion, failures: Collection[Failure]) -> None:
        """Raise InstError for these failures, unless the user's own link passes, as that of a shared library may."""
        complaints = messages.complaints(self.job, completion.units, failures, completion.undefined, self.instantiator)
        if not complaints:
            return
        is_promised = self.job.is_closed or any(each.attempt.missing.is_provided for each in failures)
        link = completion.link
        if (
            self._is_stuck
            or is_promised
            or try_link(self.job, link.inputs, self.system, link.archives, is_lenient=False).status
        ):
            raise InstError(complaints)
        self.system.warn(f"{complaints}\ninst: {self.job.name} leaves that to the program that loads it")

    @property
    def _is_stuck(self) -> bool:
        return any(each.is_fatal for each in self._failures)

    def _close(self, undefined: frozenset[str], first: Sequence[Ask] = ()) -> frozenset[str]:
        """Run rounds until nobody is left to ask."""
        while not self._is_stuck:
            asks, plans = self._next_round(undefined, first)
            if not plans:
                break
            self._rounds += 1
            if self._rounds > MOST_ROUNDS:
                longest = max((ask.missing for ask in asks), key=lambda each: len(each.instance.symbol))
                chain = [each.instance.signature for each in reversed(longest.chain)]
                raise EndlessGrowth(self.job.name, chain, f"{MOST_ROUNDS} rounds")
            instances = len({ask.missing.instance.signature for ask in asks})
            step = count(instances, "instance" if self._rounds == 1 else "more instance")
            self._make(plans, step if asks else f"{count(len(plans), 'source')} in place")
            while corrected := self._corrected_askers():
                self._make(corrected, "other definitions")
            first = ()
            if not self._is_stuck:
                undefined = self._undefined(undefined)
        return undefined

    def _next_round(self, undefined: frozenset[str], first: Sequence[Ask]) -> tuple[list[Ask], dict[PlanKey, Plan]]:
        """The asks, and all the plans to make."""
        # These go alone, since they change which members the link takes, and so who else asks.
        if misplaced := self._new_asks(self._rescued_instances.in_needless_members(self._linked)):
            return [*first, *misplaced], self._with_asks([*first, *misplaced])
        asks, unseen = [*first, *self._new_asks(undefined)], self._rescued()
        if asks or unseen or self._options.is_file_by_file:
            return asks, unseen | self._with_asks(asks)
        if with_inline_functions := self._with_inline_functions(undefined):
            return [], with_inline_functions
        if with_their_bodies := self._with_their_bodies(undefined):
            return [], with_their_bodies
        asks, in_place = self._after_the_last_ask()
        return asks, self._with_asks(asks) | in_place

    def _new_asks(self, undefined: frozenset[str]) -> list[Ask]:
        failed = {symbol for each in self._failures for symbol in each.attempt.missing.symbols}
        asks = self._asks.new(undefined - failed - self._left_undefined, self._loaded, self._compiled)
        self._left_undefined |= self._to_the_loader.among(asks, {unit.owner: unit.scan for unit in self._compiled})
        return [ask for ask in asks if self._left_undefined.isdisjoint(ask.missing.symbols)]

    def _with_inline_functions(self, undefined: frozenset[str]) -> dict[PlanKey, Plan]:
        plain, only = {symbol for symbol in undefined | self._once_undefined if not instance_of(symbol)}, None
        if self.job.link.may_leave_undefined:
            # What it lacks may be meant for the loader, unless it is in the very files that it uses.
            only = {each.path for unit in self._compiled for each in unit.plan.definitions}
            plain = plain_inline.may_be_in(only if plain else (), plain, self.reads)
        tasks: dict[PlanKey, Task[Plan | None]] = {}
        for source, own in self.inputs.objects.items() if plain and not self._options.is_for_a_list else ():
            key = (self.owners.of(source), None)
            unit = self._units.get(key)
            lacked = plain & own.undefined.union(unit.module.undefined if unit and unit.module else ())
            if lacked and own in self._loaded:
                tasks[key] = plain_inline.with_inline_functions(self.instantiator, self._plan(key), lacked, only)
        return self._untried(tasks)

    def _with_their_bodies(self, undefined: frozenset[str]) -> dict[PlanKey, Plan]:
        """In place, where a cut body may supply what nothing else does, as by instantiating a class with a friend."""
        plans = {}
        for key, unit in () if self.job.link.may_leave_undefined else self._units.items():
            if unit.module and not (unit.plan.keeps_bodies or unit.plan.must_stay_beside):
                plain = sorted(symbol for symbol in undefined & unit.module.undefined if not instance_of(symbol))
                if plain:
                    plans[key] = self.instantiator.in_place_instead(unit, f"nothing else defines {shown(plain[0])}")
        return plans

    def _untried(self, tasks: Mapping[PlanKey, Task[Plan | None]]) -> dict[PlanKey, Plan]:
        """The plans with further files. One that did not compile has lost them again, and is not made twice."""
        plans = zip(tasks, self.compiler.run(list(tasks.values())), strict=True)
        new = {key: plan for key, plan in plans if plan and (key, plan.extra) not in self._tried}
        self._tried.update((key, plan.extra) for key, plan in new.items())
        return new

    def _after_the_last_ask(self) -> tuple[list[Ask], dict[PlanKey, Plan]]:
        """The asks of the sources that cannot leave their instances to others, and the plans to go in place."""
        units = [unit for unit in self._in_link_order if unit.owner.source]
        generated = frozenset[str]().union(*(unit.module.defined for unit in self._compiled if unit.module))
        asks = [ask for unit in units for ask in self._asks.for_shared_instances(unit, self._loaded)]
        if asks := asks + self._unnoticed(generated):
            return asks, {}
        left = {unit: self._asks.left_to_others(unit, generated, self._loaded) for unit in units}
        relying = [unit for unit in units if left[unit] and unit.owner not in self._on_their_own]
        scans = in_turn.with_all_they_may_need(self.instantiator, units, relying, self.job.shared)
        shared = self.inputs.shared_instances
        served_early = {unit for unit in relying if all(ask.missing.symbols <= shared for ask in left[unit])}
        self._on_their_own |= in_turn.on_their_own(self.instantiator, units, scans, served_early)
        for unit in relying:
            if unit.owner.command.hides_symbols and any(ask.missing.symbols <= shared for ask in left[unit]):
                # With its definitions included, it would not use a library's copy.
                self._on_their_own.add(unit.owner)
        plans: dict[PlanKey, Plan] = {}
        if not any(left[unit] for unit in units if unit.owner in self._on_their_own):
            for unit, effect in self._effects_on_own_code(units, scans).items():
                if not unit.plan.must_stay_beside:
                    plans[unit.owner, None] = self.instantiator.in_place_instead(unit, effect)
                elif left[unit] and not unit.object:
                    self._on_their_own.add(unit.owner)
                elif not self._options.is_for_a_list:
                    self._refuse_if_changed(unit)
        asks = [ask for unit in units if unit.owner in self._on_their_own for ask in left[unit]]
        return self._asks.owned(asks), plans

    def _unnoticed(self, generated: frozenset[str]) -> list[Ask]:
        users = [module for module in self._loaded if module not in self._examined]
        self._examined.update(users)
        first = [module for module in users if module in self._first_loaded]
        later = [module for module in users if module not in self._first_loaded]
        # Those that were in the link from the start have asked for all that was generated.
        return [
            *self._asks.unnoticed(first, frozenset(), self._loaded),
            *self._asks.unnoticed(later, generated, self._loaded),
        ]

    def _effects_on_own_code(self, units: Sequence[Unit], scans: Mapping[Unit, Scan | None]) -> dict[Unit, str]:
        """For those whose own object will not do. One that makes no instance may need all that is in its scan."""
        tasks = {}
        for unit in units:
            is_as_written = bool(unit.owner.source and not unit.owner.source.rescued_with) and not unit.plan.is_in_place
            # A list's owners are checked when it is proved.
            if is_as_written and not (self._options.is_for_a_list and unit.object):
                scan = unit.scan if unit.object else scans.get(unit) or unit.scan
                tasks[unit] = self.instantiator.check_own_code(unit, scan)
        effects = zip(tasks, self.compiler.run(list(tasks.values())), strict=True)
        return {unit: effect for unit, effect in effects if effect}

    def _refuse_if_changed(self, unit: Unit) -> None:
        """Its object cannot be replaced. The assembly has the last word, since that shows only changes of meaning."""
        [bare] = self.compiler.run([self.scanner.as_compiled(unit.owner)])
        [effect] = self.compiler.run([effect_on_own_code(self.objects, bare, (unit.plan, unit.scan))])
        if effect and unit.plan.attempts:
            self._units[unit.owner, None] = self._refused(unit, f"the definitions change {shown(effect)} in it")

    def _refused(self, unit: Unit, reason: str) -> Unit:
        source = unit.owner.source
        assert source
        detail = f"{source.path} is compiled into {self.inputs.library_of(source)}, and {reason}"
        failure = Failure((unit.plan.owned or unit.plan.attempts)[0], unit.owner, Fault.UNSURE, detail)
        return Unit(replace(unit.plan, failures=(*unit.plan.failures, failure)), unit.scan)

    def _plan(self, key: PlanKey) -> Plan:
        if key in self._units:
            return self._units[key].plan
        owner, options = key[0], self._options
        can_replace = owner.source in self.inputs.objects and not options.is_for_a_list
        is_rescued = bool(owner.source and owner.source.rescued_with)
        plan = self.compiler.run([self.scanner.as_compiled(owner)])[0][0] if is_rescued else Plan(owner)
        return replace(plan, must_stay_beside=not can_replace, uses_switches=is_rescued or not options.is_file_by_file)

    def _key(self, ask: Ask) -> PlanKey:
        if not self._options.is_file_by_file:
            return ask.owner, None
        scans = [unit.scan for (owner, _), unit in self._units.items() if owner is ask.owner]
        scans = scans or [self.scanner.bare(ask.owner)]
        contexts = [self.instantiator.context(ask.owner, scan) for scan in scans]
        context = next((each for each in contexts if self.locator.headers(ask.missing.instance, each)), contexts[0])
        return ask.owner, self.locator.next_candidates(ask.missing.instance, context, ())

    def _with_asks(self, asks: Sequence[Ask]) -> dict[PlanKey, Plan]:
        by_key: dict[PlanKey, list[Ask]] = defaultdict(list)
        for ask in asks:
            place = self._options.by_hand(ask.missing.instance) if self._options.by_hand else None
            if not place:
                by_key[self._key(ask)].append(ask)
            elif ask.is_owned:
                self._by_hand.append(Failure(Attempt(ask.missing), ask.owner, Fault.BY_HAND, place))
        plans = {}
        for key, own in by_key.items():
            plan = self._plan(key)
            attempts = {key_of(each.instance): each for each in plan.attempts}
            for ask in own:
                old = attempts.get(key_of(ask.missing.instance))
                if old:
                    missing = replace(old.missing, symbols=old.missing.symbols | ask.missing.symbols)
                    old = replace(old, missing=missing, is_owned=old.is_owned or ask.is_owned) if ask.is_owned else old
                attempts[key_of(ask.missing.instance)] = old or Attempt(ask.missing, ask.is_owned)
            plans[key] = replace(plan, attempts=tuple(attempts.values()))
        return plans

    def _rescued(self) -> dict[PlanKey, Plan]:
        """A source that was compiled with definitions may have inlined what the user specializes elsewhere."""
        plans: dict[PlanKey, Plan] = {}
        for source, module in self.inputs.objects.items():
            if source.rescued_with and module in self._loaded and not self._options.is_for_a_list:
                key = (self.owners.of(source), None)
                if key not in self._units:
                    rescued.refuse_other_definitions(self.instantiator, self.job, key[0])
                    plans[key] = self._plan(key)
        return plans

    def _make_one(self, key: PlanKey, plan: Plan) -> Task[Unit]:
        earlier = [unit.scan for each, unit in self._units.items() if each == key or (key[1] and each[0] is key[0])]
        unit = yield from self.instantiator.make(plan, earlier[-1] if earlier else None)
        if plan.owner.source and unit.objections and not self._options.is_for_a_list:
            return self._refused(unit, str(unit.objections[0]))
        if reason := branches.against_inserting(unit, self.reads, self.copier.includes(plan.owner)):
            return Unit(given_up(unit.plan, unit.plan.attempts[:1], Fault.NO_SWITCH, reason), unit.scan)
        return unit

    def _make(self, plans: Mapping[PlanKey, Plan], step: str) -> None:
        self.compiler.step = step
        units = self.compiler.run([self._make_one(key, plan) for key, plan in plans.items()])
        self._units.update(zip(plans, units, strict=True))

    def _corrected_askers(self) -> dict[PlanKey, Plan]:
        """An asker that owns nothing compiles nothing, so it must learn from the owner that a file is the wrong one."""
        attempts = [each for unit in self._units.values() for each in unit.plan.owned]
        attempts += [each.attempt for each in self._failures]
        rejected = {key_of(each.instance): each.tried for each in attempts if each.tried}
        plans = {}
        for key, unit in self._units.items() if rejected else ():
            corrected = []
            for each in unit.plan.attempts:
                tried = rejected.get(key_of(each.instance), ())
                is_wrong = not each.is_owned and each.files and set(each.files) <= set(tried) - set(each.tried)
                corrected.append(replace(each, definitions=None, tried=tried) if is_wrong else each)
            if any(each.definitions is None for each in corrected):
                plans[key] = replace(unit.plan, attempts=tuple(corrected))
        return plans

    def _silent_uses(self, given: Suspects) -> dict[PlanKey, Plan]:
        suspects = given.knowing((d.header, d.path) for unit in self._compiled for d in unit.plan.definitions)
        suspected = dict.fromkeys(suspects.of_sources)
        for unit in self._units.values():
            if unit.owner.source and suspects.among(unit.scan.after.headers, unit.owner.source):
                suspected[unit.owner.source] = None
        sources = [source for source in suspected if self.inputs.objects.get(source) in self._loaded]
        keys: list[PlanKey] = [(self.owners.of(source), None) for source in sources]
        instantiator = replace(self.instantiator, holders=self._holders())
        tasks = {}
        for key in keys:
            own = [each for (owner, _), unit in self._units.items() if owner is key[0] for each in unit.plan.attempts]
            plan = replace(self._plan(key), attempts=tuple(own))
            made = None if self._options.is_file_by_file else self._units.get(key)
            tasks[key] = silent_uses.with_silent_uses(instantiator, plan, made, suspects)
        return self._untried(tasks)

    def _keep_once(self, undefined: frozenset[str]) -> frozenset[str]:
        once = Once(self.instantiator, self._holders(), self.owners, self.job.name)
        given = {unit.owner: unit for unit in self._in_link_order}
        self.compiler.step = "definitions that exist once"
        [units] = self.compiler.run([once.keep(given)])
        if units == given:
            return undefined
        self._units = {(owner, None): unit for owner, unit in units.items()}
        self._order = replace(self._order, dropped=once.dropped)
        return self._undefined(undefined, needs_a_link=True)

    @property
    def _replacements(self) -> dict[Module, Module]:
        """For the user's objects whose sources are in place."""
        found = {}
        for unit in self._compiled:
            if unit.module and unit.plan.is_in_place and unit.owner.source:
                found[self.inputs.objects[unit.owner.source]] = unit.module
        return found

    def _load(self, given: Collection[str] = ()) -> Loaded:
        replacements = self._replacements
        made = [unit.module for unit in self._compiled if unit.module]
        in_place = set(replacements.values())
        return self.inputs.load([module for module in made if module not in in_place], replacements, given)

    def _linked(self, given: Collection[str]) -> list[Module]:
        """What the link would take if these symbols were defined."""
        replacements = self._replacements
        return [replacements.get(module, module) for module in self._load(given)]

    def _undefined_by_tables(self, known: frozenset[str]) -> frozenset[str]:
        """`known` are undefined whatever the tables say, unless they have been generated."""
        made = [unit.module for unit in self._compiled if unit.module]
        replaced = {unit.owner.source for unit in self._compiled if unit.plan.is_in_place}
        users = list(made)
        if self.job.is_archive and self.job.is_closed:
            loaded = [module for module in self.inputs.modules if module in self._loaded]
            users += [m for m in loaded if not self.inputs.is_system(m) and self.inputs.source(m) not in replaced]
        wanted = frozenset[str]().union(*(module.undefined for module in users))
        left = (wanted | known).difference(FROM_THE_LINKER, *(module.defined for module in made))
        return frozenset(symbol for symbol in left if symbol in known or not self.inputs.is_defined(symbol))

    def _has_lost_symbols(self, unit: Unit) -> bool:
        """Whether it takes the place of an object, and lacks something that other objects may have had from that."""
        if not (unit.plan.is_in_place and unit.owner.source and unit.module):
            return False
        return unit.module.is_lto or not self.inputs.objects[unit.owner.source].defined <= unit.module.defined

    def _undefined(self, before: frozenset[str], *, needs_a_link: bool = False) -> frozenset[str]:
        """Symbol tables are enough to show that nothing is left, unless the link has come to take other things."""
        earlier, self._loaded = self._loaded, self._load()
        if self.job.is_archive:
            return self._undefined_by_tables(frozenset())
        # An owner that has gone in place since may have inlined what it used to make for others.
        self._once_undefined |= before
        left = self._undefined_by_tables(self._once_undefined)
        has_pulled = any(m.member and m not in earlier and not self.inputs.is_system(m) for m in self._loaded)
        if not (needs_a_link or left or has_pulled or any(map(self._has_lost_symbols, self._compiled))):
            return left
        link = self._order.link(self._compiled)
        return frozenset(try_link(self.job, link.inputs, self.system, link.archives).undefined)
