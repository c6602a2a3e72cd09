"""What the instances of a link rest on, among the symbols of its objects.

    std::vector<int> sizes;  std::puts("here");        // new in a function's body

That edit gives the object many new symbols, and none that concerns an instance. A digest of the others tells so, and
spares reading every source that asks for one again.
"""

from collections.abc import Iterable

from scons_inst.binary.module import Kind, is_a_guard
from scons_inst.cache.compiles import Compiler
from scons_inst.cache.digests import digest_of
from scons_inst.cache.reads import Reads
from scons_inst.engine import trial_link
from scons_inst.engine.job import BuildSystem, LinkJob
from scons_inst.engine.link_inputs import LinkInputs
from scons_inst.engine.trial_link import Trial

_KIND = "needs"


def _digest(job: LinkJob, inputs: LinkInputs, linked: Iterable[str], reads: Reads) -> str:
    own = set(job.inputs)
    generated = [module for path in linked if path not in own for module in reads.modules(path, noted=False)]
    users = [module for module in inputs.modules if not inputs.is_system(module)]
    objects = [module for module in users if module.kind is Kind.OBJECT and not module.member]
    undefined = set[str]().union(*(module.undefined for module in [*users, *generated]))
    undefined.difference_update(*(module.strong for module in objects))
    at_stake = {symbol for symbol in undefined if not inputs.is_supplied_by_the_system(symbol)}
    at_stake.update(job.link.wrapped)
    rows = []
    for module in [*objects, *generated]:
        guards = filter(is_a_guard, module.defined)
        tables = (module.strong, guards, module.defined & at_stake, module.undefined & at_stake)
        rows.append([module.has_initializer, *map(sorted, tables)])
    return digest_of(rows)


def remember(
    job: LinkJob, trial: Trial, inputs: LinkInputs, linked: Iterable[str], reads: Reads, compiler: Compiler
) -> None:
    """`linked` are the inputs of the link, with the generated objects."""
    compiler.save_record(_KIND, job.name, [trial.files, trial.undefined, _digest(job, inputs, linked, reads)])


def are_the_same(job: LinkJob, linked: Iterable[str], reads: Reads, compiler: Compiler) -> bool:
    stored = compiler.load_record(_KIND, job.name)
    return bool(stored) and stored[2] == _digest(job, LinkInputs(job, stored[0], reads), linked, reads)


def are_the_same_in_a_trial(job: LinkJob, system: BuildSystem, reads: Reads, compiler: Compiler) -> bool:
    """For a linker that drops unused code: an edit may have brought a function to life."""
    if not (stored := compiler.load_record(_KIND, job.name)):
        return False
    trial = trial_link.first_trial(job, system, reads)
    trial_link.remember(trial, job, reads)
    return bool([trial.files, trial.undefined] == stored[:2])
