"""`scons inst`, `scons inst-check` and `scons inst-report`."""

import functools
import os
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import SCons.Action
import SCons.Script

from scons_inst.errors import InstError
from scons_inst.frontends.scons import internals, listed, settings
from scons_inst.frontends.scons.build import Project
from scons_inst.frontends.scons.links import Link, is_dry_run

if TYPE_CHECKING:
    from scons_inst.features.lists.outcome import Outcome

_AIPS_NAME = "templates"


def _plan(path: str, links: list[Link]) -> "Outcome":
    from scons_inst.features.lists import cpp, entries
    from scons_inst.features.lists.outcome import Outcome

    build = links[0].build
    try:
        if not (targets := listed.targets_without_lists(links, path)):
            return Outcome()
        if os.path.basename(path) == _AIPS_NAME:
            return entries.plan(path, targets, build, build.reads())
        direct = [link.name for link in links if listed.list_objects(link, path)]
        return cpp.plan(path, targets, _in_use(path, links), direct, build, build.reads())
    except (InstError, OSError) as error:
        return Outcome([], [str(error) if str(error).startswith("inst:") else f"inst: {error}"])


def _in_use(path: str, links: list[Link]) -> set[str]:
    return {source for link in links for source in listed.lists_in(link, path).values()}


def _stages(groups: dict[str, list[Link]]) -> Iterator[list[str]]:
    """A shared library's list comes before those of its users, since they need the library built from it."""
    left = dict(groups)
    while left:
        paths = {link: path for path, links in left.items() for link in links}
        ready = [
            path
            for path, links in left.items()
            if all(paths.get(library, path) == path for link in links for library in listed.libraries_of(link))
        ] or list(left)
        yield ready
        left = {path: links for path, links in left.items() if path not in ready}


def _carry_out(outcome: "Outcome", path: str, links: list[Link], *, is_check: bool) -> None:
    # A `templates` file is no source, and needs no word about that.
    in_use = {path} if os.path.basename(path) == _AIPS_NAME else _in_use(path, links)
    outcome.carry_out(path, [link.name for link in links], in_use, is_check=is_check)
    # SCons may have noted that a list which is about to be compiled did not exist.
    for node in (node for link in links for node in listed.lists_in(link, path)):
        internals.forget_state(node.sources[0])


def _update_hoisting(project: Project, *, is_check: bool) -> list[str]:
    """Returns the faults."""
    if not (links := [link for link in project.links if link.sources and settings.is_on(link.env, "INST_HOIST")]):
        return []
    from scons_inst.frontends.scons import hoist

    return [] if hoist.update_lists(links, is_check=is_check) else ["inst: the list for INST_HOIST is not up to date"]


def _lists(project: Project, *, is_check: bool) -> None:
    if not project.links:
        raise InstError("inst: no program or library has the tool on; check `tools=` and INST")
    # What a library provides is not in its sources, so no list could stand in for the tool there.
    links = [link for link in project.links if link.sources and not (link.is_archive or link.provided)]
    if not links:
        print("inst: no target takes a list; programs do, and shared libraries without INST_PROVIDE")
    groups, outcomes = listed.paths_of(links), dict[str, "Outcome"]()

    def planner(path: str) -> internals.Gate:
        first = groups[path][0]
        return internals.Gate(first.node, first.env, lambda: outcomes.update({path: _plan(path, groups[path])}))

    for paths in _stages(groups):
        internals.wait_for(map(planner, paths))
        for path in paths:
            _carry_out(outcomes[path], path, groups[path], is_check=is_check)
    faults = [fault for path in groups for fault in outcomes[path].faults]
    if is_check and any(change.is_needed for outcome in outcomes.values() for change in outcome.changes):
        faults.append("inst: run `scons inst` and commit what it writes")
    faults += _update_hoisting(project, is_check=is_check)
    sys.stdout.flush()
    if faults:
        raise InstError("\n".join(faults))


def _report(project: Project) -> None:
    from scons_inst.report.table import report_text

    links = [link for link in project.links if link.sources]
    internals.wait_for(link.node for link in links)
    objects = {
        node.rfile().get_internal_path()
        for link in links
        for node in link.node.sources
        if node.name.endswith((".o", ".os"))
    }
    sys.stdout.write(report_text(sorted(objects)) if objects else "inst: the project has no objects to report on\n")


_ALIASES: dict[str, Callable[[Project], None]] = {
    "inst": functools.partial(_lists, is_check=False),
    "inst-check": functools.partial(_lists, is_check=True),
    "inst-report": _report,
}


def _run(name: str, project: Project) -> None:
    if not is_dry_run() and not SCons.Script.GetOption("clean"):
        _ALIASES[name](project)


def install(env: Any) -> None:
    """Only the aliases that the command line names, so that a project may have targets of these names."""
    project = Project.of(env)
    if not project.has_aliases:
        project.has_aliases = True
        for name in _ALIASES.keys() & set(map(str, SCons.Script.COMMAND_LINE_TARGETS)):
            [alias] = env.AlwaysBuild(env.Alias(name, [], SCons.Action.Action(lambda target, source, env: 0, None)))
            alias.add_prerequisite([internals.Gate(alias, env, functools.partial(_run, name, project))])
