"""Which of the files that SCons's scanner lists for an object its compile did not read.

The answer holds for as long as the command and the other files are the same, so an edit of a hidden definition
costs no run of the compiler for each source.
"""

import functools
import itertools
import os
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from scons_inst.cache.digests import digest_of
from scons_inst.cache.json_files import load_json, save_json
from scons_inst.cache.manifest import UNREAD_NAME
from scons_inst.frontends.scons import internals

Unread = dict[str, tuple[str, list[str]]]
"""For an object: a digest of all else that it is made from, and the unread files."""
_real = functools.cache(os.path.realpath)


def _state(node: Any, action: str, unread: Collection[str]) -> str:
    paths = {child: child.get_internal_path() for child in node.children() if hasattr(child, "rfile")}
    return digest_of(action, [(paths.get(n), n.get_csig()) for n in node.children() if paths.get(n) not in unread])


def load(folders: Iterable[str]) -> Unread:
    return {name: entry for each in folders for name, entry in (load_json(f"{each}/{UNREAD_NAME}") or {}).items()}


def save(folder: str, read_by: Mapping[Any, Iterable[str]]) -> None:
    """`read_by` has the files of those objects that were compiled in this run."""
    found: Unread = {}
    for node, files in read_by.items():
        read = set(map(_real, files))
        scanned = [child for child in node.implicit or () if hasattr(child, "rfile")]
        if unread := [n.get_internal_path() for n in scanned if read.isdisjoint(map(_real, _places(n)))]:
            found[node.get_internal_path()] = (_state(node, internals.action_signature(node), set(unread)), unread)
    if found:
        save_json(f"{folder}/{UNREAD_NAME}", load([folder]) | found)


def may_use_a_precompiled_header(node: Any, words: list[str]) -> bool:
    """If so, the compiler's list lacks what that header held."""
    headers = [child.get_abspath() for child in node.implicit or () if hasattr(child, "rfile")]
    headers += [word.strip("\"'") for before, word in itertools.pairwise(words) if before == "-include"]
    is_named = any("pch" in word and word.startswith("-") for word in words)
    return is_named or any(map(_is_precompiled, headers))


@functools.cache
def _is_precompiled(header: str) -> bool:
    return os.path.exists(f"{header}.gch") or os.path.exists(f"{header}.pch")


def _places(node: Any) -> set[str]:
    return {each.get_abspath() for each in (node, node.rfile(), node.srcnode(), node.srcnode().rfile())}


def are_known(node: Any, action: str, edited: Iterable[Any], known: Unread) -> bool:
    state, unread = known.get(node.get_internal_path(), ("", []))
    return {each.get_internal_path() for each in edited} <= set(unread) and state == _state(node, action, set(unread))
