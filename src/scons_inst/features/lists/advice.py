"""Instances that no list can hold, and the lines that make them inside a source of the user's."""

import os
from collections.abc import Sequence

from scons_inst.engine.main import Engine
from scons_inst.engine.records import Definitions, Owner, Unit
from scons_inst.features.lists.paths import IncludeNames


def _includes(engine: Engine, owner: Owner, paths: list[str]) -> list[str]:
    names = IncludeNames(engine, owner.command, os.path.dirname(engine.locator.companions.origin(owner.name)) or ".")
    return [names.line(path) for path in dict.fromkeys(paths) if path != owner.name]


def _heading(engine: Engine, owner: Owner, reason: str) -> tuple[str, str]:
    path = engine.locator.companions.origin(owner.name)
    return path, f"inst: some instances can be made only inside {path}, because {reason}"


def at_the_end(engine: Engine, unit: Unit, reason: str, host: Owner | None = None) -> str:
    """Of the unit's owner, or of another `host`."""
    attempts = [*unit.plan.attempts, *(failure.attempt for failure in unit.plan.failures)]
    files = [*(each.path for each in unit.plan.definitions), *(path for each in attempts for path in each.files)]
    headers = [each.header for each in unit.plan.definitions if each.header] if host else []
    lines = sorted({attempt.spelling.line for attempt in unit.plan.spelt if attempt.spelling})
    path, heading = _heading(engine, host or unit.owner, reason)
    added = [*_includes(engine, host or unit.owner, [*headers, *files]), *lines]
    return "\n    ".join([f"{heading}\n  add to the end of {path}:", *added])


def after_the_headers(engine: Engine, owner: Owner, definitions: Sequence[Definitions], reason: str) -> str:
    """For a source whose own code needs the definitions."""
    path, heading = _heading(engine, owner, reason)
    headers = ", ".join(dict.fromkeys(os.path.basename(each.header) for each in definitions if each.header))
    place = f"after the include that brings {headers}" if headers else "at its end"
    return "\n    ".join(
        [f"{heading}\n  add to {path}, {place}:", *_includes(engine, owner, [each.path for each in definitions])]
    )
