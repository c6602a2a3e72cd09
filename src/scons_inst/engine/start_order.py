"""Whether an instance runs before or after main, when the variables of its definitions may not be set up.

    static int count = limit();                             // next.tpp
    int first = relay();                                    // a.cpp; relay() comes to call next<int>

With the definitions included, `count` is set up at the top of a.cpp. In a merge or a list, another object does that.
"""

from collections import defaultdict
from collections.abc import Mapping, Set

from scons_inst.binary.assembly import Assembly
from scons_inst.binary.module import Module
from scons_inst.cache.compiles import Task
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.job import Source
from scons_inst.engine.merge import own_code
from scons_inst.engine.owners import Owners
from scons_inst.engine.records import Owner, Unit


def _leading_to(asker: Source, modules: Mapping[Source, Module]) -> list[Source]:
    """It, and the sources whose objects refer to it, directly or by way of others."""
    users = defaultdict(list)
    for source, module in modules.items():
        for symbol in module.undefined:
            users[symbol].append(source)
    found, seen = [asker], {asker}
    for source in found:
        for symbol in sorted(modules[source].defined & users.keys()):
            found += [user for user in users[symbol] if user not in seen]
            seen.update(users[symbol])
    return found


def _may_start_between(source: Source, first: Source, last: Source | None, order: Mapping[Source, int]) -> bool:
    if source not in order or first not in order:
        return source is not last
    is_after_the_last = last is not None and last in order and order[last] <= order[source]
    return order[first] <= order[source] and not is_after_the_last


def early_user(instantiator: Instantiator, owners: Owners, unit: Unit, host: Source | None = None) -> Task[str]:
    """A source whose start-up code leads to an instance that the unit asks for, before the `host` has started.

    Empty if there is none. Without a host, the variables may be set up last.
    """
    own = instantiator.own_object(unit.owner)
    wanted = {symbol for each in unit.plan.attempts for symbol in each.missing.symbols}
    if own and unit.module:
        # The plain functions of the definitions.
        wanted |= own.undefined & unit.module.defined
    return (yield from _first_to_reach(instantiator, owners, unit.owner, wanted, host, is_dropped=False))


def early_user_of_source(instantiator: Instantiator, owners: Owners, dropped: Owner, host: Source | None) -> Task[str]:
    """The same for all that a source defines, if its object leaves the link and the host sets up its variables."""
    own = instantiator.own_object(dropped)
    if not own or not (own.has_own_start_up or own.is_lto):
        return ""
    return (yield from _first_to_reach(instantiator, owners, dropped, own.strong, host, is_dropped=True))


def _first_to_reach(
    instantiator: Instantiator, owners: Owners, owner: Owner, wanted: Set[str], host: Source | None, *, is_dropped: bool
) -> Task[str]:
    asker, own = owner.source, instantiator.own_object(owner)
    if not asker or not own:
        return ""
    linked = set(instantiator.holders.sources)
    objects = {source: module for source, module in instantiator.inputs.objects.items() if source in linked}
    # Members of archives, and objects under LTO, start in an order of their own.
    order = {source: place for place, (source, each) in enumerate(objects.items()) if not (each.member or each.is_lto)}
    modules = objects | {asker: own}
    starters = set()
    for source, module in modules.items():
        if (module.has_initializer or module.is_lto) and _may_start_between(source, asker, host, order):
            starters.add(source)
    if is_dropped:
        starters.discard(asker)
    # An edit of any body may open a way from their start-up code.
    for source in modules if starters else ():
        instantiator.reads.digest(source.path)
    leading = _leading_to(asker, modules)
    definers = {symbol: source for source in reversed(leading) for symbol in modules[source].defined}
    assemblies: dict[Source, Assembly] = {}
    seen: set[str] = set()
    for starter in (each for each in leading if each in starters):
        waiting = [(starter, "")]
        for source, root in waiting:
            if source not in assemblies:
                assemblies[source] = yield from own_code(instantiator, owners.of(source))
            assembly = assemblies[source]
            roots = {root} if root else assembly.started()
            functions = [assembly.definition(each) for each in assembly.reached(roots)]
            named = roots.union(*(each.words for each in functions))
            if not named.isdisjoint(wanted) or any(each.calls_through_a_pointer for each in functions):
                return starter.path
            elsewhere = sorted(each for each in named - seen if each in definers and each not in assembly)
            waiting += [(definers[each], each) for each in elsewhere]
            seen.update(elsewhere)
    return ""
