"""The short way after an edit: if only the bodies of plain functions have changed, look at those sources alone.

One that has its instances beside it keeps them, unless a check objects. One in place is compiled again as it was. That
is all if the link still has the same `needs`. Anything else takes the whole engine.
"""

import os
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from scons_inst.binary.graph import Graph, graph_of
from scons_inst.binary.module import Module
from scons_inst.cache.compiles import Compiled, Compiler, Product, Task
from scons_inst.cache.manifest import Edits, Manifest, delete_compiles
from scons_inst.cache.reads import BODIES, Reads
from scons_inst.cxx.words import KEYWORDS, identifiers
from scons_inst.engine import baselines, needs
from scons_inst.engine.companions import Companions
from scons_inst.engine.copies import Copier
from scons_inst.engine.job import BuildSystem, LinkJob, in_place_path
from scons_inst.engine.objects import Objects, Recipe, shows_what_is_asked
from scons_inst.engine.own_code import OwnCode
from scons_inst.engine.owners import Owners
from scons_inst.engine.records import Owner, Unit
from scons_inst.engine.scanner import Scanner

_KIND = "recipe"


def _definitions(module: Module) -> tuple[object, ...]:
    return module.defined, module.strong, module.has_initializer


def _uses_by_plain_code(graph: Graph) -> Counter[str]:
    """How often that names each of the object's own instances and inline functions."""
    shared, uses = {name for piece in graph.pieces if piece.is_shared for name in piece.names}, Counter[str]()
    for piece in graph.pieces:
        if not piece.is_shared:
            uses.update({name: count for name, count in piece.references.items() if name in shared})
    return uses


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
    reads.note_bodies(source.path)
    _remember(compiler, unit.owner, Recipe.of(plan, unit.scan, unit.guards), unit.compiled)


def _remember(compiler: Compiler, owner: Owner, recipe: Recipe, compiled: Compiled) -> None:
    assert owner.source
    compiler.save_record(
        _KIND, owner.source.object, [recipe.as_json, compiled.stem, sorted(identifiers(owner.text.code))]
    )


class Edited:
    def __init__(self, job: LinkJob, manifest: Manifest, system: BuildSystem, reads: Reads, compiler: Compiler) -> None:
        self._system = system
        self._job, self._manifest, self._reads, self._compiler = job, manifest, reads, compiler
        copier = Copier(reads, compiler)
        self._objects = Objects(reads, compiler, copier)
        self._scanner = Scanner(reads, compiler, copier)
        self._own_code = OwnCode(reads, compiler, self._scanner, self._objects, Companions(reads, job.search))
        self._has_other_symbols = False

    def _instead_of_its_own(self, owner: Owner, recipe: Recipe, old_words: Collection[str]) -> Task[Compiled | None]:
        """None if the source's own compile is needed after all: to show what it asks for, or to give its messages."""
        assert owner.source
        if owner.command.is_optimised:
            return None
        # A name that only the definitions declare would be an error in a clean build.
        new_words = identifiers(owner.text.code).difference(old_words, KEYWORDS)
        if (yield from self._scanner.has_any(owner, recipe.layout, new_words)):
            return None
        graph = graph_of(in_place_path(self._compiler.folder, owner.source.object))
        if not shows_what_is_asked(graph, self._reads.modules(owner.source.object, noted=False)[0]):
            return None
        compiled = yield replace(self._objects.of_the_whole(owner, recipe), quiet_flags=())
        if compiled.status:
            # It may pass with fewer warnings.
            self._forget(compiled.stem)
        if compiled.status or compiled.output or not compiled.is_fresh:
            return None
        # The counts matter, since start-up code goes on naming an instance that the source has ceased to ask for.
        old, new = _uses_by_plain_code(graph), _uses_by_plain_code(graph_of(compiled.path))
        return compiled if old.keys() == new.keys() and old <= new else None

    def _forget(self, stem: str) -> None:
        delete_compiles(self._compiler.folder, f"{os.path.basename(stem)}.")

    def _in_place(self, owner: Owner, recipe: Recipe, old_stem: str, old_words: Collection[str]) -> Task[bool]:
        assert owner.source
        compiler, reads = self._compiler, self._reads
        compiler.step = f"{owner.name} in place"
        path = in_place_path(compiler.folder, owner.source.object)
        [old] = reads.modules(path, noted=False)
        if owner.source.object in self._job.outdated:
            compiled = yield from self._instead_of_its_own(owner, recipe, old_words)
        else:
            compiled = yield self._objects.of_the_whole(owner, recipe)
        if not compiled or compiled.status:
            return False
        [new] = reads.modules(compiled.path, noted=False)
        if _definitions(new) != _definitions(old):
            return False
        self._has_other_symbols |= new.undefined != old.undefined
        compiler.write(path, compiled.read())
        _remember(compiler, owner, recipe, compiled)
        if compiled.stem != old_stem:
            self._forget(old_stem)
        entry = compiler.entries[compiled.stem]
        self._manifest = replace(
            self._manifest,
            generated=self._manifest.generated | reads.digests([path]),
            compiles=[entry if each["file"] == f"{old_stem}.cpp" else each for each in self._manifest.compiles],
        )
        return True

    def _look_at(self, owner: Owner) -> Task[bool]:
        assert owner.source
        if stored := self._compiler.load_record(_KIND, owner.source.object):
            return (yield from self._in_place(owner, Recipe.from_json(stored[0]), *stored[1:]))
        if owner.source.object in self._job.outdated:
            return False
        if baselines.exists(self._compiler, owner) and not baselines.standing_in(self._compiler, owner):
            return False
        return (yield from self._own_code.is_unchanged_after_an_edit(owner))

    def manifest(self, edits: Edits) -> Manifest | None:
        """For the link after these edits. None if the engine must run."""
        job, reads, compiler = self._job, self._reads, self._compiler
        # Objects are noted by their bodies if the linker drops unused code.
        is_tried_again = any(BODIES + path in reads.notes for path in job.inputs)
        if is_tried_again and (job.outdated or not needs.are_the_same_in_a_trial(job, self._system, reads, compiler)):
            return None
        sources = [source for source in dict.fromkeys(job.all_sources) if source.path in edits.files]
        delete_compiles(compiler.folder, Product.OBJECT_TO_COMPARE.prefix)
        if not all(compiler.run([self._look_at(Owners(reads, compiler).of(source)) for source in sources])):
            return None
        has_other_symbols = edits.has_other_symbols or self._has_other_symbols
        if has_other_symbols and not needs.are_the_same(job, self._manifest.inputs, reads, compiler):
            return None
        return replace(self._manifest, notes=reads.notes)
