"""What an overlay must know of a large generated object, noted while the headers are at hand.

An overlay replaces the functions of an edited file. So the file must hold no other code, and nothing of it may have
been copied into other functions, by inlining or by constant evaluation.
"""

import bisect
import itertools
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.lexing import lex
from scons_inst.cxx.outline import Outline, merged
from scons_inst.cxx.words import identifiers
from scons_inst.engine import state
from scons_inst.engine.facts import Facts, digest_of
from scons_inst.render import decode

if TYPE_CHECKING:
    from scons_inst.engine.unit import Unit

_UNFIT_FLAG = re.compile(r"-flto|-fprofile|--coverage|-ftest-coverage|-fno-weak|.*(always_inline|flatten|optimize\b)")
_OPTIMISING = ("flatten", "__flatten__", "optimize", "__optimize__")
_UNFIT_WORD = re.compile(r"always_inline|ALWAYS_INLINE|__forceinline|__fortify_function|__COUNTER__")
_REACHES_CALLERS = re.compile(r"\b(?:constexpr|consteval|auto|__\w+|_[A-Z]\w+)\b|\\")
_INLINE_DATA = re.compile(r"\b(?:static\s+inline|inline\s+static)\b[^;(={]*?(\w+)\s*[={;]")


class Function(NamedTuple):
    owner: str
    """Its outermost class; empty for a free function."""
    name: str
    body: str
    """A digest."""
    names_data: bool


class Basis(NamedTuple):
    head: list[str]
    """The generated source's includes."""
    guards: list[str]
    files: dict[str, tuple[str, list[Function]]]
    """For those that an overlay can stand in for: a digest of all but the bodies, and the functions."""
    headers: dict[str, str]
    """Where each class is defined."""
    data: list[str]
    """Naming one of these can instantiate a variable, and run its initialiser, with no trace in the code."""

    @staticmethod
    def restored(stored: Sequence[Any]) -> "Basis":
        basis = Basis(*stored)
        files = {path: (rest, [Function(*each) for each in own]) for path, (rest, own) in basis.files.items()}
        return basis._replace(files=files)

    def functions_now(self, path: str, facts: Facts) -> list[Function] | None:
        """None if the file has changed outside the bodies, or never was one of `files`."""
        parts = Parts(path, facts)
        if path not in self.files or parts.rest_digest != self.files[path][0]:
            return None
        return parts.described((function.owner for function in self.files[path][1]), self.data)

    def after_whole_compile(self, changed: Collection[str], facts: Facts) -> "Basis":
        now = {
            path: self.functions_now(path, facts) if path in changed else own for path, (_, own) in self.files.items()
        }
        return self._replace(files={path: (self.files[path][0], own) for path, own in now.items() if own})


def _names_any(text: str, words: Collection[str]) -> bool:
    return bool(words) and not identifiers(text).isdisjoint(words)


class Parts:
    """A file of definitions, cut into the bodies of its functions and the rest."""

    def __init__(self, path: str, facts: Facts) -> None:
        self._outline = outline = facts.glance(path)
        self._literals: dict[int, str] = {}
        lex(decode(facts.peek_bytes(path)), literals=self._literals)
        self.functions = [d for d in outline.template_definitions if d.kind is Kind.FUNCTION]
        starts = [d.offset for d in outline.declarations]
        last_blocks = {starts[bisect.bisect(starts, b.start) - 1]: b for b in outline.blocks if b.name is None}
        self._bodies = [(last_blocks[d.offset][:2] if d.offset in last_blocks else (0, 0)) for d in self.functions]
        ends = [0, *(end for body in self._bodies if body[1] for end in body), len(outline.code)]
        self._gaps = list(zip(ends[::2], ends[1::2], strict=True))
        self.rest = " ".join(outline.code[start:end] for start, end in self._gaps)

    def _words(self, start: int, end: int) -> list[list[str]]:
        """Cut at each directive, since code can move across one."""
        cuts = [start, *(d.offset for d in self._outline.directives if start < d.offset <= end), end]
        literals = [text for place, text in self._literals.items() if start <= place < end]
        return [literals, *(self._outline.code[a:b].split() for a, b in itertools.pairwise(cuts))]

    def described(self, owners: Iterable[str], data: Collection[str]) -> list[Function]:
        return [
            Function(owner, found.name, digest_of(self._words(*body))[:10], _names_any(found.body, data))
            for found, owner, body in zip(self.functions, owners, self._bodies, strict=True)
        ]

    @property
    def rest_digest(self) -> str:
        return digest_of([self._words(*gap) for gap in self._gaps])


