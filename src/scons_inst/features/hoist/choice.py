"""From the objects of an ordinary build to the sections of a list."""

import itertools
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from scons_inst.binary.graph import graph_of
from scons_inst.features.hoist import cost, flags, preamble
from scons_inst.features.hoist.census import Census
from scons_inst.features.hoist.common import Headers, Member, circles, common_size
from scons_inst.features.hoist.listing import Section
from scons_inst.features.hoist.plan import SMALLEST_OPTIMISED, Mapper, Plan

_MOST_PLANS = 24
"""For each compile command; each one reads its headers."""
_RIVAL_PLANS = 4
_LEAST_GAIN = 0.03
"""Of its sources' compile time. Below it, the error of the estimate decides."""


@dataclass
class Choice:
    sections: list[Section] = field(default_factory=list)
    gain: float = 0
    total: float = 0
    """The seconds that the ordinary compiles take."""
    refusals: dict[str, str] = field(default_factory=dict)
    """Why a source is in no section, where it repeats instances."""
    reasons: list[str] = field(default_factory=list)
    """Why some sources get no section."""


class _Chooser:
    """For sources with one compile command."""

    def __init__(self, members: list[Member], folder: str, each: Mapper, choice: Choice) -> None:
        self._folders = (os.path.join(folder, str(number)) for number in itertools.count())
        self._each = each
        self._choice = choice
        self._command = members[0].client.command
        self._census = Census(is_optimised=flags.is_optimised(self._command))
        self._rates = cost.rates(is_optimised=self._census.is_optimised)
        texts = {member: member.client.directives or member.client.text for member in members}
        samples = {(os.path.dirname(member.client.path), text): member for member, text in texts.items()}
        headers = dict(zip(samples, each(lambda key: self._read(samples[key], key[1]), samples), strict=True))
        for member, text in texts.items():
            member.headers = headers[os.path.dirname(member.client.path), text]
            self._census.add(member, graph_of(member.object))
        self._members = [member for member in members if member.headers]
        self._seconds = {member: self._ordinary_cost(member) for member in self._members}
        choice.total += sum(self._seconds.values())
        self._declined = [(-1.0, "compiling their headers once more would cost more than the repeated ones do")]
        """Reasons, each with how near its plan came to paying."""
        self._served: set[Member] = set()

    @staticmethod
    def _read(member: Member, text: str) -> Headers | None:
        reading = member.client.read(text)
        client = member.client
        has_preamble = client.directives is not None and preamble.Preamble.of(client.outline) is not None
        if not reading:
            return None
        return Headers.of(reading, has_preamble and preamble.suits_headers(reading, is_clang=client.is_clang))

    def _ordinary_cost(self, member: Member) -> float:
        sizes = [size for size in self._census.holdings[member].sizes.values() if size]
        return cost.of_reading(common_size([member]) + len(member.client.text)) + self._rates.of_code(sizes)

    def _hope(self, circle: Sequence[Member]) -> float:
        """No plan for these sources can gain more."""
        copies = self._census.copies(circle)
        return sum(
            max(0, copies[name] * self._rates.saved - 1) * self._rates.of_code([size])
            for name, size in self._census.sizes(copies).items()
        )

    def _least_gain(self, circle: Sequence[Member]) -> float:
        """The instances must pay for themselves; precompiled includes may make up the margin."""
        margin = _LEAST_GAIN * sum(self._seconds[member] for member in circle)
        return max(0, margin - self._gain_of_preambles(circle))

    def _decline(self, plan: Plan) -> None:
        saved, spent = plan.balance()
        if plan.objection:
            reason = plan.objection
        elif saved:
            reason = f"moving them would save about {saved:.1f} s and cost {spent:.1f} s"
            reason += ", too little to be sure of" * (saved > spent)
        elif self._census.is_optimised:
            reason = (
                f"those that they repeat are inlined, under {SMALLEST_OPTIMISED} bytes, or cannot leave their sources"
            )
        else:
            reason = "those that they repeat are too small, or cannot leave their sources"
        self._declined.append((saved / spent, reason))

    def _gain_of_preambles(self, members: Sequence[Member]) -> float:
        alike = defaultdict(list)
        for member in members if preamble.suits_command(self._command) else ():
            if member not in self._served and member.headers and member.headers.can_be_precompiled:
                alike[preamble.likeness(member.client.path, member.client.text)].append(member)
        groups = [group for group in alike.values() if len(group) >= preamble.FEWEST_SOURCES]
        return sum(cost.saved_by_precompiling(common_size(group[:1]), len(group)) for group in groups)

    def _accept(self, plan: Plan) -> None:
        names = list(dict.fromkeys(member.name for member in plan.members))
        lines = plan.lines()
        self._choice.sections.append(Section(flags.build_kind(self._command), names, plan.includes, lines))
        self._choice.gain += plan.gain + self._gain_of_preambles(plan.members)
        self._served.update(plan.members)
        for member, spared in [(member, plan.spared(member)) for member in plan.members]:
            sizes = self._census.holdings[member].sizes
            self._census.holdings[member].sizes = {name: size for name, size in sizes.items() if name not in spared}

    def _try(self, plan: Plan) -> list[tuple[Member, ...]]:
        """Accept it, or return the circles to try in its place."""
        refusals = plan.refusals(self._each)
        offer = None if refusals else plan.settle(self._each)
        refusals = plan.refusals(self._each, offer) if offer else refusals
        self._choice.refusals.update({member.name: reason for member, reason in refusals.items()})
        if offer and not refusals and plan.gain > self._least_gain(plan.members):
            self._accept(plan)
        elif not refusals:
            self._decline(plan)
        rest = tuple(member for member in plan.members if member not in refusals)
        return [circle for circle in (rest, tuple(refusals)) if 1 < len(circle) < len(plan.members)]

    def run(self) -> None:
        waiting, plans = circles(self._members), dict[tuple[Member, ...], Plan]()
        tried, known, budget = set(waiting), len(self._choice.sections), _MOST_PLANS
        while budget:
            hopes = {circle: self._hope(circle) for circle in waiting}
            margins = {c: hopes[c] - cost.of_reading(common_size(c)) - self._least_gain(c) for c in waiting}
            # A circle with few common headers promises much, though few of its instances can be declared with them.
            waiting = sorted((c for c in waiting if margins[c] > 0), key=lambda c: -margins[c] * common_size(c))
            if not waiting:
                break
            for circle in waiting[:_RIVAL_PLANS]:
                if circle not in plans and budget:
                    plans[circle], budget = Plan(circle, self._census, next(self._folders)), budget - 1
            gains = {circle: plans[circle].gain for circle in waiting if circle in plans}
            best, count = max(gains, key=gains.__getitem__), len(self._choice.sections)
            if gains[best] <= self._least_gain(best):
                for circle in gains:
                    self._decline(plans[circle])
                waiting = [circle for circle in waiting if circle not in gains]
                continue
            waiting.remove(best)
            waiting += [circle for circle in self._try(plans[best]) if circle not in tried]
            tried.update(waiting)
            if len(self._choice.sections) > count:
                plans.clear()
        if len(self._choice.sections) == known:
            self._choice.reasons.append(f"no instances move from {_some(self._members)}: {max(self._declined)[1]}")


def _some(members: Sequence[Member]) -> str:
    names = [member.name for member in members]
    return ", ".join(names) if len(names) < 4 else f"{names[0]} and {len(names) - 1} other sources"


def choose(members: Sequence[Member], folder: str, each: Mapper) -> Choice:
    """`folder` is for trials; `each` maps a function over items, in parallel."""
    choice, by_command = Choice(), defaultdict(list)
    for member in sorted(members, key=lambda member: (member.name, member.object)):
        by_command[member.client.command.words].append(member)
    alone = [group[0] for group in by_command.values() if len(group) == 1]
    for number, group in enumerate(group for group in by_command.values() if len(group) > 1):
        if objection := flags.objection(group[0].client.command):
            choice.reasons.append(f"no instances move from {_some(group)}: {objection}")
        else:
            _Chooser(group, os.path.join(folder, str(number)), each, choice).run()
    if alone:
        choice.reasons.append(f"no instances move from {_some(alone)}: no other source has the same flags")
    # Variants of one project, such as static and shared objects, often come to the same section.
    choice.sections = list({repr(section): section for section in choice.sections}.values())
    served = {name for section in choice.sections for name in section.sources}
    choice.refusals = {name: reason for name, reason in choice.refusals.items() if name not in served}
    return choice
