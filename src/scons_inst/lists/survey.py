"""The instances that a list must hold: the loop's result, gathered into as few sources as possible."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scons_inst.engine import closure, messages, plain
from scons_inst.engine.builder import Builder, Style, Workshop
from scons_inst.engine.command import CompileCommand
from scons_inst.engine.facts import Facts
from scons_inst.engine.host import Host, Target
from scons_inst.engine.needs import Needs
from scons_inst.engine.probe import trials
from scons_inst.engine.record import LIST_FOLDER
from scons_inst.engine.request import Request
from scons_inst.engine.unit import Unit
from scons_inst.errors import InstError


@dataclass
class Survey:
    shop: Workshop
    units: list[Unit]
    """Those without hosts can be listed. The others show what must be written in a source of the user's."""
    commands: dict[Request, CompileCommand]
    """The command with which the target that needs the request compiles its list."""


def survey(targets: Sequence[Target], host: Host, facts: Facts, style: Style) -> Survey:
    """Targets that share a list are taken in turn. What is listed for one is not listed again for the next."""
    targets = [replace(target, folder=os.path.join(target.folder, LIST_FOLDER), cache=None) for target in targets]
    listed: set[str] = set()
    commands: dict[Request, CompileCommand] = {}
    shops = []
    for target, trial in zip(targets, trials(targets, host, facts), strict=True):
        if trial.status and not trial.undefined:
            raise InstError(f"inst: {target.name} does not link, for a reason other than instances:\n{trial.complaints}")
        needs = Needs(target, trial, host, facts)
        needs.supplied = frozenset(listed)
        shops.append(shop := closure.workshop([needs], host, facts, style))
        loop = closure.Closure([needs], host, shop)
        loop.run()
        loop.conclude(needs)
        plain.respell(needs.units, shop)
        made = [request for request in needs.requests if not request.failure]
        commands |= dict.fromkeys(made, target.read_command())
        listed.update(symbol for request in made if not request.hosts for symbol in request.symbols)
    builder = Builder(replace(shops[0], warn=lambda text: None))
    builder.build(list(commands))
    if builder.failed:
        raise InstError(messages.failures(builder.failed, targets[0].name, shops[0]))
    for shop in shops:
        shop.compiler.forget_the_rest()
    return Survey(shops[0], builder.units, commands)
