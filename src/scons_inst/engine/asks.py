"""From the symbols that are undefined to the plans of those who ask for them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from scons_inst.binary.module import Module
from scons_inst.engine import owners as choice
from scons_inst.engine.inferred import HeaderFinder
from scons_inst.engine.job import LinkJob
from scons_inst.engine.link_inputs import LinkInputs, Loaded
from scons_inst.engine.owners import Owners
from scons_inst.engine.records import Missing, Owner, Unit
from scons_inst.engine.rescued import RescuedInstances
from scons_inst.errors import InstError
from scons_inst.names.instance import LONGEST_NAME, Instance, NameTooLarge, template_instance
from scons_inst.toolchain.growth import EndlessGrowth

_MOST_CALLERS = 50


def key_of(instance: Instance) -> str:
    """Constructor variants and thunks have one key. Overloads that differ only in their template heads have two."""
    return f"{instance.form.name} {instance.signature} {instance.overload}"


@dataclass(frozen=True)
class Ask:
    owner: Owner
    missing: Missing
    is_owned: bool


def likely_caller(unit: Unit, callee: tuple[str, ...], words: frozenset[str] = frozenset()) -> Missing | None:
    """The unit's instance whose definition names the callee, and has most template arguments in common with it."""
    every = [attempt.missing for attempt in unit.plan.attempts]
    declarations = unit.scan.after.declarations
    for name in reversed(callee):
        callers = [m for m in every if any(name in d.body_words for _, d in declarations(m.instance.path[-1]))]
        if callers:
            every = callers
            break
    return max(every[:_MOST_CALLERS], key=lambda each: len(each.instance.argument_words & words), default=None)


def _is_thread_local(instance: Instance, asker: Module) -> bool:
    """Each user must make such a variable. It calls the initialiser by a weak reference, which may stay null."""
    return instance.symbol in asker.names.thread_local


