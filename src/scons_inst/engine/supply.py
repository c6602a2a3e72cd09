"""The engine's front door: what to link for a target. It imports little until an instance is missing."""

import gc
import os

from scons_inst.engine.facts import Facts
from scons_inst.engine.host import Host, Target
from scons_inst.engine.probe import Trial, trials
from scons_inst.engine.record import Record, tidy_folder

_MANY_SOURCES = 300


def may_lack_instances(trial: Trial) -> bool:
    return any(symbol.startswith("_Z") for symbol in trial.undefined)


def _run_loop(target: Target, trial: Trial, settings: str, host: Host, facts: Facts) -> Record:
    from scons_inst.engine import closure
    from scons_inst.engine.needs import Needs
    from scons_inst.engine.recipes import Recipes
    from scons_inst.engine.workshop import Style

    needs = Needs(target, trial, host, facts)
    shop = closure.workshop([needs], host, facts, Style())
    loop = closure.Closure([needs], host, shop)
    loop.protect_specializations()
    loop.begin_in_batches()
    loop.run()
    loop.conclude(needs)
    record = Record.of(settings, needs.link_inputs(), target, facts)
    Recipes(shop.compiler, facts).save(needs)
    tidy_folder(target.folder, record, shop.compiler.stems)
    return record


def supply(target: Target, settings: str, host: Host, facts: Facts) -> Record:
    """Generate what the target lacks, and save the record of it. Raises InstError."""
    os.makedirs(target.folder, exist_ok=True)
    [trial] = trials([target], host, facts)
    if target.generated_for_libraries:
        from scons_inst.engine.shadows import refuse_shadows

        refuse_shadows(target, trial.files, facts)
    record = Record(settings, list(target.inputs), {})
    if target.is_archive or target.provided:
        from scons_inst.features.vendor import library

        record = library.supply(target, trial, settings, host, facts)
    elif may_lack_instances(trial) or any(source.rescued_with for source in target.all_sources):
        record = _run_loop(target, trial, settings, host, facts)
        if len(target.all_sources) > _MANY_SOURCES:
            # What the loop leaves is in cycles. The build system, whose own peak is still to come, can use the room.
            facts.library.modules.clear()
            gc.collect()
    else:
        facts.digests(trial.files)
        tidy_folder(target.folder, record, ())
    # A link that fails for a reason of its own, such as an absent library, must be looked at anew each time.
    if not trial.status or trial.undefined:
        record.save(target.folder, facts)
    return record
