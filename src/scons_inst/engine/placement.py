"""Beside or in place: when an owner's own object can stay in the link.

An object that is compiled beside its owner has its own copy of all that is local to a file, and its start-up code is
taken out. So it will not do here, where the source and the instance must count together:

    static int calls;                                       // in a header
    template <class T> int next() { return ++calls; }

The object shows this, whatever the text looks like.
"""

import re
from collections.abc import Callable, Collection

from scons_inst.binary.module import is_a_guard
from scons_inst.binary.reach import Contents
from scons_inst.cache.reads import Reads
from scons_inst.cxx.declaration import Kind
from scons_inst.cxx.members import members_of
from scons_inst.cxx.preprocessed import FileText
from scons_inst.cxx.signatures import has_constrained_twins
from scons_inst.engine import cutting
from scons_inst.engine.records import Cause, Objection, Owner, Scan
from scons_inst.names.instance import Instance, instance_of, parse

_LTO = re.compile(r"-flto(=.*)?")
_WITH_CONCEPTS = re.compile(r"-std=(c|gnu)\+\+2.|-fconcepts.*")
_TIED_TO_THE_OBJECT = re.compile(
    r"--coverage|-ftest-coverage|-fprofile-(arcs|generate|use|instr|sample).*|-fauto-profile.*|-fsanitize(-coverage)?=.*"
    r"|-fcoverage-mapping|-fopenacc|-foffload.*|-fno-weak|-fmodules-ts|-fmodules"
    r"|-funique-internal-linkage-names|-finstrument-functions-exclude-file-list=.*"
)
_SOURCE_NAME = re.compile(r"(\d+)(?=[A-Za-z_])")
# It looks ahead from each digit, since a number may be a value and not the length of a name.
_ANY_SOURCE_NAME = re.compile(
    "(?=("
    + "|".join(
        rf"{tens}(?:[A-Za-z_]\w{{{tens - 1}}}|"
        + "|".join(rf"{n}[A-Za-z_]\w{{{10 * tens + n - 1}}}" for n in range(10))
        + ")"
        for tens in range(1, 10)
    )
    + "))"
)
_COPIES_BYTES = re.compile(r"\b(?:mem(?:cpy|cmp|move)|f?write)\s*\((?:[^();]|\([^();]*\))*\)")
_OF_THE_STANDARD_LIBRARY = re.compile(r"_ZN?(St|9__gnu_cxx)|_ZZ?L\d+__gthread")


def reason_in_the_command(owner: Owner) -> str:
    """Why this owner is compiled in place, whatever its instances are. Empty if nothing calls for that."""
    if owner.source and owner.source.finish:
        return "the build does more to its object after compiling it"
    for option in [*owner.command.options(_LTO), *owner.command.options(_TIED_TO_THE_OBJECT)]:
        return f"it is compiled with {option}"
    return ""


def may_name_a_twin(instance: Instance, owner: Owner, scan: Scan) -> bool:
    """Whether an explicit instantiation may pick a more constrained overload than the source's call did."""
    if not owner.command.options(_WITH_CONCEPTS):
        return False
    name = instance.path[-1]
    classes = [found for each in instance.path[-2:-1] for _, found in scan.after.declarations(each)]
    members = [member for found in classes for member in members_of(found) if member.name == name]
    return has_constrained_twins(members or [each for _, each in scan.after.declarations(name) if not each.qualifier])


def is_lto(owner: Owner) -> bool:
    return bool(owner.command.options(_LTO))


def without_instruments(owner: Owner) -> Owner:
    """For a compile that is only looked at, or that has to stay beside."""
    command = owner.command.without(_LTO).without(re.compile(r"--coverage|-f(test-coverage|profile-|sanitize).*"))
    return Owner(owner.name, owner.path, owner.text, command, owner.source)


