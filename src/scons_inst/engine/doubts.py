"""Reasons, read from the preprocessor's output, why definitions might change a source's own code.

    inline const char* describe(double);        // in a header that the definitions include

A compile settles that, and `inert` says when one is due. These finer doubts serve where that would mean a compile
every time: for an installed library after an edit of a function's body, and for a source that asks for nothing.
"""

import functools
import re
from collections.abc import Collection, Iterator, Sequence

from scons_inst.cache.reads import Reads
from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.effects import acts_without_a_symbol, is_arithmetic
from scons_inst.cxx.members import members_of, static_variables
from scons_inst.cxx.preprocessed import MAIN, FileText, Preprocessed
from scons_inst.cxx.registrations import naming_a_variable, registrars
from scons_inst.cxx.signatures import is_announced, types_in
from scons_inst.cxx.usage import CALLED_UNNAMED, Usage
from scons_inst.cxx.words import BUILTIN_WORDS, KEYWORDS, identifiers
from scons_inst.engine.companions import Companions
from scons_inst.engine.macro_changes import change_by_macros, lasting_pragma, macros_with_lasting_pragmas, mentioned
from scons_inst.engine.records import Owner, Scan
from scons_inst.engine.relevance import Doubt, concerning
from scons_inst.engine.reordering import about_order

_STATIC_STRING = re.compile(r"\bstatic\s+(?:constexpr\s+(?:auto|const\s+char\s*\*)|const\s+char\s*\*\s*const)")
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


def _may_be_a_hook(found: Declaration, scan: Scan) -> bool:
    """Whether an installed library calls a function of its name, and argument-dependent lookup could find this one."""
    if found.name not in scan.before.installed_words:
        return False
    if not found.is_template and not all(_ways_to_name_its_types(found, scan)):
        return False
    return any(text.is_installed and _calls(text, found.name) for text in scan.before.texts)


@functools.lru_cache(maxsize=1 << 16)
def _calls(text: FileText, name: str) -> bool:
    """With arguments, and without saying whose function it is."""
    call = rf"(?:[-+*/=(,;{{}})!?|]|&&|\breturn)\s*{re.escape(name)}\s*(?:<[^;()]*>)?\((?!\s*\))"
    return name in text.all_words and bool(re.search(call, text.all_code))


def _cannot_be_passed(parameter: Sequence[str], scan: Scan) -> bool:
    """Whether it takes a class that the source has never heard of, and no conversion can lead there."""
    text = " ".join(parameter)
    is_exact = "<" in parameter or "*" in parameter or ("&" in parameter and "const" not in parameter)
    return is_exact and "> ::" not in text and any(_is_new_type(name, scan) for name in identifiers(text))


def _about_overload(text: FileText, found: Declaration, scan: Scan) -> Iterator[Doubt]:
    message = f"{text.path} overloads {found.name}"
    is_an_operator = found.name.startswith("operator")
    if not is_an_operator:
        yield Doubt(message, function=found.name)
    # An installed library's template may call `swap` or `operator<` for the project's types.
    is_a_hook = not text.is_installed and (found.name in CALLED_UNNAMED or _may_be_a_hook(found, scan))
    if (is_a_hook or is_an_operator) and not any(_cannot_be_passed(each, scan) for each in found.parameter_types):
        for types in _ways_to_name_its_types(found, scan):
            known = frozenset(name for name in types if not _is_new_type(name, scan))
            if known or not types:
                yield Doubt(message, known)


def _own_words(found: Declaration) -> frozenset[str]:
    """A constructor, an operator or a virtual function is called without being named, so a member goes by its class."""
    return frozenset(word for word in found.qualifier[-1:] or [found.name] if word.isidentifier())


def _about_specialization(text: FileText, found: Declaration, scan: Scan) -> Iterator[Doubt]:
    # A partial one may name a new class only in its condition, and `Config::Index` may stand for a known type.
    is_plainly_named = not found.is_template and (text.is_installed or "::" not in found.arguments)
    if is_plainly_named and any(_is_new_type(each, scan) for each in types_in(found)):
        return
    message, own_words = f"{text.path} specializes {'::'.join([*found.qualifier, found.name])}", _own_words(found)
    # An installed library's template may use `std::hash` or a trait for the project's types.
    if not text.is_installed and not any(_is_of_the_project(scan, word) for word in own_words):
        yield from (Doubt(message, types, is_silent=True) for types in _ways_to_name_its_types(found, scan))
    else:
        yield Doubt(message, own_words, is_silent=True)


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
        elif not (text.is_installed and found.scope):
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
            is_silent=True,
            is_by_instantiation=True,
        )
    elif found.kind in (Kind.TYPE, Kind.ALIAS, Kind.VARIABLE):
        yield from _about_known_name(text, found, scan, is_definitions=is_definitions)
        yield from _about_enumerators(text, found, scan)
    elif found.name and not found.qualifier and not is_announced(found, scan.before):
        yield from _about_overload(text, found, scan)


