"""After an edit that changes no declaration and brings no new word, the loop need not run.

The same sources are compiled again, or only the edited file's functions, as an overlay.
"""

import os
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from scons_inst.cxx.words import KEYWORDS
from scons_inst.engine.basis import Basis
from scons_inst.engine.facts import Facts, Library
from scons_inst.engine.growth import Watchdog
from scons_inst.engine.host import Host, Target
from scons_inst.engine.includes import detour_flags, way_to_top
from scons_inst.engine.recipes import Recipe, gist, places_digest, symbols_digest
from scons_inst.engine.record import RECIPES_NAME, Record, load_json, save_json
from scons_inst.render import encode, write_atomically
from scons_inst.toolchain import diagnostics, process

if TYPE_CHECKING:
    from scons_inst.engine.overlay import Overlay

_OVERLAY = "_edits"
_SMALL_SHARE = 1 / 3


@dataclass(eq=False)
class _Stale:
    target: Target
    record: Record
    facts: Facts
    recipes: list[Recipe]
    outdated: list[Recipe]
    """Those that have not been dealt with yet."""

    def object(self, recipe: Recipe, suffix: str = "") -> str:
        return os.path.join(self.target.folder, f"{recipe.name}{suffix}.o")

    def changed(self, recipe: Recipe) -> list[str]:
        """Since its last whole compile."""
        return [path for path, digest in recipe.files.items() if self.facts.peek(path) != digest]

    def _install(self, made: str, path: str) -> None:
        if path != made:
            for suffix in (".o", ".cpp"):
                shutil.copyfile(made.removesuffix(".o") + suffix, path.removesuffix(".o") + suffix)
        self.facts.library.digests.pop(path, None)
        self.record.generated[path] = self.facts.digest(path)

    def take_overlay(self, recipe: Recipe, made: str) -> None:
        path, inputs = self.object(recipe, _OVERLAY), self.record.inputs
        if path not in inputs:
            inputs.insert(inputs.index(self.object(recipe)), path)
        self._install(made, path)
        self.outdated.remove(recipe)

    def take_whole(self, recipe: Recipe, made: str) -> None:
        self._install(made, self.object(recipe))
        self.outdated.remove(recipe)
        basis = recipe.basis and Basis.restored(recipe.basis).after_whole_compile(self.changed(recipe), self.facts)
        files = {path: self.facts.peek(path) for path in recipe.files}
        self.recipes[self.recipes.index(recipe)] = recipe._replace(files=files, basis=basis)
        overlay = self.object(recipe, _OVERLAY)
        if self.record.generated.pop(overlay, None):
            self.record.inputs.remove(overlay)
            del self.facts.notes[f"file:{overlay}"]
        for suffix in (".o", ".cpp"):
            Path(overlay).with_suffix(suffix).unlink(missing_ok=True)


Holders = list[tuple[_Stale, Recipe]]
"""The targets that have a copy of one object."""


class _Compile:
    """A job, which works in the folder of the first holder."""

    def __init__(self, holders: Holders, overlay: "Overlay | None" = None) -> None:
        self.holders, self.overlay = holders, overlay
        stale, recipe = holders[0]
        self.object = stale.object(recipe, _OVERLAY if overlay else "")
        self.source = self.object.removesuffix(".o") + ".cpp"
        self.command = stale.target.all_sources[recipe.command].command
        flags = [*recipe.flags, *detour_flags(stale.target.folder), *(overlay.flags if overlay else ())]
        self.line = self.command.line(self.source, self.object, *flags)
        self.status, self.output = 1, ""

    def __call__(self) -> None:
        Path(self.object).with_suffix(".json").unlink(missing_ok=True)
        if self.overlay:
            write_atomically(self.source, encode(self.overlay.text()))
        self.status, self.output = process.run(self.line, self.command.environment, Watchdog(self.command, self.source))

    def conclude(self) -> bool:
        """False if the object is not what the loop's decisions rested on."""
        first, recipe = self.holders[0]
        first.facts.library.digests.pop(self.object, None)
        if self.status:
            return False
        if self.overlay:
            is_right = self.overlay.accept(self.object)
        else:
            is_right = symbols_digest(first.facts.modules(self.object, noted=False)) == recipe.symbols
        for stale, own in self.holders if is_right else ():
            (stale.take_overlay if self.overlay else stale.take_whole)(own, self.object)
        return is_right

    @property
    def shows_a_users_error(self) -> bool:
        return any(not error.own_line for error in diagnostics.errors_in(self.output, self.source))


