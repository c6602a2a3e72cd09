"""Whether definitions might change the code of the source that they are put into.

    // Name.tpp
    template <> inline const char* Name<bool>::text() const { return "bool"; }

A source that calls `Name<bool>().text()` got the generic member from the header, and leaves no undefined symbol to show
it. So its own object will not do. All here only raises doubt, from the preprocessor's output; a compile settles it.
"""

import functools
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from scons_inst.cache.reads import Reads
from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.effects import (
    RUN_UNASKED,
    acts_without_a_symbol,
    may_run_code,
    naming_any,
    reads_like_a_function,
    started_variables,
)
from scons_inst.cxx.preprocessed import MAIN, UNDEFINED, FileText, Preprocessed
from scons_inst.cxx.signatures import friends_in, signature_of, types_in
from scons_inst.cxx.usage import Usage, Use
from scons_inst.cxx.words import BUILTIN_WORDS, KEYWORDS, identifiers
from scons_inst.engine.records import Owner, Scan

_LASTING_PRAGMA = re.compile(
    r"pack|GCC (optimize|target|visibility|p\w+_options)|STDC|clang (fp|attribute)|float_control"
)
_STANDARD_HOOKS = frozenset({"swap", "begin", "end", "get", "hash_value", "make_error_code", "iter_swap", "iter_move"})
_LEAVES_NO_CALL = frozenset({"constexpr", "consteval", "always_inline", "__always_inline__"})
_words = functools.lru_cache(maxsize=1 << 17)(identifiers)


@dataclass(frozen=True)
class Doubt:
    text: str
    """Such as `Name.tpp specializes text`."""
    words: frozenset[str] = frozenset()
    """It stands only if the source comes to use all these names."""
    function: str = ""
    """And only if that may call a function of this name that is not a member."""
    is_direct: bool = False
    """The names must stand in the source's own text, not only in a header's."""
    is_silent: bool = False
    """It can stand for a source that lacks no symbol at all."""


@dataclass(frozen=True)
class OwnSymbols:
    """What the source's own object shows."""

    lacked: Collection[str]
    """The names of the plain functions and variables that nothing defines for it."""
    has_function: Callable[[str], bool]
    """Whether it defines or calls one of this name."""


def _mentioned(owner: Owner, words: Collection[str], reads: Reads) -> Use:
    return Use(*reads.mentions(owner.source.path, words)) if owner.source else Use(frozenset(), frozenset())


def _macros_leading_to(names: set[str], macros: set[tuple[str, str]]) -> set[str]:
    found, new = set(names), names
    while new := {name for name, body in macros if name not in found and not new.isdisjoint(_words(body))}:
        found |= new
    return found


def change_by_macros(owner: Owner, scan: Scan, reads: Reads, earlier: Preprocessed | None = None) -> str:
    """How the preprocessor would read the owner's own text and headers otherwise. Empty if it would not.

    What had changed by an `earlier` step does not count.
    """
    earlier = earlier or scan.before
    for text in earlier.beyond(scan.after):
        if not text.is_standard and (text.path == MAIN or text.path in scan.before):
            return f"{text.path or owner.name} reads differently"
    old = earlier.macros
    defined = {name for name, body in old if body != UNDEFINED}
    changed = {name for name, body in old ^ scan.after.macros if body != UNDEFINED or name in defined}
    # An added file may repeat a step that a header has undone since.
    unsettled = {name for name, count in Counter(name for name, _ in old).items() if count > 1}
    for text in scan.after.texts:
        if text.path != MAIN and not text.is_standard and text.path not in earlier:
            changed |= unsettled.intersection(name for name, _ in text.macros)
    # The lines that set a switch in the source itself are not a use of it.
    changed -= {each.macro for each in owner.text.directives if each.keyword in ("define", "undef")} & {
        switch.macro for switch in scan.layout.switches
    }
    for name in sorted(_mentioned(owner, _macros_leading_to(changed, old), reads).words):
        return f"the macro {name} changes in {owner.name}"
    return ""


def _is_announced(found: Declaration, before: Preprocessed) -> bool:
    """Whether it only defines what the source's headers declare."""
    signature = signature_of(found)
    earlier = [each for _, each in before.declarations(found.name) if each.namespace == found.namespace]
    if any(signature_of(each) == signature for each in earlier):
        return True
    texts = (text for text in before.texts if "friend" in text.words)
    return any(signature_of(each) == signature for text in texts for each in friends_in(text, found.name))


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
    """Whether only the definitions bring the class, so that the source has no value of it."""
    files = {path for path, found in scan.after.declarations(name) if found.kind is Kind.TYPE and found.is_definition}
    return bool(files) and not any(path == MAIN or path in scan.before for path in files)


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


