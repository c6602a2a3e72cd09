"""Whether code that was compiled in other surroundings is still what its owner gives."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from scons_inst.binary.assembly import Assembly
from scons_inst.cache.compiles import Task
from scons_inst.engine.objects import Objects
from scons_inst.engine.records import Plan, Scan, shown
from scons_inst.engine.tags import is_of_a_library
from scons_inst.names.instance import instance_of

# GCC passes these to its start-up function, which tests them.
_OF_ANY_START_UP = ("1", "65535") * 2


@dataclass(frozen=True)
class Comparison:
    compared: frozenset[str]
    """The functions and variables that were found to be the same."""
    different: str = ""
    """The first that was not."""

    def __str__(self) -> str:
        return f"{shown(self.different)} would be other code"


def compare(reference: Assembly, roots: Iterable[str], other: Assembly) -> Comparison:
    """Compare the roots, and all that they lead to in the reference."""
    waiting = [root for root in dict.fromkeys(roots) if root in reference]
    seen, same = set(waiting), set[str]()
    for symbol in waiting:
        if symbol not in other and reference.bindings.get(symbol) == "globl":
            # A plain definition, which the owner's object supplies.
            continue
        definition = reference.definition(symbol)
        if symbol not in other or definition.text != other.definition(symbol).text:
            return Comparison(frozenset(same), symbol)
        same.add(symbol)
        for word in sorted(definition.words - seen):
            seen.add(word)
            if word in reference:
                waiting.append(word)
            elif word in other and other.bindings.get(word) != "globl" and not instance_of(word):
                # The owner calls a function of another object, and here an inline one has that name.
                return Comparison(frozenset(same), word)
    return Comparison(frozenset(same))


def whole_assembly(objects: Objects, plan: Plan, scan: Scan) -> Task[Assembly]:
    """Of the owner in place, with no line added."""
    attempts = tuple(replace(each, is_forced=False) for each in plan.attempts)
    whole = replace(plan, attempts=attempts, reason="it is compared", must_stay_beside=False)
    return (yield from objects.assembly(whole, scan, {}))


def started_unasked(
    old: Assembly, new: Assembly, plan: Plan, scan: Scan, is_started_anyway: Callable[[str], bool] = lambda guard: False
) -> list[str]:
    """The instances that only the new one sets up or puts into a table, and that the plan does not ask for."""
    # What the source lacks, and what that needs, is initialised wherever it is made.
    asked = new.reached(symbol for each in plan.attempts for symbol in each.missing.symbols)
    started = sorted(new.started(is_started_anyway) - old.started() - asked)
    started = [s for s in started if s in new and instance_of(s)]
    unasked = [s for s in started if s.startswith("_ZGV") and f"_Z{s[4:]}" not in asked]
    unasked += [s for s in started if s in new.start_up_functions]
    unasked += [s for s in sorted(new.in_tables - old.in_tables) if instance_of(s) and s not in asked]
    # What is local to the file has no guard.
    local = sorted(new.variables.intersection(started).difference(old.variables, new.bindings))
    return [*unasked, *(s for s in local if not is_of_a_library(s, scan))]


def changed_initialiser(old: Assembly, new: Assembly) -> str:
    """A variable of the old one that is set up otherwise, as far as the values show. Empty if none."""
    for symbol in sorted(old.variables.intersection(old.bindings)):
        if symbol in new and old.definition(symbol).text != new.definition(symbol).text:
            return symbol
    # The new one may have more in between.
    remaining = iter(new.initial_values)
    return "" if all(value in remaining for value in old.initial_values) else "the start-up code"


def changed_code(old: Assembly, new: Assembly) -> str:
    roots = [*old.symbols, *old.started(), *sorted(old.in_tables)]
    return compare(old, roots, new).different or changed_initialiser(old, new)


def _longer_initialiser(old: Assembly, new: Assembly) -> str:
    """If the new one sets up no further variable, all its start-up code is that of the source."""
    if new.guards != old.guards or not (new.variables - old.variables).isdisjoint(new.initial_values):
        return ""
    known = Counter(old.initial_values)
    more = Counter(new.initial_values) - known - Counter(() if "65535" in known else _OF_ANY_START_UP)
    return "the start-up code" if more else ""


def effect_on_own_code(
    objects: Objects,
    without: tuple[Plan, Scan],
    including: tuple[Plan, Scan],
    is_started_anyway: Callable[[str], bool] = lambda guard: False,
) -> Task[str]:
    """Settle a doubt: compile a whole source without some definitions and with them.

    Gives a symbol that they change or start, or nothing.
    """
    old, new = (yield from whole_assembly(objects, *without)), (yield from whole_assembly(objects, *including))
    changed = changed_code(old, new) or _longer_initialiser(old, new)
    return changed or "".join(started_unasked(old, new, *including, is_started_anyway)[:1])
