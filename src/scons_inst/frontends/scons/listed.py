"""Where each target's list lies, and the target as it would be without its lists."""

import os
import shlex
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from scons_inst.cache.manifest import LIST_FOLDER
from scons_inst.engine.job import LinkJob
from scons_inst.errors import InstError
from scons_inst.features.lists import names
from scons_inst.frontends.scons import internals, settings
from scons_inst.frontends.scons.links import Link, link_of
from scons_inst.toolchain import process


def list_objects(link: Link, path: str | None) -> dict[Any, str]:
    """The objects made from lists that the tool wrote or is about to write, with the paths of those lists."""
    build = link.build
    files = {node: node.sources[0] for node in link.objects if not node.sources[0].has_builder()}
    sources = {node: build.logical(file.srcnode().get_abspath()) for node, file in files.items()}

    def is_list(source: str) -> bool:
        is_named_so = os.path.basename(source).startswith(names.DEFAULT_STEM) or names.number_of(source, path or "")
        return bool(is_named_so) and (names.is_ours(source) or not build.real(source))

    return {node: source for node, source in sources.items() if is_list(source)}


def libraries_of(link: Link) -> list[Link]:
    """Those that are built here."""
    return [library for library in map(link_of, internals.children_so_far(link.node)) if library]


def _archives(link: Link) -> list[Link]:
    return [library for library in libraries_of(link) if library.is_archive]


def lists_in(link: Link, path: str | None) -> dict[Any, str]:
    """Among its own sources and those of its archives."""
    return {node: source for each in [link, *_archives(link)] for node, source in list_objects(each, path).items()}


def _folder_and_name(link: Link) -> tuple[str, str]:
    """The same for all variants of a target."""
    return link.build.logical(link.cwd.srcnode().get_abspath()), os.path.relpath(link.node.abspath, link.cwd.abspath)


def paths_of(links: Sequence[Link]) -> dict[str, list[Link]]:
    """The list of each target. Variants of one target share theirs, and so do targets with the same INST_FILE."""
    unnamed = {_folder_and_name(link) for link in links if not link.env.get("INST_FILE")}
    in_folder = Counter(folder for folder, _ in unnamed)
    namesakes = Counter((folder, os.path.basename(name)) for folder, name in unnamed)
    found = defaultdict(list)
    for link in links:
        folder, name = _folder_and_name(link)
        if given := link.env.get("INST_FILE"):
            name = link.env.subst(given, target=[link.node], source=link.sources) if isinstance(given, str) else given
            found[settings.source_path(link.env, name, link.cwd, link.build)].append(link)
            continue
        choices = names.choices_for(name if namesakes[folder, os.path.basename(name)] > 1 else os.path.basename(name))
        usual, own = (os.path.normpath(os.path.join(folder, each)) for each in choices)
        found[names.chosen(usual, own, lists_in(link, None).values(), is_alone=in_folder[folder] == 1)].append(link)
    return dict(sorted(found.items()))


def _stand_in(archive: Link, left_out: dict[Any, str], target: LinkJob) -> str:
    """A copy of the archive without the lists. The real one would hide all that they hold."""
    copy = os.path.join(target.folder, LIST_FOLDER, "archives", archive.node.name)
    os.makedirs(os.path.dirname(copy), exist_ok=True)
    if os.path.exists(copy):
        os.unlink(copy)
    members = [node.rfile().get_abspath() for node in archive.sources if node not in left_out]
    status, output = process.run(f"{target.archiver} rcs {shlex.join([copy, *members])}", target.link.environment)
    if status:
        raise InstError(f"inst: cannot copy {archive.name} without its list:\n{output}")
    archive.build.run_cache.digests.forget(copy)
    return copy


def _with_archives(target: LinkJob, copies: dict[str, str], left_out: Sequence[str]) -> LinkJob:
    libraries = {
        copies.get(path, path): [source for source in members if source.object not in left_out]
        for path, members in target.library_sources.items()
    }
    link = target.link.with_archives(copies)
    return replace(target, link=link, inputs=[copies.get(p, p) for p in target.inputs], library_sources=libraries)


def targets_without_lists(links: Sequence[Link], path: str) -> list[LinkJob]:
    """Builds their other inputs. No list is compiled, since it may be stale or not yet written."""
    lists = {node: source for link in links for node, source in lists_in(link, path).items()}
    holders = {link: [a for a in _archives(link) if not lists.keys().isdisjoint(a.sources)] for link in links}
    archives = list(dict.fromkeys(archive for found in holders.values() for archive in found))
    left_out = {*lists, *(archive.node for archive in archives)}
    internals.wait_for(node for link in [*links, *archives] for node in link.unfinished_inputs(left_out))
    for link in [*archives, *links]:
        link.wait_for_inputs(left_out)
    objects = [links[0].build.logical(node.get_abspath()) for node in lists]
    targets = []
    for link in links:
        if set(link.sources) - lists.keys():
            target = link.job_without(lists)
            copies = {archive.name: _stand_in(archive, lists, target) for archive in holders[link]}
            targets.append(_with_archives(target, copies, objects) if copies else target)
    return targets
