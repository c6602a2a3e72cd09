"""After an edit that changes no declaration and brings no new word, the same sources are just compiled again."""

import os
import shutil
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from scons_inst.engine import diagnostics, process
from scons_inst.engine.facts import Facts, Library
from scons_inst.engine.growth import Watchdog
from scons_inst.engine.host import Host, Target
from scons_inst.engine.includes import detour_flags, way_to_top
from scons_inst.engine.recipes import Recipe, gist, places_digest, symbols_digest
from scons_inst.engine.record import RECIPES_NAME, Record, load_json, save_json
from scons_inst.source.words import KEYWORDS


@dataclass
class _Compile:
    """A job."""

    target: Target
    recipe: Recipe
    outcome: process.Outcome | None = None

    def __post_init__(self) -> None:
        self.stem = os.path.join(self.target.folder, self.recipe.name)
        self.command = self.target.all_sources[self.recipe.command].command
        flags = [*self.recipe.flags, *detour_flags(self.target.folder)]
        self.line = self.command.line(f"{self.stem}.cpp", f"{self.stem}.o", *flags)

    def __call__(self) -> None:
        self.outcome = process.run(self.line, self.command.environment, Watchdog(self.command, f"{self.stem}.cpp"))


@dataclass
class _Stale:
    record: Record
    facts: Facts
    recipes: list[Recipe]
    outdated: list[Recipe]


def _is_harmless(path: str, recipe: Recipe, facts: Facts) -> bool:
    if path not in recipe.gists:
        return False
    outline = facts.glance(path)
    return gist(outline) == recipe.gists[path][0] and outline.words - KEYWORDS <= set(recipe.gists[path][1])


def _examine(target: Target, settings: str, facts: Facts) -> _Stale | None:
    """None unless all that has changed are harmless edits."""
    record = Record.load(target.folder, facts)
    recipes = [Recipe(*each) for each in load_json(os.path.join(target.folder, RECIPES_NAME)) or ()]
    names = {os.path.join(target.folder, f"{recipe.name}.o") for recipe in recipes}
    if not record or not recipes or record.settings != settings or names != record.generated.keys():
        return None
    editable = {f"file:{path}" for recipe in recipes for path in recipe.gists} & record.notes.keys()
    if not facts.confirm({key: answer for key, answer in record.notes.items() if key not in editable}):
        return None
    edited = {key[5:] for key in editable if facts.digest(key[5:]) != record.notes[key]}
    outdated = [recipe for recipe in recipes if not edited.isdisjoint(recipe.files)]
    for recipe in outdated:
        changed = [path for path, digest in recipe.files.items() if facts.peek(path) != digest]
        is_at_hand = os.path.isfile(os.path.join(target.folder, f"{recipe.name}.cpp"))
        if not is_at_hand or recipe.way_to_top != way_to_top(target.folder):
            return None
        if recipe.places != places_digest(recipe.files, facts):
            return None
        if not all(_is_harmless(path, recipe, facts) for path in changed):
            return None
    return _Stale(record, facts, recipes, outdated) if outdated else None


def _take(job: _Compile, target: Target, stale: _Stale, recipe: Recipe) -> bool:
    """False if the new object differs in its symbols, so that the loop must run after all."""
    path, facts = os.path.join(target.folder, f"{recipe.name}.o"), stale.facts
    if not job.outcome or job.outcome.status:
        return False
    if symbols_digest(facts.modules(f"{job.stem}.o", noted=False)) != recipe.symbols:
        return False
    if path != f"{job.stem}.o":
        shutil.copyfile(f"{job.stem}.o", path)
        facts.library.digests.pop(path, None)
    stale.record.generated[path] = facts.digest(path)
    recipe.files.update({each: facts.peek(each) for each in recipe.files})
    return True


def refresh(digests: Mapping[Target, str], host: Host, library: Library) -> dict[Target, Record]:
    """The records of those targets for which it was enough. `digests` are of their settings."""
    stale = {t: found for t, settings in digests.items() if (found := _examine(t, settings, Facts(host, library)))}
    holders = defaultdict(list)
    for target, found in stale.items():
        for recipe in found.outdated:
            holders[recipe.name].append((target, recipe))
    jobs = {name: _Compile(*pairs[0]) for name, pairs in holders.items()}
    if jobs:
        step = "edited definitions" + f", shared with {len(stale) - 1} more" * (len(stale) > 1)
        host.announce(next(iter(stale)).name, step, [job.line for job in jobs.values()])
    for job in jobs.values():
        Path(f"{job.stem}.json").unlink(missing_ok=True)
        library.digests.pop(f"{job.stem}.o", None)
    host.run(list(jobs.values()))
    records = {}
    for target, found in stale.items():
        if all(_take(jobs[recipe.name], target, found, recipe) for recipe in found.outdated):
            save_json(os.path.join(target.folder, RECIPES_NAME), found.recipes)
            found.record.notes = found.facts.notes
            found.record.save(target.folder, found.facts)
            records[target] = found.record
    for job in jobs.values():
        if job.target in records and job.outcome and job.outcome.output.strip():
            host.warn(diagnostics.for_user(job.outcome.output, f"{job.stem}.cpp"))
    return records
