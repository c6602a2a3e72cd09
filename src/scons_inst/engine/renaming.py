"""Two files may each have a `static int helper()`, since nothing ever read both. A macro renames that of the later one.

A macro changes every word of that name, so it is used only where the word can mean nothing else.
"""

import os
import re
from collections.abc import Collection

from scons_inst.cache.digests import digest_of
from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.preprocessed import MAIN, Preprocessed
from scons_inst.cxx.signatures import signature_of
from scons_inst.cxx.usage import unevaluated_in
from scons_inst.engine.records import Layout, Owner
from scons_inst.errors import InstError

CLASH = re.compile(r"redefinition|redeclar|conflict|ambigu|different (kind|type)|multiple definition")
_OWN_NAME = frozenset({"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"})


def new_name(name: str, path: str) -> str:
    return f"{name}_{digest_of(os.path.basename(path))[:6]}"


def refuse_names_in_strings(owner: Owner, layout: Layout, seen: Preprocessed) -> None:
    """A macro may have turned a new name into a string."""
    for insertion in layout.insertions:
        for name in sorted(insertion.renamed):
            renamed = new_name(name, insertion.path)
            if any(renamed in literal for text in seen.texts for literal in text.literals):
                raise InstError(
                    f"inst: {owner.name} needs {insertion.path}, where a macro makes a string of {name}\n"
                    "  two files declare the same name; rename one of the two, or put it in a namespace"
                )


def _is_private(found: Declaration) -> bool:
    """Not a function or variable that other objects must know by its name."""
    if found.qualifier or found.is_template:
        return False
    is_constant = found.kind is Kind.VARIABLE and not {"const", "constexpr"}.isdisjoint(found.specifiers)
    has_state = found.kind is Kind.VARIABLE or "static" in found.body_words or not found.is_inline
    return found.kind not in (Kind.FUNCTION, Kind.VARIABLE) or found.is_internal or is_constant or not has_state


def _may_mean_something_else(name: str, path: str, inserted: Collection[str], seen: Preprocessed) -> bool:
    """In that file: a header's overload, a member, or the function's own name as a string."""
    own = [found for file, found in seen.declarations(name) if file == path]
    if any(not _OWN_NAME.isdisjoint(found.body_words) for found in own):
        return True
    for file, found in seen.declarations(name):
        is_an_overload = found.kind in (Kind.FUNCTION, Kind.USING) and signature_of(found) not in map(signature_of, own)
        if is_an_overload and not found.qualifier and file != MAIN and file not in inserted:
            return True
    for text in (each for each in seen.texts if name in each.words):
        if text.path == path and (name in unevaluated_in(text) or re.search(rf"(?:\.|->)\s*{name}\b", text.code)):
            return True
        is_a_header = text.path != MAIN and text.path not in inserted
        if is_a_header and not text.is_standard and path in seen.ancestors(text.path):
            return True
        if is_a_header and any(
            each.kind is Kind.TYPE and name in each.body_words for each in text.outline.declarations
        ):
            return True
    return False


def file_to_rename_in(name: str, inserted: Collection[str], seen: Preprocessed) -> str:
    """One of the inserted files, if another file declares the name too. Empty if none will do."""
    declared = seen.declarations(name)
    private = [path for path, found in declared if path in inserted and _is_private(found)]
    if not private or len({path for path, _ in declared}) < 2:
        return ""
    return "" if _may_mean_something_else(name, private[-1], inserted, seen) else private[-1]
