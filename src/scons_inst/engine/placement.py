"""Which requests share a generated source. Fewer sources mean fewer parses of the same headers."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence

from scons_inst.engine import own_code, state
from scons_inst.engine.context import Context, Contexts
from scons_inst.engine.facts import Facts
from scons_inst.engine.guesses import Guesser
from scons_inst.engine.homes import Homes
from scons_inst.engine.host import Source
from scons_inst.engine.request import Company, Fault, Request
from scons_inst.engine.scene import Scene
from scons_inst.engine.switches import Switch, Switches
from scons_inst.engine.unit import Party, Unit
from scons_inst.names.instance import Form

_FEWEST_LINES_TO_SPLIT_OFF = 200
_HEADER_BYTES_THAT_COST_A_LINE = 4000
_MOST_UNITS_TO_TRY = 8


def _anchored_groups(requests: Iterable[Request]) -> list[list[Request]]:
    groups: list[tuple[set[str], list[Request]]] = []
    for request in requests:
        met = [group for group in groups if not group[0].isdisjoint(request.anchors)]
        if not met:
            groups.append((set(request.anchors), [request]))
            continue
        anchors, members = met[0]
        for other in met[1:]:
            anchors |= other[0]
            members += other[1]
            groups.remove(other)
        anchors |= request.anchors
        members.append(request)
    return [members for _, members in groups]


def _may_use_data_of(party: Party, owner: Party) -> bool:
    """Programs that share a source share what it runs before main, unless that can be left dormant in some."""
    data = [found for path in owner.started.keys() - party.started.keys() for found in owner.started[path]]
    return any(
        party.context.command.is_lto or all(map(party.scene.mentions, (*d.qualifier[-1:], d.name))) for d in data
    )


class Placement:
    def __init__(
        self, facts: Facts, contexts: Contexts, homes: Homes, guesser: Guesser | None, *, splits: bool, is_pooled: bool
    ) -> None:
        """With `splits`, a long source is cut up, so that an edit recompiles little and -j has work."""
        self._facts = facts
        self._contexts = contexts
        self._homes = homes
        self._guesser = guesser
        self._splits = splits
        self._is_pooled = is_pooled
        self._scenes: dict[object, tuple[list[str], Scene]] = {}
        self._reasons: dict[Scene, str] = {}
        self._switches = Switches(facts, homes.is_bound)

    def _switch(self, requests: list[Request], definitions: list[str], pieces: int) -> Switch | None:
        """By default only for a source that is not cut up, since a switch brings in every header's definitions."""
        wishes = {request.wants_switch for request in requests}
        is_wanted = True in wishes or (wishes == {None} and pieces == 1 and self._guesser is not None)
        return self._switches.for_definitions(definitions, requests[0].context) if is_wanted else None

    def _party(self, requests: list[Request], pieces: int) -> Party:
        context = requests[0].context
        definitions = list(dict.fromkeys(path for request in requests for path in request.definitions or ()))
        arguments = frozenset[str]().union(*(request.instance.argument_words for request in requests))
        switch = self._switch(requests, definitions, pieces)
        # Pieces would repeat what they guess. Where headers are light, another round costs less.
        is_cheaper_later = pieces > 1 and context.is_light
        may_guess = not switch and not is_cheaper_later and all(request.may_guess for request in requests)
        cycle = self._cycle(requests) if may_guess else []
        key = (context, tuple(definitions), arguments, switch, may_guess, tuple(cycle))
        if key not in self._scenes:
            guesses = []
            if may_guess and self._guesser:
                guesses = self._guesser.guesses(context, definitions, arguments)
                guesses += [path for path in cycle if path not in guesses + definitions]
            roots = [*(switch.brought if switch else ()), *guesses, *definitions]
            reached = [p for p in context.includes.reach(roots) if not context.includes.is_standard(p)]
            added = [*(path for path in reached if path not in context.headers), *definitions]
            outlines = {path: self._facts.outline(path) for path in added}
            self._scenes[key] = guesses, Scene(context, outlines, definitions, arguments)
        return Party(context, requests, definitions, *self._scenes[key], switch, self._homes.withdrawn_macros(requests))

    def _cycle(self, requests: list[Request]) -> list[str]:
        """Where a chain comes back to a file, those on the way. The compiler then follows the recursion itself."""
        chains = [[path for link in r.chain for path in link.definitions or ()] for r in requests if r.parent]
        files = {path for chain in chains if len(set(chain)) + 2 < len(chain) for path in chain}
        outlines = {path: self._facts.outline(path) for path in sorted(files) if not self._homes.is_known_bound(path)}
        return [path for path, outline in outlines.items() if not state.has_private_names(outline)]

    def _parties(
        self, requests: Iterable[Request], pieces: int = 1, *, is_cut: bool = True
    ) -> dict[tuple[object, ...], Party]:
        """The first item of each key is what parties must have in common to share a source."""
        grouped: dict[tuple[object, ...], list[Request]] = defaultdict(list)
        for request in requests:
            definitions = request.definitions or ()
            is_private = any(state.has_private_names(self._facts.outline(path)) for path in definitions)
            is_private = is_private and not self._switch([request], list(definitions), pieces)
            apart = (
                request.context.command,
                request.group,
                request.instance.form is Form.CLASS_TABLE,
                request.context if request.company >= Company.SAME_CONTEXT else None,
                definitions if request.company >= Company.SAME_DEFINITIONS else None,
                zlib.crc32(ascii(definitions).encode()) % pieces if is_cut else 0,
            )
            is_private = is_private and not request.is_by_class
            grouped[apart, request.context, definitions if is_private else None].append(request)
        return {key: self._party(members, pieces) for key, members in grouped.items()}

    def _pieces(self, requests: Sequence[Request]) -> int:
        """A power of two, so that it seldom changes, and a file stays in its piece when others come and go."""
        if not self._splits or len(requests) < 2 * _FEWEST_LINES_TO_SPLIT_OFF:
            return 1
        contexts = {request.context for request in requests}
        headers = {path: o.size for context in contexts for path, o in context.headers.items()}
        weight = max(sum(o.size for o in context.headers.values()) for context in contexts)
        cost = max(_FEWEST_LINES_TO_SPLIT_OFF, weight // _HEADER_BYTES_THAT_COST_A_LINE, len(headers))
        return 1 << max(0, (len(requests) // cost).bit_length() - 1)

    def _has_start_up(self, party: Party) -> bool:
        home = party.context.home
        modules = self._facts.modules(home.object, noted=False) if isinstance(home, Source) else []
        return not modules or any(
            module.has_initializer or module.has_own_start_up or module.is_lto for module in modules
        )

    def send_home_if_need_be(self, requests: Sequence[Request]) -> None:
        away = [request for request in requests if request.context.home and not request.is_at_home]
        for party in self._parties(away, self._pieces(away), is_cut=False).values():
            if party.scene not in self._reasons:
                self._reasons[party.scene] = next(
                    own_code.ties(party.scene, has_start_up=self._has_start_up(party)), ""
                )
            reason = self._reasons[party.scene] or self._homes.why_headers_are_bound(party.context)
            for request in party.requests if reason else ():
                self._homes.send_home(request, reason)

    def place(self, requests: Sequence[Request], settled: list[Unit]) -> list[Unit]:
        """New units for the requests. A settled unit that shares an anchor with one is taken out and made anew."""
        self.send_home_if_need_be(requests)
        if self._guesser:
            self._join_hosted(requests)
        free = [request for request in requests if not request.anchors and not request.failure]
        parties = self._parties(free, self._pieces(free))
        tied = [request for request in requests if request.anchors and not request.failure]
        anchors = set[str]().union(*(request.anchors for request in tied))
        while reopened := [unit for unit in settled if anchors and not anchors.isdisjoint(unit.anchors)]:
            for unit in reopened:
                settled.remove(unit)
                anchors |= unit.anchors
                for request in unit.requests:
                    request.anchors |= unit.anchors
                tied = [*unit.requests, *tied]
        units = list(filter(None, map(self._anchored_unit, _anchored_groups(tied))))
        units += self._merged(parties)
        for unit in units:
            self._order_definitions(unit)
        return units

    def _join_hosted(self, requests: Sequence[Request]) -> None:
        """A source that is compiled again anyway takes all that it asks for, which saves parsing its headers."""
        hosted = {request.context for request in requests if request.is_at_home and not request.failure}
        for request in requests:
            is_plain = request.instance.form is not Form.CLASS_TABLE and not request.attempts
            is_private = any(state.has_private_names(self._facts.outline(path)) for path in request.definitions or ())
            if request.context in hosted and isinstance(request.context.home, Source) and is_plain and not is_private:
                self._homes.send_home(request, "")

    def _may_join(self, party: Party, unit: Unit) -> bool:
        others = unit.parties if self._is_pooled else ()
        is_unclear = any(_may_use_data_of(party, other) or _may_use_data_of(other, party) for other in others)
        return not is_unclear and not unit.stage.objection(party.scene)

    def _merged(self, parties: dict[tuple[object, ...], Party]) -> list[Unit]:
        units: dict[object, list[Unit]] = defaultdict(list)
        for key, party in parties.items():
            apart = (key[0], party.switch and party.switch.prelude, *party.restored)
            unit = next((u for u in units[apart][-_MOST_UNITS_TO_TRY:] if self._may_join(party, u)), None)
            if not unit:
                unit = Unit(party.context.command)
                units[apart].append(unit)
            unit.parties.append(party)
            unit.stage.add(party.scene)
        return [unit for same in units.values() for unit in same]

    def _anchored_unit(self, requests: list[Request]) -> Unit | None:
        hosts = list(dict.fromkeys(host for request in requests for host in request.hosts))
        parties = list(self._parties(requests).values())
        parties.sort(key=lambda party: party.context.home not in hosts)
        unit = Unit(hosts[0].command if hosts else parties[0].context.command, hosts, parties)
        if objection := self._objection(unit):
            if any(party.guesses or party.switch for party in parties):
                for request in requests:
                    request.may_guess = request.wants_switch = False
                return self._anchored_unit(requests)
            reason = next((r.reason_to_host for r in requests if r.reason_to_host), "")
            files = sorted({path for request in requests for path in request.definitions or ()})
            reason = reason or f"{', '.join(files)} may be compiled only once"
            for request in requests:
                request.fail(Fault.UNSURE, f"{reason}, and those who need it differ in {objection}")
            return None
        return unit

    def _objection(self, unit: Unit) -> str:
        asking = {party.context.home for party in unit.parties}
        silent = self._contexts.of_sources([host for host in unit.hosts if host not in asking])
        # What a generated source needs in turn is in that source's own scene already.
        scenes = [party.scene for party in unit.parties if not isinstance(party.context.home, Unit)]
        scenes = [*(Scene(context, context.code, context.code, frozenset()) for context in silent), *scenes]
        for scene in scenes:
            if flags := scene.context.command.differences(unit.command, scene.words):
                return f"the options {' '.join(flags)}"
        if len({_asker(scene.context) for scene in scenes}) > 1:
            for scene in scenes:
                if objection := unit.stage.objection(scene):
                    return objection
                unit.stage.add(scene)
        return self._clash_of_hosts(unit.hosts)

    def _clash_of_hosts(self, hosts: Sequence[Source]) -> str:
        """Two sources compiled as one must not see each other's file-local names."""
        outlines = [self._facts.outline(host.path) for host in hosts] if len(hosts) > 1 else []
        for host, outline in zip(hosts, outlines, strict=False):
            own = {d.name for d in outline.declarations if d.is_internal} | outline.macros.keys()
            for other in outlines:
                if other is not outline and (names := own & other.words):
                    return f"the name {min(names)} in {host.path}"
        return ""

    def _order_definitions(self, unit: Unit) -> None:
        """Each file once, guarded or not, and those whose private names could leak last."""
        includes = unit.parties[0].context.includes
        wanted = dict.fromkeys(path for party in unit.parties for path in [*party.guesses, *party.definitions])
        read = {path for party in unit.parties for path in party.context.headers}
        read.update(path for party in unit.parties if party.switch for path in party.switch.brought)
        for context in self._contexts.of_sources(unit.hosts):
            read.update(context.headers, context.code)
        paths = {path for path in wanted.keys() - read if self._homes.source_at(path) not in unit.hosts}
        brought = {path: set(includes.reach([path])) for path in paths}
        inner = {p for outer, reached in brought.items() for p in reached & paths if outer not in brought[p]}
        outer = [path for path in wanted if path in paths and path not in inner]
        unit.definitions = sorted(outer, key=lambda path: state.has_private_names(self._facts.outline(path)))


def _asker(context: Context) -> object:
    return context.home or context
