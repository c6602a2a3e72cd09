"""What one link still lacks, and who asks for it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from scons_inst.binary.module import Kind, Module
from scons_inst.engine import outsiders
from scons_inst.engine.builder import Builder
from scons_inst.engine.context import Context
from scons_inst.engine.facts import Facts
from scons_inst.engine.growth import EndlessGrowth
from scons_inst.engine.host import Host, Source, Target
from scons_inst.engine.inputs import Inputs
from scons_inst.engine.probe import Probe, Trial
from scons_inst.engine.request import Fault, Request
from scons_inst.engine.reserved import ByHand
from scons_inst.engine.startup import has_only_template_data, needed_at_start, runs_code_at_start
from scons_inst.engine.unit import Unit
from scons_inst.engine.workshop import Workshop
from scons_inst.errors import InstError
from scons_inst.names.instance import LONGEST_NAME, Instance, NameTooLarge, template_instance

_FROM_THE_LINKER = frozenset({"_GLOBAL_OFFSET_TABLE_", "__dso_handle", "__tls_get_addr", ".TOC."})


class Needs:
    def __init__(self, target: Target, trial: Trial, host: Host, facts: Facts, *, is_probed: bool = True) -> None:
        self.target = target
        self.inputs = Inputs(target, trial.files, facts)
        self.by_hand = ByHand(target.specializations, target.namespace, facts)
        self.requests: list[Request] = []
        self.undefined = set(trial.undefined)
        """What the link lacks, as far as is known."""
        self.supplied = frozenset[str]()
        """Symbols that come from a list which it shares with other targets."""
        self._host = host
        self._facts = facts
        self._asked: set[tuple[str, object]] = set()
        self._made: dict[Unit, Module] = {}
        self._contexts: dict[Unit, Context] = {}
        if target.is_archive or not is_probed:
            self._count_undefined(self.inputs.loaded)

    @property
    def units(self) -> list[Unit]:
        return list(self._made)

    def why_not_replaceable(self, source: Source) -> str:
        library = next((path for path, members in self.target.library_sources.items() if source in members), None)
        if not library or source in self.target.sources:
            return ""
        if self.target.is_archive or not library.endswith(".a"):
            return f"{source.path} is compiled into {library}"
        is_whole = any("whole-archive" in argument for argument in self.target.link.arguments)
        return f"{source.path} is in {library}, which is linked whole" if is_whole else ""

    def _place_of(self, unit: Unit, own: list[str], end: int) -> int:
        """What has initialisers goes before the first object that needs it, as the definitions would have."""
        made = self._made[unit]
        if not runs_code_at_start(made):
            return end
        askers = {request.needed_by[0] for request in unit.requests}
        places = [number for number, path in enumerate(own) if path in askers]
        # GCC initialises instances of variables after the globals of their source, and so they may use those.
        for number in reversed(places) if has_only_template_data(made) else ():
            for asker in filter(runs_code_at_start, self._facts.modules(own[number])):
                if (used := asker.strong & made.undefined) and used & needed_at_start(unit.compiled.object):
                    return min(number + 1, end)
        return min([*places, end])

    def link_inputs(self) -> list[str]:
        own = list(self.target.inputs)
        first_library = next((n for n, path in enumerate(own) if not path.endswith((".o", ".os", ".obj"))), len(own))
        replaced = {host.object: unit.compiled.object for unit in self._made for host in unit.hosts}
        placed = [(number, 0, replaced.get(path, path)) for number, path in enumerate(own)]
        # A later round holds what an earlier one needs, so it is initialised first.
        for depth, unit in enumerate(self._made, 1):
            if not any(host.object in own for host in unit.hosts):
                place = self._place_of(unit, own, first_library)
                placed.append((place, -depth, unit.compiled.object))
        return list(dict.fromkeys(path for _, _, path in sorted(placed)))

    def _count_undefined(self, modules: Sequence[Module]) -> None:
        defined = set[str]().union(*(made.defined for made in self._made.values()))
        wanted = self.undefined.union(*(module.undefined for module in modules)) - defined - _FROM_THE_LINKER
        self.undefined = {symbol for symbol in wanted if symbol in self.undefined or not self.inputs.is_defined(symbol)}

    def take(self, builder: Builder) -> None:
        """Add what has been built for it, and find out what is missing now."""
        own = set(self.requests)
        before, self._made = self._made, {u: builder.made(u) for u in builder.units if not own.isdisjoint(u.requests)}
        new = [made for unit, made in self._made.items() if unit not in before]
        has_pulled = self.inputs.pull([(made, made.undefined) for made in new])
        known = set(self.undefined)
        self._count_undefined(new)
        if self.target.is_archive:
            return
        # Symbol tables are enough unless the linker chooses what to keep, or may define a name itself.
        has_plain = any(not symbol.startswith("_Z") for symbol in self.undefined - known)
        is_selective = self.target.link.drops_unused_code and self.undefined - known
        if has_pulled or has_plain or is_selective or before.keys() - self._made.keys() or any(m.is_lto for m in new):
            probe = Probe(self.target, self.link_inputs(), self._host, has_instances=True)
            self._host.run([probe])
            self.undefined = set(probe.undefined)

    def makers_needing(self, symbol: str) -> list[Unit]:
        return [unit for unit, made in self._made.items() if symbol in made.undefined]

    def _instances(self, among: Collection[str] | None = None) -> Iterable[Instance]:
        for symbol in sorted({*(self.undefined if among is None else among)} - self.supplied):
            try:
                instance = template_instance(symbol)
            except NameTooLarge:
                limit = f"a name of {LONGEST_NAME:,} characters or 500 levels"
                for unit in self.makers_needing(symbol):
                    chain = [request.instance.signature for request in reversed(unit.requests[-1].chain)]
                    raise EndlessGrowth(self.target.name, chain, limit) from None
                raise InstError(f"inst: {self.target.name} needs an instance past {limit}: {symbol[:200]}") from None
            # A strong definition in an archive that comes too early is an ordinary fault of link order.
            if instance and not any(symbol in module.strong for module in self.inputs.definers(symbol)):
                yield instance

    def _askers(self, symbols: Iterable[str]) -> list[Unit | Module]:
        replaced = {host for unit in self._made for host in unit.hosts}
        askers: dict[Unit | Module, None] = {}
        for symbol in symbols:
            modules = [
                m for m in self.inputs.referrers(symbol) if not replaced or self.inputs.source(m) not in replaced
            ]
            askers.update(dict.fromkeys([*modules, *self.makers_needing(symbol)]))
        return list(askers)

    def asking_sources(self) -> list[Source]:
        askers = ((i.symbol, self.inputs.referrers(i.symbol)[:1]) for i in self._instances())
        sources = (self.inputs.source(module, symbol) for symbol, modules in askers for module in modules)
        return [source for source in dict.fromkeys(sources) if source]

    def new_requests(self, shop: Workshop, among: Collection[str] | None = None) -> list[Request]:
        by_signature: dict[str, list[Instance]] = defaultdict(list)
        for instance in self._instances(among):
            # Overloads that differ only in their template heads have one signature.
            by_signature[f"{instance.form.name} {instance.signature} {instance.overload}"].append(instance)
        asks: list[tuple[Instance, set[str], Unit | Module, bool]] = []
        for same in by_signature.values():
            symbols = {instance.symbol for instance in same}
            askers = self._askers(sorted(symbols))
            known = [a for a in askers if isinstance(a, Unit) or self.inputs.source(a, same[0].symbol)]
            for asker in askers if not same[0].is_nameable else (known or askers)[:1]:
                keys = {(symbol, None if same[0].is_nameable else self._identity(asker)) for symbol in symbols}
                if not keys <= self._asked:
                    self._asked |= keys
                    asks.append((same[0], symbols, asker, len(askers) == 1))
        sources = [
            self.inputs.source(asker, i.symbol) if isinstance(asker, Module) else None for i, _, asker, _ in asks
        ]
        shop.contexts.of_sources([source for source in sources if source])
        requests = [self._request(shop, *ask, source) for ask, source in zip(asks, sources, strict=True)]
        for request in requests:
            if place := self.by_hand.place_of(request.instance):
                request.fail(Fault.BY_HAND, place)
        self.requests += requests
        return requests

    @staticmethod
    def _identity(asker: Unit | Module) -> object:
        return asker if isinstance(asker, Module) else frozenset(host.path for host in asker.hosts)

    def _request(
        self,
        shop: Workshop,
        instance: Instance,
        symbols: set[str],
        asker: Unit | Module,
        is_sole: bool,
        source: Source | None,
    ) -> Request:
        if isinstance(asker, Unit):
            parent = asker.likely_caller(instance)
            return Request(instance, symbols, shop.contexts.of_unit(asker), parent.needed_by, parent, is_sole)
        labels = tuple(self.inputs.labels(asker))
        if source:
            return Request(instance, symbols, shop.contexts.of_sources([source])[0], labels, None, is_sole)
        return Request(instance, symbols, outsiders.context_for(instance, self.target.read_command(), shop), labels)

    def strong_instances(self) -> Iterable[str]:
        """The explicit specializations in the user's own objects and libraries."""
        for module in [*self.inputs.modules, *self.inputs.indirect]:
            if not self.inputs.is_system(module):
                yield from (symbol for symbol in module.strong if symbol.startswith("_Z") and "I" in symbol)

    @property
    def libraries(self) -> tuple[str, ...]:
        paths = {
            self.inputs.path(module) for module in self.inputs.modules if module.member or module.kind is Kind.SHARED
        }
        return (*sorted(paths), *self.by_hand.paths)

    def takes(self, source: Source) -> bool:
        return not self.why_not_replaceable(source) and any(self.inputs.source(m) is source for m in self.inputs.loaded)

    def is_supplied(self, request: Request) -> bool:
        """Whether the user has written it by hand."""
        is_strong = any(
            symbol in module.strong for symbol in request.symbols for module in self.inputs.definers(symbol)
        )
        return is_strong or bool(request.symbols and self.by_hand.place_of(request.instance))

    def is_taken(self, symbol: str) -> bool:
        """Whether a copy in a generated object would hide the definition that the user's link takes."""
        for module in self.inputs.definers(symbol):
            is_library = module.member or module.kind is Kind.SHARED
            if is_library and (symbol in module.strong or not self.inputs.is_system(module)):
                return True
        return self.by_hand.names(symbol)