def _asks_for_optimising(outline: Outline) -> bool:
    has_attribute = not outline.words.isdisjoint(_OPTIMISING) and not outline.words.isdisjoint(("__attribute__", "gnu"))
    has_pragma = any(d.keyword == "pragma" and "optimize" in d.rest for d in outline.directives)
    return has_attribute or has_pragma


def _data_names(outline: Outline) -> list[str]:
    data = state.template_data(outline)
    classes = [name for d in state.start_up_data(outline) for name in d.qualifier[-1:]]
    return [
        *(d.name for d in data),
        *classes,
        *(_INLINE_DATA.findall(outline.code) if "inline" in outline.words else ()),
    ]


def _owner(found: Declaration, declared: Mapping[str, Sequence[Declaration]]) -> str | None:
    """None if its symbols may have another name in them, as with an alias."""
    for name in found.qualifier:
        kinds = {d.kind for d in declared.get(name, ()) if not d.qualifier}
        if kinds:
            return name if kinds == {Kind.TYPE} else None
    return None if found.qualifier else ""


def _has_no_other_code(outline: Outline) -> bool:
    if any("std" in d.scope + d.qualifier for d in outline.declarations if d.is_definition):
        return False
    return outline.is_understood and all(
        d.kind in (Kind.USING, Kind.ALIAS)
        or (d.kind is Kind.TYPE and not d.is_definition)
        or (d.kind is Kind.VARIABLE and d.is_template and d not in state.start_up_data(outline))
        or (d.kind is Kind.FUNCTION and not d.is_internal and (d.is_template or not d.is_definition))
        for d in outline.declarations
    )


def basis_of(unit: "Unit", facts: Facts) -> Basis | None:
    """For a unit that GCC compiled."""
    arguments = unit.command.arguments
    levels = [argument for argument in arguments if argument.startswith("-O")]
    if unit.is_shrunk or unit.anchors or levels[-1:] not in ([], ["-O0"]) or any(map(_UNFIT_FLAG.match, arguments)):
        return None
    outlines = {path: outline for party in unit.parties for path, outline in party.scene.files.items()}
    vocabulary = " ".join(frozenset[str]().union(*(outline.words for outline in outlines.values())))
    if _UNFIT_WORD.search(vocabulary) or any(map(_asks_for_optimising, outlines.values())):
        return None
    declared = merged(outline.by_name for outline in outlines.values())
    macros = {*unit.command.macros, *(line.macro for line in unit.include_lines() if line.macro)}
    macros.update(*(outline.macros for outline in outlines.values()))
    data = {name for outline in outlines.values() for name in _data_names(outline)}
    files = {}
    for path in [path for path, o in unit.added.items() if o.template_definitions and _has_no_other_code(o)]:
        parts = Parts(path, facts)
        owners = [_owner(found, declared) for found in parts.functions]
        # A macro there may rename a function, or stand for `constexpr`. One that renames the namespace does no harm.
        words = identifiers(parts.rest).difference(*(found.scope for found in parts.functions))
        if None not in owners and not _REACHES_CALLERS.search(parts.rest) and macros.isdisjoint(words):
            files[path] = (parts.rest_digest, parts.described([owner or "" for owner in owners], data))
    classes = ((d, path) for path, o in outlines.items() for d in o.declarations if d.kind is Kind.TYPE)
    headers = {d.name: path for d, path in classes if d.is_definition and d.is_template and not d.is_specialization}
    return Basis(unit.head, unit.late_guards, files, headers, sorted(data))