def _about_overload(text: FileText, found: Declaration, scan: Scan) -> Iterator[Doubt]:
    message = f"{text.path} overloads {found.name}"
    if not found.name.startswith("operator"):
        yield Doubt(message, function=found.name)
    # An installed library's template may call `swap` or `operator<` for the project's types.
    is_a_hook = not _is_installed(text) and found.name in _STANDARD_HOOKS
    is_called_unnamed = is_a_hook or found.name.startswith("operator")
    if is_called_unnamed and not any(_is_new_type(name, scan) for name in types_in(found)):
        yield from (Doubt(message, types) for types in _ways_to_name_its_types(found, scan))


def _own_words(found: Declaration) -> frozenset[str]:
    """A constructor, an operator or a virtual function is called without being named, so a member goes by its class."""
    return frozenset(word for word in found.qualifier[-1:] or [found.name] if word.isidentifier())


def _about_specialization(text: FileText, found: Declaration, scan: Scan) -> Iterator[Doubt]:
    if any(_is_new_type(each, scan) for each in types_in(found)):
        return
    message, own_words = f"{text.path} specializes {'::'.join([*found.qualifier, found.name])}", _own_words(found)
    # An installed library's template may use `std::hash` or a trait for the project's types.
    if not _is_installed(text) and not any(_is_of_the_project(scan, word) for word in own_words):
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
    elif is_definitions and (completes or not _is_announced(found, scan.before)):
        yield Doubt(f"{text.path} declares {found.name}", _own_words(found))
    elif not _is_announced(found, scan.before):
        if scan.before.declarations(found.name):
            yield Doubt(f"{text.path} declares {found.name}", _own_words(found), is_direct=True)
    elif completes:
        # Code that compiles with an incomplete class may convert a pointer to a base, or delete it.
        has_bases = ":" in found.body.partition("{")[0]
        words = _own_words(found) if has_bases or is_constant else _own_words(found) | {"delete"}
        yield Doubt(f"{text.path} defines {found.name}", words, is_direct=True)


def _about_declaration(text: FileText, found: Declaration, scan: Scan, *, is_definitions: bool) -> Iterator[Doubt]:
    if found.kind is Kind.USING:
        if _is_announced(found, scan.before):
            return
        message = f"{text.path} says `using {' '.join(found.arguments).replace(' :: ', '::')}`"
        if found.arguments[:1] != ("namespace",) and found.name.isidentifier():
            yield Doubt(message, function=found.name)
        elif not (_is_installed(text) and found.scope):
            yield Doubt(message, frozenset(found.namespace))
    elif found.is_specialization:
        yield from _about_specialization(text, found, scan)
    elif acts_without_a_symbol(found):
        may_be_used = found.kind is Kind.FUNCTION or _is_named_twice(scan.before, found)
        words = _own_words(found) if may_be_used else _own_words(found) | {found.name}
        name = "::".join([*found.qualifier, found.name])
        yield Doubt(f"{text.path} defines {name}, which may run code before main", words, is_silent=True)
    elif found.kind in (Kind.TYPE, Kind.ALIAS, Kind.VARIABLE):
        yield from _about_known_name(text, found, scan, is_definitions=is_definitions)
    elif found.name and not found.qualifier and not _is_announced(found, scan.before):
        yield from _about_overload(text, found, scan)


def _about_registrations(scan: Scan, added: list[FileText]) -> Iterator[Doubt]:
    """To instantiate a function that names such a variable is to run its initialiser, even if no call is left."""
    variables = started_variables([text.outline for text in scan.after.texts if not _is_installed(text)])
    functions = [found for text in added for found in text.outline.template_definitions] if variables else []
    for found in naming_any(variables, [each for each in functions if each.kind is Kind.FUNCTION]):
        yield Doubt(f"{found.name} names a variable that may run code before main", _own_words(found), is_silent=True)


def _about_string_constants(scan: Scan) -> Iterator[Doubt]:
    """With `constexpr const char* none = "none";`, each object has the string at an address of its own."""
    for text in scan.before.texts:
        for found in text.outline.declarations if not _is_installed(text) and "char" in text.words else ():
            is_constant = found.specifiers[-1:] == ("const",) or "constexpr" in found.specifiers
            is_a_pointer = found.kind is Kind.VARIABLE and found.is_definition and "*" in found.specifiers
            if is_a_pointer and is_constant and _is_named_twice(scan.after, found):
                yield Doubt(f"an instance would get its own copy of {found.name}", _own_words(found))


def _is_installed(text: FileText) -> bool:
    return text.is_standard or text.path.startswith("/usr/")


def _is_of_the_project(scan: Scan, name: str) -> bool:
    return any(not path.startswith("/usr/") and not d.is_specialization for path, d in scan.before.declarations(name))


def _about_file(text: FileText, scan: Scan, lacked: Collection[str], *, is_definitions: bool) -> Iterator[Doubt]:
    if not text.outline.is_understood:
        yield Doubt(f"the brackets in {text.path} do not pair")
    # No code of the source's can look into a namespace that it has never heard of.
    open_to_it = {"std", *scan.before.namespaces, *scan.after.inline_namespaces}
    for found in text.outline.declarations:
        if found.is_definition and not found.is_template and found.name in lacked:
            yield Doubt(f"{text.path} defines {found.name}, which the source uses")
        if open_to_it.issuperset(found.namespace):
            yield from _about_declaration(text, found, scan, is_definitions=is_definitions)


