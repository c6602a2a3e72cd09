"""The files of an SCons project, as the engine sees them: through variant folders, repositories and builders."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

import SCons.Node
import SCons.Node.FS

from scons_inst.engine import filenames

_OWN_FOLDER = ".inst"


class SconsDisk:
    def __init__(self, fs: Any, wait: Callable[[Any], None]) -> None:
        """`wait` returns once a node has been built."""
        self._fs = fs
        self._wait = wait
        self._top = fs.Top.get_abspath()
        self._repositories = [folder.get_abspath() for folder in fs.Top.getRepositories()]
        self._real: dict[str, str | None] = {}
        self._logical: dict[str, str] = {}
        self._folders: dict[str, Any] = {}
        self._listings: dict[str, list[str]] = {}

    def _folder(self, path: str) -> Any:
        """The node of a folder if SCons knows it. Looking must not create one, which would become a target."""
        if path not in self._folders:
            head, name = os.path.split(path)
            if not name:
                self._folders[path] = self._fs.get_root("") if head else self._fs.Top
            else:
                node = (parent := self._folder(head)) and parent.entries.get(name)
                if not isinstance(node, SCons.Node.FS.Dir):
                    return None
                self._folders[path] = node
        return self._folders[path]

    def node(self, path: str) -> Any:
        head, name = os.path.split(path)
        folder = self._folder(head)
        return folder.entries.get(name) if folder else None

    def logical(self, real: str) -> str:
        if real not in self._logical:
            path = os.path.normpath(os.path.join(self._top, real))
            if ".." in real and os.path.realpath(path) != os.path.realpath(real):
                path = os.path.realpath(real)
            root = next((r for r in [self._top, *self._repositories] if path == r or path.startswith(r + "/")), None)
            self._logical[real] = os.path.relpath(path, root) if root else path
        return self._logical[real]

    def _source_of(self, path: str) -> tuple[str, bool] | None:
        """For a path in a variant folder, the one that it stands for, and whether SCons copies it."""
        for variant, source, is_copied in self._variants:
            if filenames.is_under(path, variant):
                return os.path.normpath(os.path.join(source, os.path.relpath(path, variant))), is_copied
        return None

    def _find(self, path: str) -> str | None:
        node = self.node(path)
        if node is not None and node.has_builder() and not isinstance(node, SCons.Node.FS.Dir):
            if not os.path.dirname(path).endswith(_OWN_FOLDER) or node.has_explicit_builder():
                self._wait(node)
        elif _OWN_FOLDER + "/" not in path and (source := self._source_of(path)) and source[1]:
            if not self.real(source[0]):
                return None
            # Asking whether it exists makes SCons refresh the copy.
            self._fs.File(os.path.join(self._top, path)).exists()
        places = [path, *(os.path.join(r, path) for r in self._repositories if not os.path.isabs(path))]
        return next(filter(os.path.isfile, places), None)

    def real(self, path: str) -> str | None:
        if os.path.dirname(path).endswith(_OWN_FOLDER):
            return self._find(path)
        if path not in self._real:
            self._real[path] = self._find(path)
        return self._real[path]

    def _known_nodes(self, folder: Any) -> Iterator[Any]:
        for name, node in list(folder.entries.items()):
            if name not in (".", "..") and not name.endswith(_OWN_FOLDER):
                yield node
                if isinstance(node, SCons.Node.FS.Dir):
                    yield from self._known_nodes(node)

    @cached_property
    def _variants(self) -> list[tuple[str, str, bool]]:
        folders = [n for n in self._known_nodes(self._fs.get_root("")) if getattr(n, "srcdir", None)]
        found = [(self.logical(n.get_abspath()), self.logical(n.srcdir.get_abspath()), n.duplicate) for n in folders]
        return sorted(found, reverse=True)

    def copies(self) -> Sequence[tuple[str, str]]:
        return [(variant, source) for variant, source, is_copied in self._variants if is_copied]

    def files_under(self, folder: str) -> Sequence[str]:
        if folder not in self._listings:
            roots = [folder, *(os.path.join(r, folder) for r in self._repositories if not os.path.isabs(folder))]
            variants = {variant for variant, _, _ in self._variants}
            skipped = frozenset(os.path.normpath(os.path.join(root, v)) for root in ["", *roots] for v in variants)
            found = [path for root in roots for path in filenames.walk(os.path.normpath(root), skipped)]
            found = found if len(roots) == 1 else list(map(self.logical, found))
            node = self._folder("" if folder == "." else folder)
            derived = [n for n in self._known_nodes(node) if filenames.is_cxx(n.name) and n.has_builder()] if node else []
            self._listings[folder] = sorted({*found, *(self.logical(n.get_abspath()) for n in derived)})
        return self._listings[folder]

    def needs_a_program(self, path: str) -> bool:
        node = self.node(path)
        return node is not None and node.has_builder() and depends_on(node, is_link)


def is_link(node: Any) -> bool:
    return hasattr(node.attributes, "inst_gate")


def depends_on(start: Any, test: Callable[[Any], bool]) -> bool:
    seen, waiting = {start}, [start]
    while waiting:
        node = waiting.pop()
        if node is not start and test(node):
            return True
        if node.has_builder():
            new = [child for child in [*node.children(), *(node.prerequisites or ())] if child not in seen]
            seen.update(new)
            waiting += new
    return False
