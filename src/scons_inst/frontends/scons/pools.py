"""Which programs of this run can be served together."""

import contextlib
import os
from typing import TYPE_CHECKING, Any

import SCons.Node.Alias
import SCons.Node.FS
import SCons.Script

from scons_inst.cxx import filenames
from scons_inst.errors import InstError
from scons_inst.frontends.scons import gate
from scons_inst.frontends.scons.build import Project
from scons_inst.frontends.scons.disk import depends_on

if TYPE_CHECKING:
    from scons_inst.frontends.scons.links import Link


def _wanted_nodes(project: Project) -> set[Any]:
    """What the run will surely build, as far as declared dependencies tell."""
    waiting = []
    for wanted in SCons.Script.BUILD_TARGETS or ["."]:
        if isinstance(wanted, str):
            path = project.build.logical(wanted.removeprefix("#"))
            wanted = SCons.Node.Alias.default_ans.lookup(wanted) or project.build.node(path)
        waiting += [wanted] if wanted is not None else []
    found = set(waiting)
    while waiting:
        node = waiting.pop()
        inside = [n for name, n in node.entries.items() if name != ".."] if isinstance(node, SCons.Node.FS.Dir) else []
        new = {*inside, *node.sources, *(node.depends or ())} - {*(node.ignore or ())} - found
        found |= new
        waiting += new
    return found


def _may_wait_for_a_program(node: Any) -> bool:
    """A generated header may include another, which a program of the pool generates."""
    link = getattr(node.attributes, "inst_link", None)
    is_generated = node.has_builder() and filenames.is_cxx(os.path.basename(str(node)))
    return bool(link and link.is_program) or (is_generated and not hasattr(node.attributes, "mkinst"))


def refresh(links: "list[Link]") -> None:
    """Give a record to those that need no more than their generated sources compiled again."""
    tried = [link for link in links if not link.has_tried_refresh and os.path.isdir(link.target.folder)]
    if tried:
        from scons_inst.engine import refresh as engine

        build = tried[0].build
        with contextlib.suppress(InstError):
            records = engine.refresh({link.target: link.digest for link in tried}, build, build.library)
            for link in tried:
                link.record, link.has_tried_refresh = records.get(link.target), True


class Pool:
    def __init__(self, project: Project) -> None:
        self._project = project
        # With -k, one program's broken source must not hold up the others.
        is_allowed = not SCons.Script.GetOption("keep_going") and not SCons.Script.GetOption("climb_up")
        programs = [link for link in project.links if link.is_program and link.sources]
        wanted = _wanted_nodes(project) if is_allowed and len(programs) > 1 else set()
        self._members = [n for n in programs if n.node in wanted and not depends_on(n.node, _may_wait_for_a_program)]
        self._gate = gate.Gate(programs[0].node, programs[0].env, self._supply, holds_up_links=True, keeps_objects=True)

    def serve(self, link: "Link") -> None:
        """Afterwards the link has a record, unless it must be served by itself."""
        if link in self._members and len(self._members) > 1:
            gate.wait_for([self._gate])

    def _supply(self) -> None:
        members = [link for link in self._members if link.record is None]
        gate.wait_for(node for link in members for node in link.unfinished_inputs())
        groups: dict[str, list[Link]] = {}
        for link in members:
            link.wait_for_inputs()
            try:
                if not link.recall():
                    groups.setdefault(repr((link.target.search, link.target.cache)), []).append(link)
            except InstError:
                continue
        refresh([link for group in groups.values() for link in group])
        for group in groups.values():
            if len(left := [link for link in group if link.record is None]) > 1:
                self._supply_group(left)

    def _supply_group(self, group: "list[Link]") -> None:
        from scons_inst.engine.growth import EndlessGrowth
        from scons_inst.engine.pool import supply_together

        build = self._project.build
        try:
            records = supply_together({link.target: link.digest for link in group}, build, build.facts())
        except EndlessGrowth:
            raise
        except InstError:
            # The program that it concerns meets the same error by itself, and reports it under its own name.
            return
        for link in group:
            link.record = records.get(link.target)
