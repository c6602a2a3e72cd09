"""An owner that was compiled whole keeps its instances after an edit, as one does whose bodies were cut.

The text from which they were compiled is the baseline. It stands in for the source for as long as the two differ only
in the bodies of plain functions that no instance leads to. The compiler has seen those, and may rely on what they do.
"""

import re
from collections.abc import Collection, Sequence
from typing import Any

from scons_inst.cache.compiles import Compiler
from scons_inst.cxx.edits import edited_functions
from scons_inst.cxx.source_text import SourceText
from scons_inst.engine.cutting import cut_functions
from scons_inst.engine.records import Owner, Scan
from scons_inst.engine.scanner import Scanner

_KIND = "baseline"
_FLATTEN = re.compile(r"(?:__attribute__|\[\[)[^;{}]*flatten")


def _inlined(names: Collection[str], scan: Scan) -> Collection[str]:
    """Those that an attribute may have put into an instance even at -O0, where no call shows it."""
    own = [text for text in scan.after.texts if not text.is_installed]
    if any(_FLATTEN.search(text.code) for text in own if not text.words.isdisjoint({"flatten", "__flatten__"})):
        return names
    marked = [text for text in own if not text.words.isdisjoint({"always_inline", "__always_inline__"})]
    heads = " ".join(head for text in marked for head in re.split("[;{}]", text.code) if "always_inline" in head)
    return [name for name in names if ("operator" if name.startswith("operator") else name.lstrip("~")) in heads]


def save(compiler: Compiler, owner: Owner, text: SourceText, scan: Scan, called: Sequence[str]) -> None:
    """`called` are the symbols of the plain functions to which the instances lead."""
    names = {function.declaration.name for function in text.plain_functions}
    macros = names - {found.name for found in cut_functions(scan.before)}
    symbols = " ".join(called)
    # A symbol does not spell out an operator, nor a name that a macro or an `asm` label replaces.
    has_a_label = any(not symbol.startswith("_Z") and symbol not in names for symbol in called)
    unspelt = {name for name in names if has_a_label or name in macros or not name.isidentifier()}
    fixed = [name for name in names if called and (name in symbols or name in unspelt)]
    fixed += _inlined(names, scan)
    needs_lines = Scanner.uses_its_place(owner, scan.after)
    assert owner.source
    # An earlier declaration may have the word `static` for it.
    static = {each.declaration.name for each in text.plain_functions if each.declaration.is_internal}
    static.update(name for name in fixed if any(found.is_internal for _, found in scan.before.declarations(name)))
    stored = {
        "text": text.text,
        "fixed": sorted(fixed),
        "static": sorted(static.intersection(fixed)),
        "needs_lines": needs_lines,
    }
    compiler.save_record(_KIND, owner.source.object, stored)


def _load(compiler: Compiler, owner: Owner) -> Any:
    return compiler.load_record(_KIND, owner.source.object) if owner.source else None


def exists(compiler: Compiler, owner: Owner) -> bool:
    return bool(_load(compiler, owner))


def _lines_of(source: SourceText, names: Collection[str]) -> list[int]:
    return [source.text.count("\n", 0, each.start) for each in source.plain_functions if each.declaration.name in names]


def standing_in(compiler: Compiler, owner: Owner) -> SourceText | None:
    """The baseline, if it can stand in for the source as that is now."""
    stored, new = _load(compiler, owner), owner.text
    if not stored:
        return None
    old = new if stored["text"] == new.text else SourceText(stored["text"])
    if old.without_bodies != new.without_bodies:
        return None
    if stored["needs_lines"] and old.skeleton_with_lines.text != new.skeleton_with_lines.text:
        return None
    # An instance has its own copy of a static function, with the numbers of its lines.
    if _lines_of(old, stored["static"]) != _lines_of(new, stored["static"]):
        return None
    return old if edited_functions(old, new).isdisjoint(stored["fixed"]) else None