def _lasting_pragma(scan: Scan) -> str:
    def lasting(preprocessed: Preprocessed) -> list[str]:
        pragmas = [pragma for text in preprocessed.texts if not text.is_standard for pragma in text.pragmas]
        return list(filter(_LASTING_PRAGMA.match, pragmas))

    new = lasting(scan.after)
    for pragma in lasting(scan.before):
        if pragma in new:
            new.remove(pragma)
    pushes, pops = (sum(word in pragma for pragma in new) for word in ("push", "pop"))
    return new[0] if new and (not pushes or pushes != pops) else ""


def _run_by_each_source(text: FileText) -> Iterator[Doubt]:
    """A header's `static Registrar registrar;` runs once for each source that comes to include it."""
    for found in text.outline.declarations:
        is_local = found.is_internal or ("const" in found.specifiers and "extern" not in found.specifiers)
        if found.kind is Kind.VARIABLE and is_local and not found.is_template and may_run_code(found):
            yield Doubt(f"{text.path} gives each source its own {found.name}")
        elif found.kind is Kind.FUNCTION and is_local and not RUN_UNASKED.isdisjoint(found.specifiers):
            yield Doubt(f"{text.path} has each source run {found.name}")
        elif reads_like_a_function(found, text.outline):
            yield Doubt(f"{text.path} gives each source its own {found.name}")


def _would_show(function: str, before: Preprocessed) -> bool:
    """Whether an unoptimised object that calls a function of this name has a symbol for it."""
    rivals = [found for _, found in before.declarations(function) if found.kind is Kind.FUNCTION]
    words = {word for found in rivals for word in (*found.specifiers, *found.body.partition("{")[0].split())}
    return bool(rivals) and words.isdisjoint(_LEAVES_NO_CALL)


def _standing(doubts: list[Doubt], owner: Owner, scan: Scan, reads: Reads, symbols: OwnSymbols) -> list[Doubt]:
    """Those about names that the source uses, itself or through the project's headers."""
    names = {name for doubt in doubts for name in (*doubt.words, doubt.function)} - {""}
    if not names:
        return doubts
    usage = Usage(text for text in scan.before.texts if text.path != MAIN and not _is_installed(text))
    names = _macros_leading_to(usage.leading_to(names), scan.before.macros)
    mentioned = _mentioned(owner, names, reads)
    by_macros = " ".join(body for name, body in _macros_reached(mentioned.words, scan.before.macros))
    expanded = Use.of(by_macros)
    own = Use(mentioned.words | expanded.words, mentioned.free_words | expanded.free_words)
    use = usage.of(own)

    def may_call(function: str) -> bool:
        if function not in use.free_words:
            return False
        if function in own.free_words or function in use.unevaluated or owner.command.is_optimised:
            return True
        return symbols.has_function(function) or not _would_show(function, scan.before)

    named = [each for each in doubts if each.words <= (own if each.is_direct else use).words]
    return [each for each in named if not each.function or may_call(each.function)]


def _macros_reached(names: Collection[str], macros: set[tuple[str, str]]) -> set[tuple[str, str]]:
    found: set[tuple[str, str]] = set()
    while new := {macro for macro in macros if macro[0] in names} - found:
        found |= new
        names = frozenset[str]().union(*(_words(body) for _, body in new))
    return found


def about_own_code(
    owner: Owner,
    scan: Scan,
    reads: Reads,
    symbols: OwnSymbols,
    is_definitions: Callable[[str], bool],
    *,
    has_instances: bool,
) -> list[Doubt]:
    """The doubts that stand. If it `has_instances`, their object will show any added start-up code."""
    if scan.after is scan.before:
        return []
    doubts = []
    if _mentioned(owner, _macros_leading_to({"__COUNTER__"}, scan.before.macros), reads).words:
        doubts.append(Doubt("it uses __COUNTER__"))
    if change := change_by_macros(owner, scan, reads):
        doubts.append(Doubt(f"with the definitions {change}"))
    if pragma := _lasting_pragma(scan):
        doubts.append(Doubt(f"the definitions leave `#pragma {pragma}` in force"))
    added = [text for text in scan.after.beyond(scan.before) if text.path != MAIN]
    for text in added:
        holds_definitions = not text.is_standard and is_definitions(text.path)
        doubts += _about_file(text, scan, symbols.lacked, is_definitions=holds_definitions)
        if not (has_instances or holds_definitions or text.is_standard):
            doubts += _run_by_each_source(text)
    doubts += _about_registrations(scan, added)
    doubts += _about_string_constants(scan)
    return _standing(list(dict.fromkeys(doubts)), owner, scan, reads, symbols)
