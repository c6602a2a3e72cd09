"""The short way after an edit: if only the bodies of plain functions have changed, look at those sources alone."""

from collections.abc import Collection

from scons_inst.cache.compiles import Compiler
from scons_inst.cache.reads import Reads
from scons_inst.engine import baselines
from scons_inst.engine.companions import Companions
from scons_inst.engine.copies import Copier
from scons_inst.engine.job import LinkJob
from scons_inst.engine.objects import Objects
from scons_inst.engine.own_code import OwnCode
from scons_inst.engine.owners import Owners
from scons_inst.engine.scanner import Scanner


def keeps_its_instances(job: LinkJob, edited: Collection[str], reads: Reads, compiler: Compiler) -> bool:
    """Whether the link's generated objects are still right, with these sources edited."""
    owners = [Owners(reads).of(source) for source in dict.fromkeys(job.all_sources) if source.path in edited]
    for owner in owners:
        if baselines.exists(compiler, owner) and not baselines.standing_in(compiler, owner):
            return False
    copier = Copier(reads, compiler)
    objects = Objects(reads, compiler, copier, is_for_a_list=False)
    own_code = OwnCode(reads, compiler, Scanner(reads, compiler, copier), objects, Companions(reads, job.search))
    return all(compiler.run([own_code.is_unchanged_after_an_edit(owner) for owner in owners]))