def symbols_of(owner: Owner, reads: Reads) -> tuple[frozenset[str], frozenset[str]]:
    """Those that its own object defines, local ones too, and those that it leaves undefined."""
    for module in reads.modules(owner.source.object) if owner.source else ():
        assert owner.source
        return module.defined | reads.local_symbols(owner.source.object), module.undefined
    return frozenset(), frozenset()


def names_in(symbol: str) -> list[str]:
    """The names by which the text declares it; for a static variable in a function, those of the function too."""
    if not symbol.startswith("_Z"):
        return [symbol.partition(".")[0]]
    if not re.match(r"_Z(GV|GR)?Z", symbol) and (instance := parse(symbol)):
        return [instance.path[-1]]
    names, at = [], 0
    while length := _SOURCE_NAME.search(symbol, at):
        at = length.end() + int(length[1])
        names.append(symbol[length.end() : at])
    return names


def words_in(symbols: Collection[str]) -> frozenset[str]:
    """All the names in these symbols, and perhaps more."""
    mangled = set(_ANY_SOURCE_NAME.findall(" ".join(symbols)))
    plain = {symbol.partition(".")[0] for symbol in symbols if not symbol.startswith("_Z")}
    return frozenset({name.lstrip("0123456789") for name in mangled} | plain)


def path_in(symbol: str) -> tuple[str, ...]:
    """Its namespaces, classes and name; for a static variable in a function, those of the function come first."""
    instance = None if re.match(r"_Z(GV|GR)?Z", symbol) or not symbol.startswith("_Z") else parse(symbol)
    names = instance.path if instance else names_in(symbol)
    return tuple(name for name in names if not name.startswith(("_GLOBAL__N", "(anonymous")))


def _defines(text: FileText, names: Collection[str], path: tuple[str, ...] | None) -> bool:
    """With a `path`, a declaration counts only if its qualified name is the start of that."""
    for name in names:
        found = text.outline.by_name.get(name, ()) if name.lstrip("~") in text.words or "operator" in name else ()
        if path is not None:
            qualified = ((each, (*each.namespace, *each.qualifier, each.name)) for each in found)
            found = [each for each, own in qualified if own == path[: len(own)] and each.kind is not Kind.TYPE]
        # `static Entry entry(name);` reads like the declaration of a function.
        if any(each.is_definition or (each.kind is Kind.FUNCTION and each.is_internal) for each in found):
            return True
    return False


class Origins:
    """Tells whether a symbol came with the definitions. If the text does not show that it is the owner's, it did."""

    def __init__(self, scan: Scan, own_symbols: Collection[str]) -> None:
        self._before = scan.before
        self._added = scan.after.beyond(scan.before)
        self._own_symbols = own_symbols

    def file_of(self, symbol: str) -> str | None:
        """The added file that defines it, or empty if none is known. None if it is the owner's."""
        if symbol in self._own_symbols:
            return None
        if is_a_guard(symbol) and instance_of(symbol):
            return ""
        if symbol.startswith("_ZTH"):
            # Clang emits what sets up an inline thread_local only where that is used.
            return ""
        names = names_in(symbol)
        # A macro may hide a namespace from the outline, so a declaration with only the right last name comes second.
        for path in (path_in(symbol), None):
            for text in self._added:
                if _defines(text, path or names, path):
                    return text.path
            if any(_defines(text, path or names, path) for text in self._before.texts):
                # A header's template is the owner's, but not an instance of it that the owner's object lacks.
                # Nor can an optimiser have dropped a guard, so that is of a namesake.
                return "" if instance_of(symbol) or symbol.startswith("_ZGV") else None
        return next((text.path for text in self._added if text.words.issuperset(names[-1:])), "")


def has_its_address_taken(name: str, scan: Scan) -> bool:
    """In so many words, by the project's code."""
    address = re.compile(rf"(?:&|addressof\s*\()\s*(?:\w*\s*::\s*)*{re.escape(name)}\b")
    return any(not text.is_installed and name in text.words and address.search(text.code) for text in scan.after.texts)


