"""The instances that a list must hold: the loop's result, gathered into as few sources as possible."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scons_inst.engine import closure, plain
from scons_inst.engine.facts import Facts
from scons_inst.engine.host import Host, Target
from scons_inst.engine.needs import Needs
from scons_inst.engine.probe import trials
from scons_inst.engine.record import LIST_FOLDER
from scons_inst.engine.request import Request
from scons_inst.engine.reserved import Reserved
from scons_inst.engine.unit import Guard, Unit
from scons_inst.engine.workshop import Style, Workshop
from scons_inst.errors import InstError
from scons_inst.names.spelling import HELPERS
from scons_inst.toolchain.command import CompileCommand


@dataclass
class Survey:
    shop: Workshop
    units: list[Unit]
    """Those without hosts can be listed. The others show what must be written in a source of the user's."""
    guards: dict[Unit, list[Guard]]
    commands: dict[Request, CompileCommand]
    """The command with which the target that needs the request compiles its list."""


def survey(targets: Sequence[Target], host: Host, facts: Facts, style: Style) -> Survey:
    """Targets that share a list are taken in turn. What is listed for one is not listed again for the next."""
    targets = [replace(target, folder=os.path.join(target.folder, LIST_FOLDER), cache=None) for target in targets]
    listed: set[str] = set()
    loops = []
    for target, trial in zip(targets, trials(targets, host, facts), strict=True):
        if trial.status and not trial.undefined:
            raise InstError(
                f"inst: {target.name} does not link, for a reason other than instances:\n{trial.complaints}"
            )
        needs = Needs(target, trial, host, facts)
        needs.supplied = frozenset(listed)
        loops.append(loop := closure.Closure([needs], host, closure.workshop([needs], host, facts, style)))
        loop.run()
        loop.conclude(needs)
        listed.update(symbol for r in needs.requests if not r.hosts and not r.failure for symbol in r.symbols)
    loop, shop = loops[0], loops[0].shop
    for other in loops[1:]:
        loop.links += other.links
        loop.builder.units += other.builder.units
    plain.respell(loop.builder.units, shop)
    loop.gather(from_the_sources=not style.is_plain_only)
    if any(
        HELPERS in request.spelling.result for u in loop.builder.units for request in u.requests if request.spelling
    ):
        plain.respell(loop.builder.units, shop)
        loop.gather()
    for needs in loop.links:
        if complaints := loop.complaints(needs) if not needs.target.link.is_shared else "":
            raise InstError(complaints)
    for each in loops:
        each.shop.compiler.forget_the_rest()
    own = {needs: needs.target.read_command() for needs in loop.links}
    commands = {request: command for needs, command in own.items() for request in needs.requests}
    guards = {unit: Reserved.guards_in_use(unit, loop.builder.made(unit)) for unit in loop.builder.units}
    return Survey(shop, loop.builder.units, guards, commands)