def _about_registrations(scan: Scan, added: list[FileText]) -> Iterator[Doubt]:
    """To instantiate a function that names such a variable is to run its initialiser, even if no call is left."""
    texts = [text for text in scan.after.texts if not text.is_installed]
    outlines = [text.outline for text in texts]
    functions = [each for text in added for each in text.outline.template_definitions if each.kind is Kind.FUNCTION]
    doubted = dict.fromkeys(naming_a_variable(functions, outlines))
    variables = registrars(outlines) if functions else set()
    usage = Usage(texts if variables else [], (), has_the_source=True)
    for names in sorted(map(sorted, variables)):
        ways = [usage.leading_to({name}) for name in names]
        # `T::hook()` reaches a member of a class that it does not name.
        classes = [found for name in names for _, found in scan.after.declarations(name)]
        members = {member.name for found in classes for member in members_of(found) if member.kind is Kind.FUNCTION}
        hooks = members.intersection(set[str]().union(*ways)).difference(names)
        for each in functions:
            words = {*each.body_words, *each.qualifier, each.name}
            if all(not words.isdisjoint(way) for way in ways) or not hooks.isdisjoint(each.body_words):
                doubted[each] = None
    for found in doubted:
        message = f"{found.name} may lead to a variable that runs code before main"
        yield Doubt(message, _own_words(found), is_silent=True, is_by_instantiation=True)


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
    names = [each.name for each in declarations if each.kind is Kind.FUNCTION and _STATIC_STRING.search(each.body)]
    for found in [*declarations, *(member for each in declarations for member in static_variables(each))]:
        own_words = " ".join(found.specifiers).rpartition("*")[2].split()
        if found.kind is not Kind.VARIABLE or not ("const" in own_words or "constexpr" in found.specifiers):
            continue
        is_plain = is_arithmetic(found) and "auto" not in found.specifiers
        has_a_literal = re.search(rf'\b{re.escape(found.name)}\s*[=({{\[][^;]*"', text.code)
        if not is_plain and (has_a_literal or ("char" in found.specifiers and found.arguments)):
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
        for found in (d for d in text.outline.declarations if d.kind in (Kind.FUNCTION, Kind.TYPE) and not d.qualifier):
            if not found.name.startswith("operator") or _takes_any_type(found, scan.before):
                own.add(found.name)
        own.update(_FRIEND.findall(text.code) if "friend" in text.words else ())
    operators = {name for name in own if name.startswith("operator")}
    for text in added:
        for name in sorted((own & text.all_words) | (operators if "operator" in text.all_words else set())):
            if any(d.kind is Kind.FUNCTION and not d.qualifier for d in text.whole_outline.by_name.get(name, ())):
                yield Doubt(f"{text.path} overloads {name}", function=name)


def _is_of_the_project(scan: Scan, name: str) -> bool:
    return any(not path.startswith("/usr/") and not d.is_specialization for path, d in scan.before.declarations(name))


def _about_file(text: FileText, scan: Scan, *, is_definitions: bool) -> Iterator[Doubt]:
    if not text.outline.is_understood:
        yield Doubt(f"the brackets in {text.path} do not pair")
    # No code of the source's can look into a namespace that it has never heard of.
    open_to_it = {"std", *scan.before.namespaces, *scan.after.inline_namespaces}
    for found in text.outline.declarations:
        if open_to_it.issuperset(found.namespace):
            yield from _about_declaration(text, found, scan, is_definitions=is_definitions)


def _added(scan: Scan, sections: Collection[str]) -> list[FileText]:
    """A file that merely reads differently is a change by macros, and no sign that the source uses the definitions."""
    changed = {MAIN, *(text.path for text in scan.before.beyond(scan.after))}
    return [text for text in scan.after.beyond(scan.before) if text.path not in changed or text.path in sections]


def about_own_code(
    owner: Owner, scan: Scan, reads: Reads, companions: Companions, sections: Collection[str] = ()
) -> list[Doubt]:
    """The doubts that concern the source. `sections` are the headers in which a switch has opened definitions."""
    if scan.after is scan.before:
        return []
    doubts = [Doubt(each) for each in (change_by_macros(owner, scan, reads), lasting_pragma(scan)) if each]
    added = _added(scan, sections)
    for text in added:
        is_definitions = not text.is_standard and companions.is_definitions(text.path)
        doubts += _about_file(text, scan, is_definitions=is_definitions)
    doubts += [*_about_registrations(scan, added), *about_order(scan), *about_standard_overloads(scan)]
    return concerning(list(dict.fromkeys(doubts)), owner, scan, reads)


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
