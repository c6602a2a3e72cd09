"""Symbols that the user defines, and that a generated source must not make on the side.

A definition calls other members, and the compiler instantiates them unasked. Such a copy would hide a
specialization that no header announces, so an `extern template` line holds it back.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from scons_inst.aips import specializations
from scons_inst.binary.module import Module
from scons_inst.cxx.outline import Outline
from scons_inst.cxx.words import BUILTIN_WORDS
from scons_inst.engine.facts import Facts
from scons_inst.engine.unit import Guard, Unit
from scons_inst.lazy import lazy
from scons_inst.names.instance import Form, Instance, instance_of
from scons_inst.names.spelling import Spelling, spellings

_MOST_ATTEMPTS = 4


class ByHand:
    """The instances that `specializations` files name."""

    def __init__(self, paths: Iterable[str], namespace: str, facts: Facts) -> None:
        self._files = [specializations.read(facts.read(path), path, namespace) for path in paths if facts.digest(path)]

    @property
    def paths(self) -> list[str]:
        return [file.path for file in self._files]

    def place_of(self, instance: Instance) -> str | None:
        return next((f"{file.path}:{line}" for file in self._files if (line := file.line_of(instance))), None)

    def names(self, symbol: str) -> bool:
        instance = instance_of(symbol) if self._files else None
        return bool(instance and self.place_of(instance))


class Reserved:
    def __init__(self, known: Collection[str] = (), is_taken: Callable[[str], bool] = lambda symbol: False) -> None:
        """`known` symbols are held back from the start, since inlining would leave no trace of a copy.
        The others of which `is_taken` is true are held back once an object turns out to define them.
        """
        self._known = known
        self.has_names_by_hand = False
        """Whether a `specializations` file applies."""
        self.plain: dict[Spelling, Spelling] = {}
        """Spellings to use in place of those with helper templates."""
        self._is_taken = is_taken

    @lazy
    def _by_name(self) -> dict[str, list[Instance]]:
        found = defaultdict(list)
        for instance in filter(None, map(instance_of, sorted(self._known))):
            found[instance.path[-1]].append(instance)
        return dict(found)

    def _at_risk(self, unit: Unit) -> Iterable[Instance]:
        """Those whose template the unit's definitions hold, and whose arguments it can name."""
        if not self._by_name:
            return
        for party in unit.parties:
            for outline in party.scene.added.values():
                for found in outline.template_definitions:
                    for instance in self._by_name.get(found.name, ()):
                        unknown = instance.argument_words - BUILTIN_WORDS - party.scene.words
                        can_name = not unknown or "std" in instance.argument_words or unit.hosts
                        if can_name and found.qualifier[-1:] in ((), instance.path[-2:-1]):
                            yield instance

    def guard(self, unit: Unit, is_clang: bool) -> None:
        attempts: dict[str, int] = {instance.symbol: 0 for instance in self._at_risk(unit)}
        for request in unit.requests:
            for symbol, count in request.guard_attempts.items():
                attempts[symbol] = max(count, attempts.get(symbol, 0))
        wanted = {request.instance.signature for request in unit.requests}
        guards: dict[Guard, str] = {}
        for symbol, count in sorted(attempts.items()):
            instance = instance_of(symbol)
            if instance and instance.signature not in wanted and count < _MOST_ATTEMPTS:
                explicit = (each for each in spellings(instance, is_clang=is_clang) if each.is_explicit)
                for spelling in itertools.islice(explicit, count, count + 1):
                    is_variable = instance.form is Form.VARIABLE and symbol in self._known and not count
                    keyword = "template <>" if is_variable and not instance.has_own_arguments else "extern template"
                    guards.setdefault(Guard(keyword, self.plain.get(spelling, spelling)), symbol)
        unit.guards = {symbol: guard for guard, symbol in guards.items()}

    def is_defined_in(self, outline: Outline) -> bool:
        """Whether the file holds the template of a known one."""
        return any(found.name in self._by_name for found in outline.template_definitions)

    def is_specialized(self, symbol: str) -> bool:
        return symbol in self._known

    @staticmethod
    def guards_in_use(unit: Unit, made: Module) -> list[Guard]:
        """Those that hold back something which the unit would otherwise make."""
        needed = {instance.signature for symbol in made.undefined if unit.guards and (instance := instance_of(symbol))}
        return [guard for symbol, guard in unit.guards.items() if (i := instance_of(symbol)) and i.signature in needed]

    def copies_in(self, unit: Unit, made: Module, own: Collection[str]) -> list[str]:
        """The reserved symbols that the unit's object defines. `own` are those that its hosts did already."""
        names = {
            d.name
            for p in unit.parties
            for o in p.scene.added.values()
            for d in o.template_definitions
            if not d.is_inline
        }
        owners = {
            d.qualifier[-1:] for p in unit.parties for o in p.scene.added.values() for d in o.template_definitions
        }
        wanted = {request.instance.signature for request in unit.requests}
        copies = []
        for symbol in sorted(filter(self._is_taken, made.defined - made.strong)):
            instance = instance_of(symbol) if symbol not in own else None
            if instance and instance.form is not Form.CLASS_TABLE and instance.signature not in wanted:
                owner = instance.path[-2:-1] if instance.is_member_of_template else ()
                copies += [symbol] * (instance.path[-1] in names and owner in owners and instance.is_nameable)
        return copies
