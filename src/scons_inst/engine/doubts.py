"""Reasons, read from the preprocessor's output, why definitions might change a source's own code.

    inline const char* describe(double);        // in a header that the definitions include

A compile settles that, and `inert` says when one is due. These finer doubts serve where that would mean a compile
every time: for an installed library, after a check has passed and a function's body has been edited.
"""

import functools
import re
from collections.abc import Collection, Iterator, Sequence

from scons_inst.cache.reads import Reads
from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.effects import acts_without_a_symbol, is_arithmetic
from scons_inst.cxx.members import members_of, static_variables
from scons_inst.cxx.preprocessed import FileText, Preprocessed
from scons_inst.cxx.signatures import is_announced, types_in
from scons_inst.cxx.words import BUILTIN_WORDS, KEYWORDS, identifiers
from scons_inst.engine.companions import Companions
from scons_inst.engine.macro_changes import macros_with_lasting_pragmas, mentioned
from scons_inst.engine.records import Owner, Scan
from scons_inst.engine.relevance import Doubt, concerning
from scons_inst.engine.reordering import about_order

_STATIC_STRING = re.compile(r"\bstatic\s[^;=(]*(?:constexpr[^;=(]*(?:auto|\*)|\*\s*const)")
_STATIC_WITH_A_LITERAL = re.compile(
    r'\bstatic\s(?![^;=({]*\bw?string\b)[^;=({\[]*(?:const|&)[^;=({\[]*?(\w+)\s*[=({][^;]*"'
)
_STRINGS = frozenset({"char", "string_view"})
_FRIEND = re.compile(r"\bfriend\b[^;{(]*?(\w+)\s*\(")
_ENUMERATOR = re.compile(r"[{,]\s*(\w+)")


def _is_named_twice(before: Preprocessed, found: Declaration) -> bool:
    """Whether anything but its declaration names it, or instantiates all its class."""
    uses = 0
    for text in before.texts:
        if found.name in text.words:
            uses += len(re.findall(rf"\b{re.escape(found.name)}\b", text.code))
        for name in text.words.intersection(found.qualifier):
            uses += len(re.findall(rf"(?<!extern )\btemplate\s+(?:class|struct|union)\b[^;{{<]*\b{name}\b", text.code))
    return uses > 1


def _is_new_type(name: str, scan: Scan) -> bool:
    """Whether the source has never heard of the class, and so has not even a reference to one."""
    declared = [(path, found) for path, found in scan.after.declarations(name) if found.kind is Kind.TYPE]
    return bool(declared) and name not in scan.before.words and name not in scan.before.installed_words


def _ways_to_name_its_types(found: Declaration, scan: Scan) -> set[frozenset[str]]:
    """The classes that it takes or is specialized for: as it writes them, and with each alias resolved."""

    def declared(name: str, kind: Kind) -> list[Declaration]:
        return [each for _, each in scan.after.declarations(name) if each.kind is kind]

    def resolved(name: str, seen: frozenset[str]) -> set[str]:
        aliases = declared(name, Kind.ALIAS) if name not in seen else []
        if not aliases:
            return {name}
        targets = [identifiers(" ".join([*each.specifiers, *each.arguments])) for each in aliases]
        words = frozenset.intersection(*targets) - KEYWORDS - BUILTIN_WORDS - aliases[0].template_parameters
        return {each for word in words - {name} for each in resolved(word, seen | {name})}

    written = frozenset(name for name in types_in(found) if declared(name, Kind.TYPE) or declared(name, Kind.ALIAS))
    return {written, frozenset(each for name in written for each in resolved(name, frozenset()))}


def _cannot_be_passed(parameter: Sequence[str], scan: Scan) -> bool:
    """Whether it takes a class that the source has never heard of, and no conversion can lead there."""
    text = " ".join(parameter)
    is_exact = "<" in parameter or "*" in parameter or ("&" in parameter and "const" not in parameter)
    return is_exact and "> ::" not in text and any(_is_new_type(name, scan) for name in identifiers(text))


def _about_overload(text: FileText, found: Declaration, scan: Scan) -> Iterator[Doubt]:
    message = f"{text.path} overloads {found.name}"
    if not found.name.startswith("operator"):
        yield Doubt(message, function=found.name)
    elif not any(_cannot_be_passed(each, scan) for each in found.parameter_types):
        for types in _ways_to_name_its_types(found, scan):
            known = frozenset(name for name in types if not _is_new_type(name, scan))
            if known or not types:
                yield Doubt(message, known)


def _own_words(found: Declaration) -> frozenset[str]:
    """A constructor, an operator or a virtual function is called without being named, so a member goes by its class."""
    return frozenset(word for word in found.qualifier[-1:] or [found.name] if word.isidentifier())


