"""Symbols that the user defines, and that a generated source must not make on the side.

A definition calls other members, and the compiler instantiates them unasked. Such a copy would hide a
specialization that no header announces, so an `extern template` line holds it back.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator

from scons_inst.binary.module import Module
from scons_inst.cxx.declaration import Declaration
from scons_inst.cxx.words import BUILTIN_WORDS
from scons_inst.engine.link_inputs import LinkInputs
from scons_inst.engine.records import Guard, Plan, Scan
from scons_inst.lazy import lazy
from scons_inst.names.instance import Form, Instance, instance_of
from scons_inst.names.spelling import spellings

MOST_ATTEMPTS = 4
ByHand = Callable[[Instance], str | None]
"""Gives the place at which a `specializations` file names an instance, if one does."""


def _added_definitions(scan: Scan) -> list[Declaration]:
    return [found for text in scan.after.beyond(scan.before) for found in text.outline.template_definitions]


def _is_defined_by(instance: Instance, definitions: list[Declaration]) -> bool:
    scope = instance.path[-2:-1]
    return any(each.name == instance.path[-1] and each.qualifier[-1:] in ((), scope) for each in definitions)


class Reserved:
    def __init__(self, inputs: LinkInputs, by_hand: ByHand | None) -> None:
        self._inputs = inputs
        self.by_hand = by_hand

    @lazy
    def _specializations(self) -> dict[str, list[Instance]]:
        """By their names. They are held back from the start, since inlining would leave no trace of a copy."""
        found = defaultdict(list)
        symbols = self._inputs.strong_symbols()
        for instance in filter(None, map(instance_of, sorted(set(symbols)))):
            found[instance.path[-1]].append(instance)
        return dict(found)

    def is_specialized(self, symbol: str) -> bool:
        return self._inputs.is_strong(symbol)

    def at_risk(self, scan: Scan, own: Collection[str]) -> Iterator[Instance]:
        """The specializations whose template the definitions hold, and whose arguments the owner can name."""
        if not self._specializations:
            return
        added = _added_definitions(scan)
        for name in sorted({found.name for found in added} & self._specializations.keys()):
            for instance in self._specializations[name]:
                can_name = (
                    "std" in instance.argument_words or instance.argument_words - BUILTIN_WORDS <= scan.after.words
                )
                if can_name and instance.symbol not in own and _is_defined_by(instance, added):
                    yield instance

    def guards(self, plan: Plan, scan: Scan, own: Collection[str], *, is_clang: bool) -> dict[str, Guard]:
        """`own` are the symbols that the owner's object defines."""
        counts = {instance.symbol: 0 for instance in self.at_risk(scan, own)} | dict(plan.guards)
        wanted = {attempt.instance.signature for attempt in plan.owned}
        guards: dict[Guard, str] = {}
        for symbol, count in sorted(counts.items()):
            instance = instance_of(symbol)
            if not instance or instance.signature in wanted or count >= MOST_ATTEMPTS:
                continue
            explicit = (each for each in spellings(instance, is_clang=is_clang) if each.is_explicit)
            for spelling in itertools.islice(explicit, count, count + 1):
                is_constant = instance.form is Form.VARIABLE and not instance.has_own_arguments and not count
                keyword = "template <>" if is_constant and self.is_specialized(symbol) else "extern template"
                guards.setdefault(Guard(keyword, spelling), symbol)
        return {symbol: guard for guard, symbol in guards.items()}

    def _is_taken(self, instance: Instance) -> bool:
        if self._inputs.is_in_a_library(instance.symbol, is_variable=instance.form is Form.VARIABLE):
            return True
        return bool(self.by_hand and self.by_hand(instance))

    def copies_in(self, made: Module, plan: Plan, scan: Scan, own: Collection[str]) -> list[str]:
        """The reserved symbols that the definitions have brought into an object."""
        new = [symbol for symbol in sorted(made.defined - made.strong) if symbol not in own]
        taken = new if self.by_hand else list(filter(self._inputs.definers, new))
        if not taken:
            return []
        added = [found for found in _added_definitions(scan) if not found.is_inline]
        wanted = {attempt.instance.signature for attempt in plan.owned}
        copies = []
        for instance in filter(None, map(instance_of, taken)):
            can_guard = instance.form is not Form.CLASS_TABLE and instance.is_nameable
            if can_guard and instance.signature not in wanted and _is_defined_by(instance, added):
                copies.append(instance)
        return [instance.symbol for instance in copies if self._is_taken(instance)]
