"""The files of an SCons project, as the engine sees them: through variant folders, repositories and builders."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import SCons.Node
import SCons.Node.FS

from scons_inst.cxx import filenames
from scons_inst.frontends.scons import internals
from scons_inst.lazy import lazy

_OWN_FOLDER = ".inst"


class SconsDisk:
    def __init__(self, fs: Any) -> None:
        self._fs = fs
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
                node = (parent := self._folder(head)) and internals.entry(parent, name)
                self._folders[path] = node if isinstance(node, SCons.Node.FS.Dir) else None
        return self._folders[path]

    def node(self, path: str) -> Any:
        if path == ".":
            return self._fs.Top
        head, slash, name = path.rpartition("/")
        folder = self._folder(head or slash)
        return internals.entry(folder, name) if folder else None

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
            if _OWN_FOLDER + "/" not in path or node.has_explicit_builder():
                internals.wait_for([node])
        elif _OWN_FOLDER + "/" not in path and (source := self._source_of(path)) and source[1]:
            if not self.real(source[0]):
                return None
            # Asking whether it exists makes SCons refresh the copy.
            self._fs.File(os.path.join(self._top, path)).exists()
        places = [path, *(os.path.join(r, path) for r in self._repositories if not os.path.isabs(path))]
        return next(filter(os.path.isfile, places), None)

    def real(self, path: str) -> str | None:
        if _OWN_FOLDER + "/" in path:
            return self._find(path)
        if path not in self._real:
            self._real[path] = self._find(path)
        return self._real[path]

    def take_as_it_is(self, path: str) -> None:
        """Reading it will not have it built."""
        self._real[path] = path

    def _known_nodes(self, folder: Any) -> Iterator[Any]:
        for name, node in internals.entries(folder).items():
            if not name.endswith(_OWN_FOLDER):
                yield node
                if isinstance(node, SCons.Node.FS.Dir):
                    yield from self._known_nodes(node)

    def known_nodes(self) -> Iterator[Any]:
        return self._known_nodes(self._fs.get_root(""))

    @lazy
    def _variants(self) -> list[tuple[str, str, bool]]:
        folders = [n for n in self.known_nodes() if getattr(n, "srcdir", None)]
        found = [(self.logical(n.get_abspath()), self.logical(n.srcdir.get_abspath()), n.duplicate) for n in folders]
        return sorted(found, reverse=True)

    def variants(self) -> Sequence[tuple[str, str]]:
        return [(variant, source) for variant, source, _ in self._variants]

    def copies(self) -> Sequence[tuple[str, str]]:
        return [(variant, source) for variant, source, is_copied in self._variants if is_copied]

    def files_under(self, folder: str) -> Sequence[str]:
        if (
            folder not in self._listings
            and "." in self._listings
            and filenames.is_walked(folder, ".")
            and not self._source_of(f"{folder}/x")
        ):
            self._listings[folder] = [path for path in self._listings["."] if filenames.is_under(path, folder)]
        if folder not in self._listings:
            roots = [folder, *(os.path.join(r, folder) for r in self._repositories if not os.path.isabs(folder))]
            variants = {variant for variant, _, _ in self._variants}
            skipped = frozenset(os.path.normpath(os.path.join(root, v)) for root in ["", *roots] for v in variants)
            found = [path for root in roots for path in filenames.walk(os.path.normpath(root), skipped)]
            found = found if len(roots) == 1 else list(map(self.logical, found))
            node = self._folder("" if folder == "." else folder)
            derived = (
                [n for n in self._known_nodes(node) if filenames.is_cxx(n.name) and n.has_builder()] if node else []
            )
            # Looking at an installed copy would install it, and its source is found anyway.
            installed = {
                self.logical(n.get_abspath()) for n in derived if _is_installed(n) or _is_header_of_instances(n)
            }
            self._listings[folder] = sorted({*found, *(self.logical(n.get_abspath()) for n in derived)} - installed)
        return self._listings[folder]

    def is_generated(self, path: str) -> bool:
        node = self.node(path)
        return node is not None and bool(node.has_builder())

    def installed_from(self, path: str) -> str:
        node = self.node(path)
        while node is not None and _is_installed(node) and len(node.sources) == 1:
            node = node.sources[0]
            path = self.logical(node.get_abspath())
        return path

    @lazy
    def _compiled_sources(self) -> set[str]:
        objects = [node for node in self.known_nodes() if node.name.endswith((".o", ".os")) and node.has_builder()]
        sources = [source for node in objects for source in node.sources if isinstance(source, SCons.Node.FS.Base)]
        originals = [source if source.has_builder() else source.srcnode() for source in sources]
        return {self.logical(node.get_abspath()) for node in originals if filenames.is_cxx(node.name)}

    def compiled_sources(self) -> set[str]:
        return self._compiled_sources

    @lazy
    def _generated_by_stem(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for node in self.known_nodes():
            if filenames.is_cxx(node.name) and node.has_builder() and not _is_installed(node):
                found[filenames.stem(node.name)].append(self.logical(node.get_abspath()))
        return dict(found)

    def generated_definitions(self, headers: Sequence[Any], users_object: str) -> list[Any]:
        """The nodes of the generated files that are named after these headers, apart from those of other variants."""
        found = []
        for header in headers if self._generated_by_stem else ():
            for path in self._generated_by_stem.get(filenames.stem(header.name), ()):
                variant = next((each for each, _ in self.variants() if filenames.is_under(path, each)), None)
                is_its_own = not variant or filenames.is_under(users_object, variant)
                is_its_own = is_its_own and path not in self._compiled_sources
                if is_its_own and filenames.may_hold_definitions(path, [self.logical(header.get_abspath())]):
                    found.append(self.node(path))
        return found

    def needs_a_program(self, path: str) -> bool:
        return self.is_generated(path) and depends_on(self.node(path), is_link)


def _is_installed(node: Any) -> bool:
    return str(getattr(node.builder, "name", "")).startswith("Install")


def _is_header_of_instances(node: Any) -> bool:
    return any(is_link(source) and not hasattr(source.attributes, "inst_link") for source in node.sources)


def is_link(node: Any) -> bool:
    return hasattr(node.attributes, "inst_gate")


def depends_on(start: Any, test: Callable[[Any], bool]) -> bool:
    seen, waiting = {start}, [start]
    while waiting:
        node = waiting.pop()
        if node is not start and test(node):
            return True
        if node.has_builder():
            new = [child for child in internals.children_so_far(node) if child not in seen]
            seen.update(new)
            waiting += new
    return False
