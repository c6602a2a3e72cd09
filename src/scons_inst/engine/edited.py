"""The short way after an edit: if only the bodies of plain functions have changed, look at those sources alone.

One that has its instances beside it keeps them, unless a check objects. One in place is compiled again as it was, and
that is all if the object has the same symbols. Anything else takes the whole engine.
"""

import os
from collections.abc import Collection
from dataclasses import replace

from scons_inst.binary.module import Module
from scons_inst.cache.compiles import Compiler, Product, Task
from scons_inst.cache.digests import digest_of
from scons_inst.cache.manifest import Manifest, delete_compiles
from scons_inst.cache.reads import Reads
from scons_inst.engine import baselines
from scons_inst.engine.companions import Companions
from scons_inst.engine.copies import Copier
from scons_inst.engine.job import LinkJob, in_place_path
from scons_inst.engine.objects import Objects, Recipe
from scons_inst.engine.own_code import OwnCode
from scons_inst.engine.owners import Owners
from scons_inst.engine.records import Owner, Unit
from scons_inst.engine.scanner import Scanner

_KIND = "recipe"


def _symbols(module: Module) -> str:
    return digest_of(sorted(module.defined), sorted(module.strong), sorted(module.undefined), module.has_initializer)


def remember_in_place(unit: Unit, own: Module, reads: Reads, compiler: Compiler, *, is_merged: bool) -> None:
    """Note what its object rests on. `own` is the one that this replaces."""
    plan, source = unit.plan, unit.owner.source
    assert source and unit.module and unit.compiled
    # Such a plan follows from errors that an edit may take away.
    is_retried = plan.lateness or plan.renamed or not plan.uses_switches or plan.failures
    is_linked_as_compiled = not (own.member or source.finish or unit.module.is_lto) and unit.module.strong <= own.strong
    if is_merged or is_retried or source.rescued_with or not is_linked_as_compiled:
        reads.digest(source.path)
        return
    recipe = Recipe.of(plan, unit.scan, unit.guards).as_json
    reads.note_bodies(source.path)
    compiler.save_record(_KIND, source.object, [recipe, _symbols(unit.module), unit.compiled.stem])


class Edited:
    def __init__(self, job: LinkJob, manifest: Manifest, reads: Reads, compiler: Compiler) -> None:
        self._job, self._manifest, self._reads, self._compiler = job, manifest, reads, compiler
        copier = Copier(reads, compiler)
        self._objects = Objects(reads, compiler, copier, is_for_a_list=False)
        scanner, companions = Scanner(reads, compiler, copier), Companions(reads, job.search)
        self._own_code = OwnCode(reads, compiler, scanner, self._objects, companions)

    def _in_place(self, owner: Owner, recipe: Recipe, symbols: str, old_stem: str) -> Task[bool]:
        assert owner.source
        compiler = self._compiler
        compiler.step = f"{owner.name} in place"
        compiled = yield self._objects.of_the_whole(owner, recipe)
        if compiled.status or _symbols(self._reads.modules(compiled.path, noted=False)[0]) != symbols:
            return False
        path = compiler.write(in_place_path(compiler.folder, owner.source.object), compiled.read())
        self._reads.note_bodies(owner.source.path)
        compiler.save_record(_KIND, owner.source.object, [recipe.as_json, symbols, compiled.stem])
        if compiled.stem != old_stem:
            delete_compiles(compiler.folder, f"{os.path.basename(old_stem)}.")
        entry = compiler.entries[compiled.stem]
        self._manifest = replace(
            self._manifest,
            generated=self._manifest.generated | self._reads.digests([path]),
            compiles=[entry if each["file"] == f"{old_stem}.cpp" else each for each in self._manifest.compiles],
        )
        return True

    def _look_at(self, owner: Owner) -> Task[bool]:
        assert owner.source
        if stored := self._compiler.load_record(_KIND, owner.source.object):
            return (yield from self._in_place(owner, Recipe.from_json(stored[0]), *stored[1:]))
        if baselines.exists(self._compiler, owner) and not baselines.standing_in(self._compiler, owner):
            return False
        return (yield from self._own_code.is_unchanged_after_an_edit(owner))

    def manifest(self, edited: Collection[str]) -> Manifest | None:
        """For the link with these sources edited. None if the engine must run."""
        sources = [source for source in dict.fromkeys(self._job.all_sources) if source.path in edited]
        delete_compiles(self._compiler.folder, Product.OBJECT_TO_COMPARE.prefix)
        if not all(self._compiler.run([self._look_at(Owners(self._reads).of(source)) for source in sources])):
            return None
        return replace(self._manifest, notes=self._reads.notes)
