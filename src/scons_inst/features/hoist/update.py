"""`scons inst` for a list of hoisted instances."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from scons_inst.errors import InstError
from scons_inst.features.hoist import flags, listing
from scons_inst.features.hoist.choice import choose
from scons_inst.features.hoist.common import Member
from scons_inst.features.hoist.listing import Section
from scons_inst.render import encode, write_atomically

_MOST_REFUSALS = 10


def _old_sections(path: str) -> list[Section]:
    data = Path(path).read_bytes() if os.path.exists(path) else b""
    if data.strip() and not listing.is_ours(data):
        raise InstError(f"inst: {path} was not written by `scons inst`; move it, or give INST_HOIST another file name")
    try:
        return listing.parse(data, path)
    except InstError:
        return []


def _count(sections: Sequence[Section]) -> set[tuple[str, str]]:
    return {(section.build, each) for section in sections for each in section.declarations}


def update(path: str, members: Sequence[Member], folder: str, jobs: int) -> list[str]:
    """Write the list, and return what to tell the user. Sections for other kinds of build stay."""
    old = _old_sections(path)
    with ThreadPoolExecutor(jobs) as pool:
        choice = choose(members, folder, pool.map)
    kinds = {flags.build_kind(member.client.command) for member in members}
    sections = sorted([*(s for s in old if s.build not in kinds), *choice.sections], key=lambda section: section.build)
    lines = [f"inst: {reason}" for reason in choice.reasons]
    lines += [f"inst: {name} keeps its own instances: {why}" for name, why in sorted(choice.refusals.items())][
        :_MOST_REFUSALS
    ]
    lines += [f"inst: and so do {len(choice.refusals) - _MOST_REFUSALS} more"] * (len(choice.refusals) > _MOST_REFUSALS)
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
