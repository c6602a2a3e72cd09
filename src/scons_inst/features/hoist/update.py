"""`scons inst` for a list of hoisted instances."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from scons_inst.cache.reads import Reads
from scons_inst.engine.job import BuildSystem, LinkJob
from scons_inst.errors import InstError
from scons_inst.features.hoist import flags, listing
from scons_inst.features.hoist.choice import choose
from scons_inst.features.hoist.listing import Section
from scons_inst.features.hoist.supply import engine_for
from scons_inst.render import encode, write_atomically

_TRIALS_FOLDER = "trials"


def _old_sections(path: str) -> list[Section]:
    data = Path(path).read_bytes() if os.path.exists(path) else b""
    if data.strip() and not listing.is_ours(data):
        raise InstError(f"inst: {path} was not written by `scons inst`; move it, or give INST_HOIST another file name")
    try:
        return listing.parse(data, path)
    except InstError:
        return []


def _count(sections: Sequence[Section]) -> set[tuple[str, str]]:
    return {(section.build, "".join(each.split())) for section in sections for each in section.declarations}


def update(path: str, jobs: Sequence[LinkJob], system: BuildSystem, reads: Reads) -> list[str]:
    """Write the list, and return what to tell the user. Sections for other kinds of build stay."""
    old = _old_sections(path)
    trials = [replace(job, folder=os.path.join(job.folder, _TRIALS_FOLDER)) for job in jobs if job.sources]
    try:
        choice = choose([engine_for(job, system, reads) for job in trials])
    finally:
        for job in trials:
            shutil.rmtree(job.folder, ignore_errors=True)
    kinds = {flags.build_kind(source.command) for job in jobs for source in job.sources}
    sections = sorted([*(s for s in old if s.build not in kinds), *choice.sections], key=lambda section: section.build)
    lines = [f"inst: {reason}" for reason in choice.reasons]
    if not sections and not os.path.exists(path):
        return [*lines, f"inst: nothing is worth hoisting, so there is no {path}"]
    if sections != old or not sections:
        write_atomically(path, encode(listing.text_of(sections)))
    added, removed = _count(sections) - _count(old), _count(old) - _count(sections)
    served = {name for section in choice.sections for name in section.sources}
    lines.append(
        f"inst: {path}: {len(_count(choice.sections))} instances for {len(served)} sources"
        f" ({len(added)} added, {len(removed)} removed)"
    )
    if choice.sections:
        lines.append(
            f"inst: expected saving: {choice.gain / choice.total:.0%} of the compile time,"
            f" about {choice.gain:.1f} of {choice.total:.1f} CPU seconds"
        )
    return lines
