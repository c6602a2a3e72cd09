"""What a front end calls for one link. It imports little until an instance is missing."""

import logging
from dataclasses import replace

from scons_inst.cache.compiles import Compiler
from scons_inst.cache.manifest import Manifest, tidy_folder, vacate_folder
from scons_inst.cache.reads import Reads
from scons_inst.engine.job import BuildSystem, LinkJob
from scons_inst.engine.trial_link import Trial, first_trial, may_drop_code, remember
from scons_inst.engine.unread_definitions import Suspects

_log = logging.getLogger(__name__)


def _generate(
    job: LinkJob, trial: Trial, doubts: Suspects, system: BuildSystem, reads: Reads, compiler: Compiler
) -> Manifest:
    """Run the engine. The manifest says what to link, and `_save` fills in the rest."""
    from scons_inst.engine import needs
    from scons_inst.engine.main import Engine, Options
    from scons_inst.features.by_hand import by_hand

    engine = Engine(job, trial, system, reads, compiler, Options(by_hand(job, reads)))
    if job.is_archive or job.provided:
        from scons_inst.features.vendor import library

        link, headers = library.complete(engine, doubts), {}
    else:
        completion = engine.complete(doubts)
        engine.conclude(completion, completion.failures)
        link = completion.link
        headers = {each.path: each.header for unit in completion.units for each in unit.plan.definitions}
        if not link.archives:
            needs.remember(job, trial, engine.inputs, link.inputs, reads, compiler)
    return Manifest(
        compiler.folder, "", link.inputs, archives=link.archives, headers=headers if job.link.is_shared else {}
    )


def _needs_instances(job: LinkJob, trial: Trial) -> bool:
    if job.is_archive or job.provided or any(each.rescued_with for each in job.all_sources):
        return True
    if not any(symbol.startswith("_Z") for symbol in trial.undefined):
        return False
    if not job.link.may_leave_undefined:
        # The link would fail. What it lacks may be an inline function in a file of definitions.
        return True
    from scons_inst.names.instance import NameTooLarge, template_instance

    try:
        return any(map(template_instance, trial.undefined))
    except NameTooLarge:
        return True


def _save(job: LinkJob, settings: str, link: Manifest, reads: Reads, compiler: Compiler) -> Manifest:
    own = set(job.inputs)
    generated = reads.digests([*(path for path in link.inputs if path not in own), *link.archives.values()])
    shown = [each for each in compiler.entries.values() if each["file"] in compiler.shown]
    tidy_folder(compiler.folder, [*generated, *compiler.shown], compiler.used)
    manifest = replace(link, settings=settings, generated=generated, compiles=shown, notes=reads.notes)
    manifest.save(reads)
    return manifest


def after_an_edit(job: LinkJob, settings: str, system: BuildSystem, reads: Reads) -> Manifest | None:
    """The last manifest, brought up to date, if nothing has changed but the bodies of plain functions."""
    manifest = None if job.has_hoisted_objects else Manifest.load(job.folder, reads)
    if not manifest or not (edits := manifest.edits(settings, reads)):
        return None
    from scons_inst.engine.edited import Edited

    compiler = Compiler(job.name, job.folder, system, reads, job.cache)
    compiler.trusts_only_noted_records = True
    if manifest := Edited(job, manifest, system, reads, compiler).manifest(edits):
        _log.info("%s: the edit of %s needs no other instances", job.name, ", ".join(edits.files) or "a source")
        manifest.save(reads)
    return manifest


def supply(given: LinkJob, settings: str, system: BuildSystem, reads: Reads) -> Manifest:
    """Generate what the link lacks, and save the manifest. Raises InstError."""
    if manifest := after_an_edit(given, settings, system, Reads(reads.disk, reads.run)):
        return manifest
    job = given
    if job.has_hoisted_objects:
        from scons_inst.features.hoist.supply import with_hoisted

        vacate_folder(job.spare_folder)
        job = with_hoisted(job, system, reads)
    if job.is_only_hoisting:
        compiler = Compiler(job.name, job.folder, system, reads)
        return _save(given, settings, Manifest(job.folder, "", list(job.inputs)), reads, compiler)
    trial = first_trial(job, system, reads)
    if job.generated_for_libraries:
        from scons_inst.engine.shadows import refuse_shadows

        refuse_shadows(job, trial.files, reads)
    needs_instances, unused_folder = _needs_instances(job, trial), job.spare_folder
    if job.spare_folder and not needs_instances:
        job, unused_folder = replace(job, folder=job.spare_folder), job.folder
    vacate_folder(unused_folder)
    remember(trial, job, reads)
    compiler = Compiler(job.name, job.folder, system, reads, job.cache)
    doubts = Suspects(job, reads, compiler)
    if needs_instances or job.shared or doubts.of_sources:
        link = _generate(job, trial, doubts, system, reads, compiler)
    else:
        _log.info("%s: the link lacks no instance", job.name)
        link = Manifest(job.folder, "", list(job.inputs))
        for path in trial.files:
            # An edit that keeps an object's symbols needs no new trial link.
            if not (path.endswith((".o", ".os")) and reads.modules(path)):
                reads.digest(path)
    if may_drop_code(job, trial, reads):
        for path in job.inputs:
            reads.note_bodies(path)
        reads.digests(path for path in trial.files if path.endswith((".a", ".o")) and path not in job.inputs)
    # A link that fails for a reason of its own, such as an absent library, must be looked at anew each time.
    return _save(given, settings if not trial.status or trial.undefined else "", link, reads, compiler)
