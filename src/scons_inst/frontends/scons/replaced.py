"""The user's objects that a link replaces, and so need not wait for.

If main.cpp is compiled in place, the link takes app.inst/in_place/main.o. After an edit of a function, only that is
compiled. main.o stays out of date, as SCons knows, until the engine or another target needs it.
"""

import os
from collections.abc import Sequence
from typing import Any

import SCons.Script

from scons_inst.cache.manifest import Manifest
from scons_inst.engine.job import IN_PLACE_FOLDER, in_place_path
from scons_inst.frontends.scons import internals
from scons_inst.frontends.scons.build import Build
from scons_inst.frontends.scons.objects import UserObject


def _replacement(node: UserObject, folder: Any) -> str:
    return in_place_path(folder.get_internal_path(), node.get_internal_path())


def among(sources: Sequence[Any], folder: Any) -> list[UserObject]:
    """Those that an earlier build has replaced. `folder` is the link's own."""
    if not os.path.isdir(os.path.join(folder.get_abspath(), IN_PLACE_FOLDER)) or SCons.Script.GetOption("clean"):
        return []
    objects = [node for node in dict.fromkeys(sources) if isinstance(node, UserObject)]
    top = folder.fs.Top.get_abspath()
    return [node for node in objects if os.path.isfile(os.path.join(top, _replacement(node, folder)))]


def outdated(objects: Sequence[UserObject], folder: Any, build: Build) -> list[UserObject]:
    """Those that only an edit of their source has put out of date, and that no other target has asked for."""
    targets = list(map(str, SCons.Script.BUILD_TARGETS))
    if not targets or "." in targets:
        return []
    # Building a child can reveal more of them.
    while unfinished := [c for n in objects for c in internals.children_so_far(n) if not internals.is_finished(c)]:
        internals.wait_for(unfinished)
    edited = [node for node in objects if internals.is_unvisited(node) and node.only_its_source_changed()]
    manifest = Manifest.load(folder.get_internal_path(), build.reads()) if edited else None
    # The folder may still hold a replacement from an earlier build.
    return [node for node in edited if manifest and _replacement(node, folder) in manifest.inputs]


def view_with(objects: Sequence[UserObject], build: Build) -> Build:
    """One in which they stay as they are now, whoever builds them meanwhile. Other targets must not share it."""
    view = build.fresh()
    for node in objects:
        path = view.logical(node.get_abspath())
        view.take_as_it_is(path)
        view.reads().modules(path)
    return view
