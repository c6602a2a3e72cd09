"""`scons inst`, `scons inst-check` and `scons inst-report`."""

import functools
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import SCons.Action
import SCons.Script

from scons_inst.errors import InstError
from scons_inst.lists import names
from scons_inst.tool import gate, settings
from scons_inst.tool.build import Project
from scons_inst.tool.links import Link, is_dry_run

if TYPE_CHECKING:
    from scons_inst.lists.outcome import Outcome

_AIPS_NAME = "templates"


def _source_of(link: Link, node: Any) -> str:
    return link.build.logical(node.sources[0].srcnode().get_abspath())


def _list_objects(link: Link, path: str | None) -> dict[Any, str]:
    """The objects made from lists that the tool wrote or is about to write, with the paths of those lists."""
    sources = {node: _source_of(link, node) for node in link.objects if not node.sources[0].has_builder()}

    def is_list(source: str) -> bool:
        is_named_so = os.path.basename(source).startswith(names.DEFAULT_STEM) or bool(
            path and names.number_of(source, path)
        )
        return is_named_so and (names.is_ours(source) or not link.build.real(source))

    return {node: source for node, source in sources.items() if is_list(source)}


def _paths(links: list[Link]) -> dict[str, list[Link]]:
    """The list of each target. Variants of one target share theirs, and so do targets with the same INST_FILE."""

    def folder_and_name(link: Link) -> tuple[str, str]:
        return link.build.logical(link.cwd.srcnode().get_abspath()), os.path.relpath(
            link.node.abspath, link.cwd.abspath
        )

    unnamed = {folder_and_name(link) for link in links if not link.env.get("INST_FILE")}
    in_folder = Counter(folder for folder, _ in unnamed)
    namesakes = Counter((folder, os.path.basename(name)) for folder, name in unnamed)
    found = defaultdict(list)
    for link in links:
        folder, name = folder_and_name(link)
        if given := link.env.get("INST_FILE"):
            name = link.env.subst(given, target=[link.node], source=link.sources) if isinstance(given, str) else given
            found[settings.source_path(link.env, name, link.cwd, link.build)].append(link)
            continue
        own = names.for_target(name if namesakes[folder, os.path.basename(name)] > 1 else os.path.basename(name))
        usual, own = (os.path.normpath(os.path.join(folder, each)) for each in (f"{names.DEFAULT_STEM}.cpp", own))
        listed = set(_list_objects(link, None).values())
        # A list that the project already names keeps its name when targets come and go.
        found[own if own in listed else usual if in_folder[folder] == 1 or usual in listed else own].append(link)
    return dict(sorted(found.items()))


def _plan(path: str, links: list[Link], outcomes: "dict[str, Outcome]") -> None:
    from scons_inst.lists import cpp, entries
    from scons_inst.lists.outcome import Outcome

    lists = {node: source for link in links for node, source in _list_objects(link, path).items()}
    gate.wait_for(node for link in links for node in link.unfinished_inputs(lists))
    for link in links:
        link.wait_for_inputs(lists)
    build = links[0].build
    try:
        targets = [link.target_without(lists) for link in links if set(link.sources) - lists.keys()]
        if not targets:
            outcomes[path] = Outcome()
        elif os.path.basename(path) == _AIPS_NAME:
            outcomes[path] = entries.plan(path, targets, build, build.facts())
        else:
            outcomes[path] = cpp.plan(path, targets, set(lists.values()), build, build.facts())
    except (InstError, OSError) as error:
        outcomes[path] = Outcome([], [str(error) if str(error).startswith("inst:") else f"inst: {error}"])


def _update_hoisting(project: Project, *, is_check: bool) -> bool:
    from scons_inst.tool import hoist

    links = [link for link in project.links if settings.is_on(link.env, "INST_HOIST")]
    results = []
    gate.wait_for(node for link in links for node in link.objects if node not in _list_objects(link, None))
    gate.run_jobs([lambda: results.append(hoist.update_lists([link.node for link in links], check=is_check))])
    return all(results)


def _lists(project: Project, *, is_check: bool) -> None:
    links = [link for link in project.links if not link.is_archive and link.sources]
    groups, outcomes = _paths(links), dict[str, "Outcome"]()
    works = {path: functools.partial(_plan, path, members, outcomes) for path, members in groups.items()}
    gate.wait_for(gate.Gate(groups[path][0].node, groups[path][0].env, work) for path, work in works.items())
    for path, members in groups.items():
        outcome = outcomes[path]
        for change in outcome.changes:
            if change.is_needed and not is_check:
                change.apply()
            print(change.summary(is_check=is_check))
        in_use = {source for link in members for source in _list_objects(link, path).values()}
        unused = [
            c.path for c in outcome.changes if c.is_new and c.path not in in_use and not path.endswith(_AIPS_NAME)
        ]
        targets = ", ".join(link.name for link in members)
        if unused and not is_check:
            print(f"inst: to build without the tool, add {', '.join(unused)} to the sources of {targets}")
        if not outcome.changes and not outcome.faults:
            print(f"inst: {targets} needs no list")
    faults = [fault for path in groups for fault in outcomes[path].faults]
    if is_check and any(change.is_needed for outcome in outcomes.values() for change in outcome.changes):
        faults.append("inst: run `scons inst` and commit what it writes")
    if any(settings.is_on(link.env, "INST_HOIST") for link in project.links):
        faults += (
            [] if _update_hoisting(project, is_check=is_check) else ["inst: the list for INST_HOIST is not up to date"]
        )
    sys.stdout.flush()
    if faults:
        raise InstError("\n".join(faults))


def _report(project: Project) -> None:
    from scons_inst.report.table import report_text

    links = [link for link in project.links if link.sources]
    gate.wait_for(link.node for link in links)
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
            alias.add_prerequisite([gate.Gate(alias, env, functools.partial(_run, name, project))])