def _is_a_sentinel(name: str, scan: Scan) -> bool:
    """Whether the project's code keeps or compares a pointer to the constant, as in `next == &nil`."""
    code = " ".join(text.code for text in scan.after.texts if not text.is_installed and name in text.words)
    code = _COPIES_BYTES.sub("", code)
    word = rf"\b{re.escape(name)}\b"
    qualified = rf"(?:\w*\s*::\s*)*{word}"
    forms = [rf"(?:[=(,?:{{]|\breturn)\s*&\s*{qualified}(?!\s*(?:\.|\[(?!0\])))", rf"{word}\s*\.\s*data\b"]
    is_an_array = re.search(rf"{word}\s*\[[^\]]*\]\s*[={{]", code)
    if is_an_array:
        forms += [rf"(?:[=!]=|-)\s*{qualified}(?!\s*\[)", rf"{word}\s*[=!]="]
    return bool(re.search("|".join(forms), code))


def identities(contents: Contents, scan: Scan, origins: Origins) -> list[str]:
    """The local classes and constants of added files that their plain functions or other owners must share."""
    with_plain_code = set(map(origins.file_of, contents.plain if contents.addresses else ())) - {None, ""}
    found = []
    for symbol in contents.addresses:
        name = "".join(names_in(symbol)[-1:])
        if with_plain_code and origins.file_of(symbol) in with_plain_code:
            found += [symbol] if symbol.startswith("_ZT") or has_its_address_taken(name, scan) else []
        elif any(each.kind is Kind.VARIABLE for _, each in scan.after.declarations(name)):
            found += [symbol] if _is_a_sentinel(name, scan) and origins.file_of(symbol) else []
    return found


def objections(
    contents: Contents, owner: Owner, scan: Scan, own_symbols: Collection[str], is_defined: Callable[[str], bool]
) -> list[Objection]:
    """To an object beside the owner. `own_symbols` are those of the contents that the owner's object has too."""
    origins = Origins(scan, own_symbols)
    found = []
    # One flag serves all the thread_local variables of an object. Those of the definitions count by their own names.
    state = [symbol for symbol in contents.state if symbol != "__tls_guard" or symbol in own_symbols]
    for symbol in [*state, *identities(contents, scan, origins)]:
        file = origins.file_of(symbol)
        found.append(Objection(Cause.STATE, symbol, file) if file else Objection(Cause.OWN_STATE, symbol))
    # No program may tell one copy of `std::piecewise_construct` from another.
    for symbol in contents.addresses:
        is_a_standard_constant = _OF_THE_STANDARD_LIBRARY.match(symbol) and not instance_of(symbol)
        # Clang numbers lambdas and GCC unnamed types, and cutting a body may change the numbers.
        # An optimiser may have compiled the owner as if a local class that it never constructs had no objects.
        is_of_a_class = symbol.startswith(("_ZTV", "_ZTI")) and not origins.file_of(symbol)
        if (
            symbol in own_symbols or "$_" in symbol or "._anon_" in symbol or is_of_a_class
        ) and not is_a_standard_constant:
            found.append(Objection(Cause.OWN_STATE, symbol))
    for cause, symbols in ((Cause.START_UP, contents.start_up), (Cause.PLAIN, contents.plain)):
        for symbol in symbols:
            if (file := origins.file_of(symbol)) is not None:
                found.append(Objection(cause, symbol, file))
    functions = [*(each.declaration for each in owner.text.plain_functions), *cutting.cut_functions(scan.before)]
    cut, local = {each.name for each in functions}, {each.name for each in functions if each.is_internal}
    for symbol in contents.needs:
        if any(name in symbol or name.startswith(("operator", "~")) for name in cut) and not instance_of(symbol):
            name = names_in(symbol)[-1]
            # Without its body, a static function may get the symbol of another source's.
            is_local = name in local or any(each.is_internal for _, each in scan.before.declarations(name))
            if name in cut and (is_local or not is_defined(symbol)):
                found.append(Objection(Cause.CUT, symbol))
    return found