def _is_harmless(path: str, recipe: Recipe, facts: Facts) -> bool:
    if path not in recipe.gists:
        return False
    outline, (old_gist, words, variables) = facts.glance(path), recipe.gists[path]
    return gist(outline, variables) == old_gist and outline.words - KEYWORDS <= set(words)


def _examine(target: Target, settings: str, facts: Facts) -> _Stale | None:
    """None unless all that has changed are harmless edits."""
    record = Record.load(target.folder, facts)
    recipes = [Recipe(*each) for each in load_json(os.path.join(target.folder, RECIPES_NAME)) or ()]
    if not record or not recipes or record.settings != settings:
        return None
    stale = _Stale(target, record, facts, recipes, [])
    overlays = {stale.object(recipe, _OVERLAY) for recipe in recipes}
    if set(map(stale.object, recipes)) != record.generated.keys() - overlays:
        return None
    editable = {f"file:{path}" for recipe in recipes for path in recipe.gists} & record.notes.keys()
    if not facts.confirm({key: answer for key, answer in record.notes.items() if key not in editable}):
        return None
    edited = {key[5:] for key in editable if facts.digest(key[5:]) != record.notes[key]}
    stale.outdated = [recipe for recipe in recipes if not edited.isdisjoint(recipe.files)]
    for recipe in stale.outdated:
        is_at_hand = all(Path(target.folder, recipe.name + suffix).is_file() for suffix in (".cpp", ".o"))
        if not is_at_hand or recipe.way_to_top != way_to_top(target.folder):
            return None
        if recipe.places != places_digest(recipe.files, facts):
            return None
        if not all(_is_harmless(path, recipe, facts) for path in stale.changed(recipe)):
            return None
    return stale if stale.outdated else None


def _holders(stale: Iterable[_Stale], *, of_one_version: bool) -> list[Holders]:
    found: dict[object, Holders] = defaultdict(list)
    for each in stale:
        for recipe in each.outdated:
            found[recipe.name, of_one_version and tuple(recipe.files.values())].append((each, recipe))
    return list(found.values())


def _overlay_jobs(stale: Iterable[_Stale]) -> Iterator[_Compile]:
    for holders in _holders(stale, of_one_version=True):
        first, recipe = holders[0]
        if recipe.basis:
            from scons_inst.engine.overlay import plan

            if overlay := plan(Basis.restored(recipe.basis), first.changed(recipe), first.object(recipe), first.facts):
                yield _Compile(holders, overlay)


def _whole_jobs(stale: Sequence[_Stale]) -> Iterator[_Compile]:
    """Programs that asked for little of a large shared object are better off with one of their own, from the loop."""
    groups = _holders(stale, of_one_version=False)
    leaving = {each for holders in groups if sum(r.share for _, r in holders) < _SMALL_SHARE for each, _ in holders}
    return map(_Compile, _holders((each for each in stale if each not in leaving), of_one_version=False))


def _run(jobs: Sequence[_Compile], host: Host) -> list[_Compile]:
    """Returns those that served."""
    if jobs:
        names = list(dict.fromkeys(stale.target.name for job in jobs for stale, _ in job.holders))
        step = "edited functions" if jobs[0].overlay else "edited definitions"
        host.announce(
            names[0], step + f", shared with {len(names) - 1} more" * (len(names) > 1), [j.line for j in jobs]
        )
    host.run(jobs)
    return [job for job in jobs if job.conclude()]


def refresh(digests: Mapping[Target, str], host: Host, library: Library) -> dict[Target, Record]:
    """The records of those targets for which it was enough. `digests` are of their settings."""
    stale = [found for t, settings in digests.items() if (found := _examine(t, settings, Facts(host, library)))]
    overlays = list(_overlay_jobs(stale))
    served = _run(overlays, host)
    broken = {each for job in overlays if job.shows_a_users_error for each, _ in job.holders}
    served += _run(list(_whole_jobs([each for each in stale if each not in broken])), host)
    done = [each for each in stale if not each.outdated]
    for each in done:
        save_json(os.path.join(each.target.folder, RECIPES_NAME), each.recipes)
        each.record.notes = each.facts.notes
        each.record.save(each.target.folder, each.facts)
    for job in served:
        if job.holders[0][0] in done and job.output.strip():
            host.warn(diagnostics.for_user(job.output, job.source))
    return {each.target: each.record for each in done}
