"""Whether a source's skeleton means what the source does.

    void run() { Box<Point> box; }                 // instantiates the class here
    long hash_value(const Point&);                 // which the class asks about with decltype

Without the body of `run`, the class is instantiated later, and may come out with other members.
"""

import functools
import re

from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.effects import is_arithmetic
from scons_inst.cxx.outline import Outline
from scons_inst.cxx.preprocessed import Preprocessed
from scons_inst.cxx.signatures import is_announced, signature_of
from scons_inst.cxx.source_text import NOT_PLAIN, PlainFunction, SourceText
from scons_inst.cxx.usage import unevaluated_in
from scons_inst.cxx.words import identifiers

_HEAD, _BODY = "scons_inst_head", "scons_inst_body"
_HEADS = re.compile(rf"{_HEAD}(.*?){_BODY}", re.DOTALL)


def with_heads(text: SourceText) -> SourceText:
    """The skeleton to preprocess, with the heads of the cut functions kept in sight."""

    def bracketed(function: PlainFunction) -> str:
        return f" {_HEAD} {text.head(function)}\n {_BODY}; "

    return text.cut(bracketed)


def cut_functions(before: Preprocessed) -> list[Declaration]:
    """As the compiler sees them, after macros."""
    heads = "".join(f"{head};" for head in _HEADS.findall(before.texts[0].code))
    return [found for found in Outline(heads).declarations if found.name]


def _names_a_type(head: Declaration, before: Preprocessed) -> bool:
    """`const units::Size (limit){7};` reads like a function named `Size`."""
    for _, found in before.declarations(head.name):
        is_in_that_scope = not head.qualifier or found.namespace[-1:] == head.qualifier[-1:]
        if found.kind in (Kind.TYPE, Kind.ALIAS) and is_in_that_scope:
            return True
    return False


def _is_asked_about(name: str, before: Preprocessed) -> bool:
    """Whether a class may depend on a function of this name. The bodies of functions are instantiated last anyway."""
    return any(name in text.all_words and name in unevaluated_in(text) for text in before.texts)


def may_give_a_class_a_value(found: Declaration, before: Preprocessed, *, is_an_overload: bool) -> bool:
    """Of a function. A class sees one only in a constant expression or an unevaluated operand."""
    is_constant = not {"constexpr", "consteval"}.isdisjoint(found.specifiers)
    return (is_an_overload and is_constant) or _is_asked_about(found.name, before)


def _only_repeats(found: Declaration, others: list[Declaration]) -> bool:
    """Whether the function is declared elsewhere, and this adds no default argument, type or value."""
    if "=" in found.arguments or found.has_a_deduced_type or "constexpr" in found.specifiers:
        return False
    return any(each.scope == found.scope and signature_of(each) == signature_of(found) for each in others)


def _may_complete(found: Declaration, others: list[Declaration], before: Preprocessed) -> bool:
    """Whether the class may have been named while it was incomplete."""
    incomplete = [each for each in others if each.kind is Kind.TYPE and not each.is_definition]
    if found.is_specialization:
        return any(each.is_specialization and each.arguments == found.arguments for each in incomplete)
    elaborated = re.compile(rf"\b(?:struct|class|union)\s+{re.escape(found.name)}\b(?!\s*(?:final\s*)?[:{{])")
    is_elaborated = any(found.name in text.words and elaborated.search(text.code) for text in before.texts)
    return bool(found.qualifier or incomplete) or is_elaborated


def _may_change_a_class(found: Declaration, earlier: list[Declaration], before: Preprocessed) -> bool:
    others = [each for each in earlier if each.name == found.name]
    others += [each for path, each in before.declarations(found.name) if path and each is not found]
    if found.kind is Kind.TYPE:
        return found.is_definition and _may_complete(found, others, before)
    if found.kind is Kind.VARIABLE:
        # It may give an array its size, or a constant its value.
        if found.qualifier:
            return _is_asked_about(found.name, before)
        return (
            any("extern" in each.specifiers for each in others) and is_arithmetic(found) and "const" in found.specifiers
        )
    if found.kind is Kind.USING and found.arguments[:1] != ("namespace",) and "std" not in found.arguments[:2]:
        return found.name.startswith("operator") or _is_asked_about(found.name, before)
    if found.kind is not Kind.FUNCTION or found.qualifier or _only_repeats(found, others):
        return False
    if found.name.startswith("operator"):
        # Argument-dependent lookup has found a friend all along.
        return not is_announced(found, before, is_by_headers=True)
    is_an_overload = bool(others) or any(found.name in text.words for text in before.texts[1:])
    return may_give_a_class_a_value(found, before, is_an_overload=is_an_overload)


@functools.lru_cache(maxsize=16)
def objection(before: Preprocessed) -> str:
    """Why the bodies must stay. Empty if they can be cut. `before` is the preprocessed text of `with_heads`."""
    own = before.texts[0]
    heads = " ".join(_HEADS.findall(own.code))
    if not NOT_PLAIN.isdisjoint(identifiers(heads)) or re.search(r"[;{}]", heads.replace("{}", "")):
        return "a macro in the head of one of its functions stands for more than a name"
    for found in cut_functions(before):
        if found.kind is not Kind.FUNCTION or _names_a_type(found, before):
            return f"its {found.name} only looks like a function"
    declarations = Outline(own.code.replace(_HEAD, "").replace(_BODY, f"; int {_BODY}")).declarations
    first = next((number for number, found in enumerate(declarations) if found.name == _BODY), None)
    if first is None:
        return ""
    later = declarations[first:]
    for text in before.texts_after(_BODY):
        later += text.outline.declarations
    for found in later:
        if _may_change_a_class(found, declarations[:first], before):
            return f"it declares {found.name} after a function that may instantiate a class without it"
    return ""