class Asks:
    def __init__(
        self, job: LinkJob, inputs: LinkInputs, owners: Owners, headers: HeaderFinder, rescued: RescuedInstances
    ) -> None:
        self._rescued = rescued
        self._job = job
        self._inputs = inputs
        self._owners = owners
        self._headers = headers
        self._owned: set[tuple[str, Owner]] = set()
        """A symbol is asked of each asker once."""
        self._asked_of_libraries: set[tuple[str, Owner]] = set()

    def _instances(self, undefined: Collection[str], units: Collection[Unit]) -> Iterator[Instance]:
        for symbol in sorted(undefined):
            try:
                instance = template_instance(symbol)
            except NameTooLarge:
                limit = f"a name of {LONGEST_NAME:,} characters or 500 levels"
                for unit in units:
                    if unit.module and symbol in unit.module.undefined and unit.plan.attempts:
                        chain = [each.instance.signature for each in reversed(unit.plan.attempts[-1].missing.chain)]
                        raise EndlessGrowth(self._job.name, chain, limit) from None
                raise InstError(f"inst: {self._job.name} needs an instance past {limit}: {symbol[:200]}") from None
            # A strong definition in an archive that comes too early is an ordinary fault of link order.
            if instance and not self._inputs.is_strong(symbol):
                yield instance

    def _referrers(
        self, undefined: frozenset[str], loaded: Loaded, units: Collection[Unit]
    ) -> dict[str, list[Module | Unit]]:
        """In the order of the link. An object that is replaced asks no more."""
        replaced = {unit.owner.source for unit in units if unit.object and unit.plan.is_in_place}
        found: dict[str, list[Module | Unit]] = defaultdict(list)
        users = [module for module in self._inputs.modules if module in loaded]
        for module in users:
            if not replaced or self._inputs.source(module) not in replaced:
                for symbol in module.undefined & undefined:
                    found[symbol].append(module)
        for unit in units:
            for symbol in unit.module.undefined & undefined if unit.module else ():
                found[symbol].append(unit)
        # The linker has the last word on which members it takes.
        unexplained = undefined - found.keys()
        for module in self._inputs.modules if unexplained else ():
            for symbol in module.undefined & unexplained:
                found[symbol].append(module)
        return found

    def _ask(self, instance: Instance, symbols: frozenset[str], asker: Module | Unit, loaded: Loaded) -> Ask:
        if isinstance(asker, Unit):
            own = self._inputs.objects.get(asker.owner.source) if asker.owner.source else None
            is_direct = own and not own.undefined.isdisjoint(symbols)
            parent = None if is_direct else likely_caller(asker, instance.path, instance.argument_words)
            labels = parent.needed_by if parent else self._inputs.labels(own, loaded) if own else (asker.owner.name,)
            must_own = bool(asker.module and _is_thread_local(instance, asker.module))
            return Ask(asker.owner, Missing(instance, symbols, labels, parent), must_own)
        missing = Missing(instance, symbols, self._inputs.labels(asker, loaded))
        if source := self._inputs.source(asker, instance.symbol):
            return Ask(self._owners.of(source), missing, _is_thread_local(instance, asker))
        if self._job.before_inferring:
            self._job.before_inferring(asker.label)
        template = instance.template.rpartition("::")[2]
        return Ask(self._headers.owner_for(instance.signature, template, self._job.read_command()), missing, False)

    def _rank(self, asker: Module | Unit) -> int:
        """Best is a source that can be compiled in place, then any other source."""
        if isinstance(asker, Unit):
            return 0 if asker.owner.source else 2
        if self._inputs.source(asker) in self._inputs.objects:
            return 0
        return 1 if self._inputs.path(asker) in self._job.library_sources else 2

    def new(self, undefined: Collection[str], loaded: Loaded, units: Collection[Unit]) -> list[Ask]:
        """One for each instance and each source that asks for it. One of those is the owner."""
        by_key: dict[str, list[Instance]] = defaultdict(list)
        for instance in self._instances(undefined, units):
            by_key[key_of(instance)].append(instance)
        wanted = frozenset(instance.symbol for same in by_key.values() for instance in same)
        referrers = self._referrers(wanted, loaded, units)
        asks: dict[str, dict[Owner, Ask]] = {}
        for key, same in by_key.items():
            symbols = frozenset(instance.symbol for instance in same)
            askers = list(dict.fromkeys(asker for instance in same for asker in referrers[instance.symbol]))
            best = min(map(self._rank, askers), default=0)
            found = [self._ask(same[0], symbols, each, loaded) for each in askers if self._rank(each) == best]
            asks[key] = {
                ask.owner: ask
                for ask in reversed(found)
                if any((each, ask.owner) not in self._owned for each in symbols)
            }
        return self._with_owners(asks)

    def left_to_others(self, unit: Unit, generated: frozenset[str], loaded: Loaded) -> list[Ask]:
        """What the unit's source or its instances use, and other units have made."""
        attempts = [each for each in unit.plan.attempts if not (each.is_owned or unit.plan.is_in_place)]
        asks = [Ask(unit.owner, each.missing, False) for each in attempts]
        symbols = unit.module.undefined & generated if unit.module else ()
        for instance in self._instances([each for each in symbols if not self._inputs.is_defined(each)], [unit]):
            asks.append(self._ask(instance, frozenset([instance.symbol]), unit, loaded))
        return [ask for ask in asks if any((each, ask.owner) not in self._owned for each in ask.missing.symbols)]

    def unnoticed(self, users: Collection[Module], generated: frozenset[str], loaded: Loaded) -> list[Ask]:
        """For instances that the link never lacked, since the tool had made them already.

        They may be in a rescued source or a shared library. And an archive member may be pulled in only after its
        instances were `generated`.
        """
        made = frozenset(each for each in generated if not self._inputs.definers(each))
        asks = []
        for user in (each for each in users if self._inputs.source(each) in self._inputs.objects):
            symbols = (user.undefined & made) | self._rescued.among(user.undefined)
            for instance in self._instances(symbols | (user.undefined & self._inputs.shared_instances), ()):
                asks.append(self._ask(instance, frozenset([instance.symbol]), user, loaded))
        return asks

    def for_shared_instances(self, unit: Unit, loaded: Loaded) -> list[Ask]:
        """Those that its own instances need in turn, and that a shared library or a rescued source has."""
        known = {symbol for each in unit.plan.attempts for symbol in each.missing.symbols}
        lacked = unit.module.undefined - known if unit.module else frozenset()
        symbols = (lacked & self._inputs.shared_instances) | self._rescued.among(lacked)
        symbols = frozenset(each for each in symbols if (each, unit.owner) not in self._asked_of_libraries)
        self._asked_of_libraries.update((each, unit.owner) for each in symbols)
        return [self._ask(each, frozenset([each.symbol]), unit, loaded) for each in self._instances(symbols, [unit])]

    def owned(self, asks: Collection[Ask]) -> list[Ask]:
        self._owned.update((symbol, ask.owner) for ask in asks for symbol in ask.missing.symbols)
        return [replace(ask, is_owned=True) for ask in asks]

    def _with_owners(self, asks: Mapping[str, Mapping[Owner, Ask]]) -> list[Ask]:
        chosen = choice.choose({key: list(reversed(list(of_key))) for key, of_key in asks.items()})
        result = []
        for key, of_key in asks.items():
            for owner, ask in reversed(list(of_key.items())):
                # What no other file can name may be another type in each source.
                is_owned = owner is chosen[key] or not ask.missing.instance.is_nameable or ask.is_owned
                result += self.owned([ask]) if is_owned else [ask]
        return result