def _about_specialization(text: FileText, found: Declaration, scan: Scan) -> Iterator[Doubt]:
    # A partial one may name a new class only in its condition.
    if found.is_template or not any(_is_new_type(each, scan) for each in types_in(found)):
        yield Doubt(f"{text.path} specializes {'::'.join([*found.qualifier, found.name])}", _own_words(found))


def _about_known_name(text: FileText, found: Declaration, scan: Scan, *, is_definitions: bool) -> Iterator[Doubt]:
    """A class, alias or variable may complete or hide one that the source knows, or give a constant its value."""
    is_constant = found.kind is Kind.VARIABLE and not {"const", "constexpr"}.isdisjoint(found.specifiers)
    completes = found.is_definition and (found.kind is Kind.TYPE or is_constant)
    if found.name not in scan.before.words:
        return
    if found.qualifier:
        if completes:
            yield Doubt(f"{text.path} defines {found.name}", _own_words(found) | {found.name})
    elif is_definitions and (completes or not is_announced(found, scan.before)):
        yield Doubt(f"{text.path} declares {found.name}", _own_words(found))
    elif not is_announced(found, scan.before):
        if scan.before.declarations(found.name):
            yield Doubt(f"{text.path} declares {found.name}", _own_words(found))
    elif completes:
        # Code that compiles with an incomplete class may convert a pointer to a base, or delete it.
        has_bases = ":" in found.body.partition("{")[0]
        words = _own_words(found) if has_bases or is_constant else _own_words(found) | {"delete"}
        yield Doubt(f"{text.path} defines {found.name}", words)


def _about_enumerators(text: FileText, found: Declaration, scan: Scan) -> Iterator[Doubt]:
    """Those of a plain enum may hide what the source knows from an outer namespace."""
    if "enum" in found.specifiers and {"class", "struct"}.isdisjoint(found.specifiers) and found.scope:
        for name in scan.before.words.intersection(_ENUMERATOR.findall(found.body)):
            yield Doubt(f"{text.path} declares {name}", frozenset([name]))


def _about_declaration(text: FileText, found: Declaration, scan: Scan, *, is_definitions: bool) -> Iterator[Doubt]:
    if found.kind is Kind.USING:
        if is_announced(found, scan.before):
            return
        message = f"{text.path} says `using {' '.join(found.arguments).replace(' :: ', '::')}`"
        if found.arguments[:1] != ("namespace",) and found.name.isidentifier():
            yield Doubt(message, function=found.name)
        elif not found.scope:
            yield Doubt(message, frozenset(found.namespace))
    elif found.is_specialization:
        yield from _about_specialization(text, found, scan)
    elif acts_without_a_symbol(found):
        may_be_used = found.kind is Kind.FUNCTION or _is_named_twice(scan.before, found)
        words = _own_words(found) if may_be_used else _own_words(found) | {found.name}
        name = "::".join([*found.qualifier, found.name])
        yield Doubt(
            f"{text.path} defines {name}, which may run code before main",
            words,
            is_by_instantiation=True,
        )
    elif found.kind in (Kind.TYPE, Kind.ALIAS, Kind.VARIABLE):
        yield from _about_known_name(text, found, scan, is_definitions=is_definitions)
        yield from _about_enumerators(text, found, scan)
    elif found.name and not found.qualifier and not is_announced(found, scan.before):
        yield from _about_overload(text, found, scan)


def _about_string_constants(scan: Scan) -> Iterator[Doubt]:
    """With `constexpr const char* none = "none";`, each object has the string at an address of its own."""
    names = {name for text in scan.before.texts if not text.is_installed for name in _string_constants(text)}
    for name in sorted(names):
        if sum(len(re.findall(rf"\b{name}\b", text.code)) for text in scan.after.texts if name in text.words) > 1:
            yield Doubt(f"an instance would get its own copy of {name}", frozenset([name]))


@functools.lru_cache(maxsize=1 << 13)
def _string_constants(text: FileText) -> list[str]:
    """The constants that may hold the address of a string literal. An array of characters has a symbol."""
    declarations = text.outline.declarations if '"' in text.code else []
    names, statics = [], set(_STATIC_WITH_A_LITERAL.findall(text.code))
    for function in (each for each in declarations if each.kind is Kind.FUNCTION and "static" in each.body):
        if _STATIC_STRING.search(function.body) or statics & function.body_words:
            names.append(function.name)
    for found in [*declarations, *(member for each in declarations for member in static_variables(each))]:
        own_words = " ".join(found.specifiers).rpartition("*")[2].split()
        if found.kind is not Kind.VARIABLE or (
            {"const", "&"}.isdisjoint(own_words) and "constexpr" not in found.specifiers
        ):
            continue
        is_plain = is_arithmetic(found) and "auto" not in found.specifiers
        has_a_literal = re.search(rf'\b{re.escape(found.name)}\s*[=({{\[][^;]*"', text.code)
        may_be_computed = "char" in found.specifiers or ("auto" in found.specifiers and "(" in found.arguments)
        classes = [each for word in found.specifiers for each in text.outline.by_name.get(word, ())]
        holds_a_string = any(each.body_words & _STRINGS for each in classes)
        if not is_plain and (has_a_literal or holds_a_string or (may_be_computed and found.arguments)):
            names.append(found.name)
    return [name for name in names if name.isidentifier()]


