"""Instances that no list can hold, and the lines that make them inside a source of the user's."""

import os
from collections.abc import Iterable, Sequence

from scons_inst.cache.compiles import Task
from scons_inst.engine.main import Engine
from scons_inst.engine.records import Definitions, Owner, Unit
from scons_inst.features.lists.paths import IncludeNames
from scons_inst.features.plain import PlainSpellings
from scons_inst.names.spelling import HELPERS, whole_class


def _includes(engine: Engine, owner: Owner, paths: list[str]) -> list[str]:
    names = IncludeNames(engine, owner.command, os.path.dirname(engine.locator.companions.origin(owner.name)) or ".")
    return [names.line(path) for path in dict.fromkeys(paths) if path != owner.name]


def _heading(engine: Engine, owner: Owner, reason: str) -> tuple[str, str]:
    path = engine.locator.companions.origin(owner.name)
    return path, f"inst: some instances can be made only inside {path}, because {reason}"


def _to_add(engine: Engine, unit: Unit, reason: str, host: Owner, headers: list[str], lines: Iterable[str]) -> str:
    attempts = [*unit.plan.attempts, *(failure.attempt for failure in unit.plan.failures)]
    files = [*(each.path for each in unit.plan.definitions), *(path for each in attempts for path in each.files)]
    path, heading = _heading(engine, host, reason)
    added = [*_includes(engine, host, [*headers, *files]), *sorted(set(lines))]
    return "\n    ".join([f"{heading}\n  add to the end of {path}:", *added])


def at_the_end(engine: Engine, unit: Unit, reason: str) -> str:
    """Of the unit's owner, whose own code asks for the instances. So one that needs helper templates gets no line."""
    lines = [attempt.spelling.line for attempt in unit.plan.spelt if attempt.spelling]
    return _to_add(engine, unit, reason, unit.owner, [], [line for line in lines if HELPERS not in line])


def in_another_source(engine: Engine, unit: Unit, reason: str, host: Owner) -> Task[str]:
    plain, worked = PlainSpellings(), [(each.spelling, each.instance) for each in unit.plan.spelt if each.spelling]
    yield from plain.learn(engine, unit.owner, worked)
    lines = []
    for spelling, instance in worked:
        line = plain.of(spelling).line
        lines.append(whole_class(instance.scope).line if HELPERS in line and instance.is_member_of_template else line)
    return _to_add(engine, unit, reason, host, [each.header for each in unit.plan.definitions if each.header], lines)


def after_the_headers(engine: Engine, owner: Owner, definitions: Sequence[Definitions], reason: str) -> str:
    """For a source whose own code needs the definitions."""
    path, heading = _heading(engine, owner, reason)
    headers = ", ".join(dict.fromkeys(os.path.basename(each.header) for each in definitions if each.header))
    place = f"after the include that brings {headers}" if headers else "at its end"
    return "\n    ".join(
        [f"{heading}\n  add to {path}, {place}:", *_includes(engine, owner, [each.path for each in definitions])]
    )
