"""A file of definitions with variables or start-up code of its own goes into one object of a program."""

import logging
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from scons_inst.binary.module import is_a_guard
from scons_inst.cache.compiles import Task
from scons_inst.cxx.effects import may_have_variables, may_start_something
from scons_inst.engine import merge, start_order
from scons_inst.engine.compare import effect_on_own_code
from scons_inst.engine.holders import Holders
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.job import Source
from scons_inst.engine.owners import Owners
from scons_inst.engine.placement import Origins, identities
from scons_inst.engine.records import Cause, Owner, Unit, shown
from scons_inst.engine.retries import in_place
from scons_inst.engine.scanner import has_plain_functions
from scons_inst.errors import InstError

_TOO_EARLY = "the start-up code of {} may run first, and needs the variables"
_log = logging.getLogger(__name__)


def has_whole_object(unit: Unit) -> bool:
    """Whether it brings the start-up code and plain definitions of all that it read."""
    if unit.object:
        return unit.plan.is_in_place or bool(unit.objections)
    return False


class Once:
    def __init__(self, instantiator: Instantiator, holders: Holders, owners: Owners, target: str) -> None:
        self._instantiator = instantiator
        self._holders = holders
        self._owners = owners
        self._target = target
        self._references: dict[Owner, list[merge.Reference]] = {}
        """For a host, those of itself and its guests."""
        self.dropped: set[Source] = set()
        """The files of definitions whose own objects leave the link, since a host has all that they hold."""

    def _variables(self, unit: Unit, path: str) -> Task[list[str]]:
        """Those of the file that the unit's object uses or initialises."""
        objects = self._instantiator.objects
        contents = yield from objects.contents(unit, frozenset(), None)
        origins = Origins(unit.scan, ())
        # A linker keeps one copy of an inline variable, and its guard lets one object set it up.
        started = [symbol for symbol in contents.start_up if not is_a_guard(symbol)]
        symbols = [*contents.variables, *started, *identities(contents, unit.scan, origins)]
        if unit.module and unit.module.is_lto:
            # No definition can be taken out of such an object.
            symbols += contents.plain
        return [symbol for symbol in symbols if origins.file_of(symbol) == path]

    def _has_code(self, source: Source) -> bool:
        modules = self._instantiator.reads.modules(source.object)
        return any(module.defined or module.has_initializer or module.is_lto for module in modules)

    def _shared_files(self, units: Mapping[Owner, Unit]) -> dict[str, list[Owner]]:
        """The files of definitions that may have variables, each with the units that have all of it."""
        found = defaultdict(list)
        for owner, unit in units.items():
            is_rescued = bool(owner.source and owner.source.rescued_with)
            if has_whole_object(unit) or is_rescued:
                for text in unit.scan.after.beyond(unit.scan.before):
                    if (
                        not text.path
                        or text.is_standard
                        or not (may_have_variables(text.outline) or has_plain_functions(text))
                    ):
                        continue
                    if self._instantiator.is_definitions(text.path, unit):
                        found[text.path].append(owner)
        return found

    def keep(self, given: Mapping[Owner, Unit]) -> Task[dict[Owner, Unit]]:
        """The units, in the order of the link, with each such file in one. Raises InstError."""
        units, done = dict(given), set[tuple[str, tuple[Owner, ...]]]()
        while left := [(p, tuple(o)) for p, o in self._shared_files(units).items() if (p, tuple(o)) not in done]:
            done.add(left[0])
            units |= yield from self._keep_file(units, *left[0])
        return units

    def _keep_file(
        self, units: Mapping[Owner, Unit], path: str, carriers: tuple[Owner, ...]
    ) -> Task[dict[Owner, Unit]]:
        switches = [
            macro for each in units[carriers[0]].plan.definitions if each.path == path for macro in each.switches
        ]
        readers = yield from self._holders.readers(path, switches)
        readers = [source for source in readers if source not in self.dropped and self._has_code(source)]
        fixed = [self._owners.of(source) for source in readers]
        movable, variables = [], list[str]()
        for owner in dict.fromkeys(carriers):
            unit = units[owner]
            is_doubtful = len({*carriers, *fixed}) > 1 or self._is_in_a_library(unit)
            if is_doubtful and not has_whole_object(unit):
                unit = yield from self._instantiator.make(in_place(unit.plan, f"it is compiled with {path}"), unit.scan)
            if is_doubtful and unit.compiled and (own := (yield from self._variables(unit, path))):
                variables += own
                movable += [owner] if owner not in fixed else []
                self._refuse_second_copy(unit, path, own[0], fixed)
        if not variables or len(fixed) + len(movable) < 2:
            return {}
        faults = []
        for host in [*fixed, *movable]:
            others = [owner for owner in [*fixed, *movable] if owner is not host]
            outcome = yield from self._gather(units, path, host, others, fixed)
            if not isinstance(outcome, str):
                return outcome
            faults.append(f"  {host.name} cannot make them all: {outcome}")
        raise self._refusal(path, variables[0], [*fixed, *movable], faults)

    def _is_in_a_library(self, unit: Unit) -> bool:
        """Whether something that the link takes has plain definitions which the unit has too."""
        own = self._instantiator.own_object(unit.owner)
        plain = unit.module.strong - (own.defined if own else frozenset()) if unit.module else frozenset()
        return any(map(self._holders.links, plain))

    def _refuse_second_copy(self, unit: Unit, path: str, variable: str, fixed: list[Owner]) -> None:
        origins = Origins(unit.scan, self._instantiator.own_symbols(unit.owner))
        for symbol in sorted(unit.module.strong) if unit.module and not fixed else ():
            if self._holders.links(symbol) and origins.file_of(symbol) == path:
                [library, *_] = self._instantiator.inputs.definers(symbol)
                raise self._refusal(path, variable, [unit.owner], [f"  {path} is compiled into {library.label}"])

    def _refusal(self, path: str, variable: str, owners: list[Owner], faults: list[str]) -> InstError:
        return InstError(
            "\n".join(
                [
                    f"inst: cannot instantiate the templates of {path} for {self._target}",
                    *(f"  needed by  {owner.name}" for owner in owners if owner.name != path),
                    f"  {path} has {shown(variable)}, which must exist once, so one source must make all its instances",
                    *faults,
                    f"  move {shown(variable)} to a source and declare it `extern`, or make it an `inline` variable",
                ]
            )
        )

    def _unit_of(self, units: Mapping[Owner, Unit], owner: Owner) -> Task[Unit]:
        return units.get(owner) or Unit(*(yield from self._instantiator.scanner.as_compiled(owner)))

    def _beside(self, unit: Unit, path: str) -> Task[Unit | str]:
        """The same instances beside their owner, or why its own object will not do."""
        instantiator, owner = self._instantiator, unit.owner
        if owner in self._references or (owner.source and owner.source.finish):
            return f"{owner.name} must be compiled with it too"
        attempts = tuple(replace(each, is_owned=True) for each in unit.plan.attempts)
        held = unit.plan.held_elsewhere | {path}
        plan = replace(unit.plan, attempts=attempts, reason="", must_stay_beside=True, held_elsewhere=held)
        beside = yield from instantiator.make(plan, unit.scan)
        for failure in beside.plan.failures[len(plan.failures) :]:
            return f"only {owner.name} can make {failure.attempt.missing.name}"
        for each in beside.objections:
            if each.cause in (Cause.OWN_STATE, Cause.CUT) or (
                each.file and not instantiator.is_definitions(each.file, beside)
            ):
                return f"{owner.name} must be compiled with it too, since {each}"
        if reason := instantiator.against_another_object(beside) or (
            yield from merge.named_otherwise(instantiator, beside)
        ):
            return f"{owner.name} must be compiled with it too, since {reason}"
        if instantiator.own_code.reason_to_compare(owner, beside.scan):
            bare = yield from instantiator.scanner.as_compiled(owner)
            if effect := (yield from effect_on_own_code(instantiator.objects, bare, (beside.plan, beside.scan))):
                return f"{owner.name} must be compiled with it too, for {shown(effect)}"
        return beside

    def _early_user(self, unit: Unit, path: str, host: Owner) -> Task[str]:
        """A source whose globals might use the file's variables, through the unit, before the host has set those up."""
        added = [
            text for text in unit.scan.after.beyond(unit.scan.before) if path in unit.scan.after.ancestors(text.path)
        ]
        if not any(may_start_something(text.outline) for text in added):
            return ""
        return (yield from start_order.early_user(self._instantiator, self._owners, unit, host.source))

    def _gather(
        self, units: Mapping[Owner, Unit], path: str, host: Owner, others: list[Owner], fixed: list[Owner]
    ) -> Task[dict[Owner, Unit] | str]:
        """The changed units if `host` is the one to hold the file, or else why it cannot be."""
        instantiator, replaceable = self._instantiator, self._instantiator.inputs.objects
        changed: dict[Owner, Unit] = {}
        guests, dropped = list[Unit](), list[Owner]()
        for owner in others:
            if owner.name == path and owner.source in replaceable and not (owner in units and units[owner].object):
                if early := (
                    yield from start_order.early_user_of_source(instantiator, self._owners, owner, host.source)
                ):
                    return _TOO_EARLY.format(early)
                dropped.append(owner)
            elif owner in fixed:
                # The user's own sources may each have a copy, as long as no generated instance uses one.
                if host not in fixed or any(each.source and each.source.rescued_with for each in (owner, host)):
                    return f"{owner.name} is compiled with it too"
            elif early := (yield from self._early_user(units[owner], path, host)):
                return _TOO_EARLY.format(early)
            elif isinstance(beside := (yield from self._beside(units[owner], path)), str):
                return beside
            elif beside.objections:
                guests.append(beside)
                changed[owner] = Unit(replace(beside.plan, attempts=()), beside.scan)
            else:
                changed[owner] = beside
        if not guests and not dropped:
            _log.info("%s holds the variables and start-up code of %s", host.name, path)
            return changed
        if host.source and host.source not in replaceable:
            return f"it is compiled into {instantiator.inputs.library_of(host.source)}"
        if not host.source or (host.source.finish and guests):
            return "it is not an ordinary source of the project"
        unit = yield from self._unit_of(units, host)
        unit = replace(unit, plan=in_place(unit.plan, f"it holds the variables of {path} for other sources too"))
        references = list(self._references.get(host) or [(yield from merge.reference_of_host(instantiator, unit))])
        for guest in guests:
            references.append((yield from merge.reference_of_guest(instantiator, guest)))
        for owner in dropped:
            whole = yield from self._unit_of(units, owner)
            if reason := merge.under_other_options(instantiator, unit, whole):
                return reason
            whole = replace(whole, plan=in_place(whole.plan, "it is compared"))
            references.append((yield from merge.reference_of_host(instantiator, whole)))
        outcome = yield from merge.merged(instantiator, unit, guests, references)
        if isinstance(outcome, str):
            return outcome
        self._references[host] = references
        self.dropped.update(owner.source for owner in dropped if owner.source)
        return {**changed, host: outcome}
