"""The lists of targets that the launcher has linked: CMake's `inst` and `inst-check`."""

import os
from collections import Counter
from collections.abc import Sequence

from scons_inst.errors import InstError
from scons_inst.features.lists import cpp, names
from scons_inst.features.lists.outcome import Outcome
from scons_inst.frontends.launcher import links
from scons_inst.frontends.launcher.arguments import Invocation
from scons_inst.frontends.launcher.jobs import Noted, NotedLink


def _lists_among(link: NotedLink, objects: Sequence[Noted]) -> dict[str, str]:
    """The objects that were made from lists, each with its list."""
    found = {}
    for path, note, _ in objects:
        source = os.path.join(note["folder"], Invocation(note["arguments"]).files[0])
        if names.is_ours(source):
            found[path] = link.system.logical(source)
    return found


def _update(link: NotedLink, folder: str, *, is_alone: bool, is_check: bool) -> Outcome:
    name, in_use = os.path.basename(link.output), _lists_among(link, link.noted_objects)
    for library, members in link.noted_libraries.items():
        for source in _lists_among(link, members).values() if library.endswith(".a") else ():
            raise InstError(f"inst: {source} is compiled into {library}; put it among the sources of {name}")
    usual, own = (link.system.logical(os.path.join(folder, each)) for each in names.choices_for(name))
    path = names.chosen(usual, own, in_use.values(), is_alone=is_alone)
    job = link.job(left_out=in_use)
    outcome = cpp.plan(path, [job], set(in_use.values()), [job.name], link.system, link.system.reads())
    outcome.carry_out(path, [name], set(in_use.values()), is_check=is_check)
    return outcome


def update(own_folders: Sequence[str], *, is_check: bool) -> None:
    """Raises InstError with what the user must mend."""
    records = []
    for each in own_folders:
        if not (record := links.recorded(each)):
            raise InstError(f"inst: {each} has no record of a link; build the target through `scons-inst run` first")
        records.append(record)
    folders = [os.path.join(folder, call.setting("--list-folder")) for call, folder in records]
    outcomes, counts = [], Counter(folders)
    for (call, ran_in), folder in zip(records, folders, strict=True):
        with links.opened(call, ran_in) as link:
            outcomes.append(_update(link, folder, is_alone=counts[folder] == 1, is_check=is_check))
    faults = [fault for outcome in outcomes for fault in outcome.faults]
    if is_check and any(change.is_needed for outcome in outcomes for change in outcome.changes):
        faults.append("inst: write the lists again, and commit them")
    if faults:
        raise InstError("\n".join(faults))