def earlier_standard_headers(scan: Scan) -> list[FileText]:
    """Those that the source gets with the definitions, or sooner than without them."""
    old, new = scan.before.anchors, scan.after.anchors
    earlier = {path for path in new if path not in old or new[path] < old[path]}
    return [text for text in scan.after.texts if text.is_standard and text.path in earlier]


def _takes_any_type(operator: Declaration, before: Preprocessed) -> bool:
    """Not if it takes a class of the project's, unless a template converts to that."""
    for name in types_in(operator):
        for _, found in before.declarations(name):
            if found.kind is Kind.TYPE and found.is_definition:
                return any(each.name == name and each.template_head for each in members_of(found))
    return True


def about_standard_overloads(scan: Scan) -> Iterator[Doubt]:
    """With <algorithm>, `max(1.5, 2.5)` may no longer mean the project's `max(int, int)`."""
    added = earlier_standard_headers(scan)
    own: set[str] = set()
    for text in (each for each in scan.before.texts if added and not each.is_installed):
        for found in (d for d in text.outline.declarations if d.kind is not Kind.USING and not d.qualifier):
            if not found.name.startswith("operator") or _takes_any_type(found, scan.before):
                own.add(found.name)
        own.update(_FRIEND.findall(text.code) if "friend" in text.words else ())
    operators = {name for name in own if name.startswith("operator")}
    for text in added:
        for name in sorted((own & text.all_words) | (operators if "operator" in text.all_words else set())):
            if any(d.kind is Kind.FUNCTION and not d.qualifier for d in text.whole_outline.by_name.get(name, ())):
                yield Doubt(f"{text.path} overloads {name}", function=name)


def _about_file(text: FileText, scan: Scan, *, is_definitions: bool) -> Iterator[Doubt]:
    if not text.outline.is_understood:
        yield Doubt(f"the brackets in {text.path} do not pair")
    # No code of the source's can look into a namespace that it has never heard of.
    open_to_it = {"std", *scan.before.namespaces, *scan.after.inline_namespaces}
    for found in text.outline.declarations:
        if open_to_it.issuperset(found.namespace):
            yield from _about_declaration(text, found, scan, is_definitions=is_definitions)


def about_libraries(owner: Owner, scan: Scan, reads: Reads, companions: Companions) -> list[Doubt]:
    """The doubts that concern the source. `inert` has found none in the project's own files, or in macros."""
    if scan.after is scan.before or all(text.is_standard or not text.is_installed for text in scan.after.texts):
        return []
    doubts = list(about_order(scan))
    for text in (each for each in scan.after.beyond(scan.before) if each.is_installed):
        is_definitions = not text.is_standard and companions.is_definitions(text.path)
        doubts += _about_file(text, scan, is_definitions=is_definitions)
    return concerning(list(dict.fromkeys([*doubts, *about_standard_overloads(scan)])), owner, scan, reads)


def about_compared_strings(owner: Owner, scan: Scan, reads: Reads) -> str:
    """For a source that cannot be compiled with its instances, where any use of such a string would refuse too much."""
    code = [text.code for text in scan.after.texts if not text.is_installed]
    for doubt in concerning(list(_about_string_constants(scan)), owner, scan, reads):
        [name] = doubt.words
        comparison = re.compile(rf"[=!]=\s*(?:[\w<>]*\s*::\s*)*{name}\b|\b{name}\s*(?:\(\s*\)\s*)?[=!]=")
        if any(name in each and comparison.search(each) for each in [*code, owner.text.code]):
            return doubt.text
    return ""


def against_two_objects(owner: Owner, scan: Scan, reads: Reads, lacked: Collection[str]) -> str:
    """Why the source and its instances must be one object, whatever their code. Empty if nothing calls for that.

    `lacked` are the names of the plain functions and variables that nothing defines for the source.
    """
    if scan.after is scan.before:
        return ""
    for name in sorted(lacked):
        for path, found in scan.after.declarations(name):
            if found.is_definition and not found.is_template and (path, found) not in scan.before.declarations(name):
                return f"{path} defines {name}, which the source uses"
    if mentioned(owner, scan.before.macros_leading_to({"__COUNTER__"}), reads).words:
        return "it uses __COUNTER__"
    for name in sorted(mentioned(owner, macros_with_lasting_pragmas(scan.before), reads).words):
        return f"it uses {name}, whose pragma may reach past the function that it is in"
    return next((each.text for each in concerning(list(_about_string_constants(scan)), owner, scan, reads)), "")
