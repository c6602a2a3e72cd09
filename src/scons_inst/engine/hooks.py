"""What in a file can act on code in other files: macros, specializations, overloads and the like."""

import re
from enum import Enum, auto
from typing import NamedTuple

from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.outline import Outline
from scons_inst.cxx.words import BUILTIN_WORDS, identifiers
from scons_inst.lazy import cache_until_exit

_STANDARD_NAME = re.compile(r"\bstd :: (?:\w+ :: )*(\w+)")
_LIBRARY_MACRO = re.compile(r"NDEBUG|_\w+_SOURCE|_GLIBCXX_\w+|_LIBCPP_\w+|__STDC_\w+|_FILE_OFFSET_BITS|_TIME_BITS")
EVERYTHING = ""


class Way(Enum):
    MACRO = auto()
    SPECIALIZATION = auto()
    OVERLOAD = auto()
    USING = auto()
    NAME = auto()
    DIRECTIVE = auto()
    MACRO_CALL = auto()


class Hook(NamedTuple):
    """Something in a file that can act on code elsewhere."""

    way: Way
    name: str
    """It acts only on code that has this word. Empty if it needs none."""
    identity: object
    """A scene that has a hook with the same one is not changed by it."""
    types: frozenset[str] = frozenset()
    """It acts only where these types are in play."""
    function: str = ""
    """The full name of an overload, such as `operator<<`."""
    is_in_std: bool = False

    @property
    def is_standard(self) -> bool:
        """Standard templates call `swap` and use `hash` without the user's code having the word."""
        return bool(self.types) and (self.is_in_std or self.name in ("swap", "begin", "end", "get"))

    @property
    def sets_the_library(self) -> bool:
        return self.way is Way.MACRO and isinstance(self.identity, tuple) and bool(_LIBRARY_MACRO.fullmatch(self.name))

    def __str__(self) -> str:
        return {
            Way.MACRO: f"the macro {self.name}",
            Way.SPECIALIZATION: f"a specialization of {self.name}",
            Way.OVERLOAD: f"an overload of {self.name}",
            Way.USING: f"a using-declaration of {self.name}",
            Way.NAME: f"the name {self.name}",
            Way.DIRECTIVE: "a pragma or a using-directive",
            Way.MACRO_CALL: "what a macro declares",
        }[self.way]


def user_types(found: Declaration) -> frozenset[str]:
    tokens = [t for p in found.parameter_types for t in p] if found.kind is Kind.FUNCTION else found.arguments
    text = " ".join(tokens)
    scopes = re.findall(r"(\w+) ::", text)
    return found.type_words - {"size_t", *scopes, *_STANDARD_NAME.findall(text)}


def _word(name: str) -> str:
    return "operator" if name.startswith("operator") else name


def hook_of(found: Declaration) -> Hook | None:
    shape = (found.scope, found.qualifier, found.name, found.parameter_types)
    is_in_std = "std" in (*found.scope[:1], *found.qualifier[:1])
    if found.kind is Kind.MACRO_CALL:
        types = identifiers(" ".join(found.arguments)) - BUILTIN_WORDS
        return Hook(Way.MACRO_CALL, EVERYTHING, found, types) if found.name else None
    if found.is_specialization:
        types = user_types(found) if found.kind is not Kind.FUNCTION or not found.qualifier else frozenset()
        return Hook(
            Way.SPECIALIZATION, _word(found.name), (shape, found.specifiers[-1:], found.arguments), types, "", is_in_std
        )
    if found.kind is Kind.USING:
        is_directive = found.name == "namespace" or found.arguments[:1] == ("namespace",)
        way, name = (Way.DIRECTIVE, EVERYTHING) if is_directive else (Way.USING, _word(found.name))
        return Hook(way, name, (found.scope, found.arguments))
    if (
        found.qualifier
        or not found.name
        or (found.kind is Kind.FUNCTION and re.fullmatch(r"[A-Z\d]+_[A-Z\d_]+", found.name))
    ):
        return None
    if found.kind is Kind.FUNCTION:
        identity = (shape, found.body) if found.is_internal else shape
        return Hook(Way.OVERLOAD, _word(found.name), identity, user_types(found), found.name, is_in_std)
    return Hook(Way.NAME, found.name, (shape, found.arguments, found.body)) if found.is_definition else None


def _is_taken_back(name: str, directives: tuple[str, ...]) -> bool:
    """Also true of a C library's macro that is only undefined, to reach the function of the same name."""
    return directives[-1].startswith("#undef") and (directives[0].startswith("#define") or name.islower())


@cache_until_exit
def hooks_in(outline: Outline) -> list[Hook]:
    # A macro that a file defines for itself and takes back leaves no trace.
    lasting = {n: texts for n, texts in outline.macros.items() if not _is_taken_back(n, texts)}
    hooks = [Hook(Way.MACRO, name, (name, texts)) for name, texts in lasting.items()]
    if outline.guard:
        hooks.append(Hook(Way.MACRO, outline.guard, outline))
    pragmas = [d.rest for d in outline.directives if d.keyword == "pragma"]
    settings = tuple(p for p in pragmas if re.match(r"pack|GCC (optimize|target|visibility)|STDC|clang fp", p))
    if sum("push" in p for p in pragmas) == 0 and len(settings) % 2:
        hooks.append(Hook(Way.DIRECTIVE, EVERYTHING, outline))
    return hooks + [hook for found in outline.declarations if (hook := hook_of(found))]


@cache_until_exit
def hook_identities(outline: Outline) -> frozenset[object]:
    return frozenset(hook.identity for hook in hooks_in(outline))
