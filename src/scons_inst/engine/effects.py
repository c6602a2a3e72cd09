"""Whether making or destroying a variable may touch anything but the variable, judged from the text."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.members import Members, members_of, without_arguments
from scons_inst.cxx.outline import Outline
from scons_inst.cxx.words import BUILTIN_WORDS, KEYWORDS, identifiers

_ACTS = re.compile(r"\+ ?\+|- ?-|[-+|] ?=|\b(?:new|delete|static|asm|w?cout|w?cerr|w?clog|w?cin)\b")
_CALL = re.compile(r"(\.|->)? ?\b([^\W\d]\w*) ?[({]")
_NOT_CALLS = KEYWORDS | frozenset(
    "sizeof alignof offsetof decltype noexcept throw typeid assert mutable"
    " static_cast const_cast reinterpret_cast".split()
)
_RUNS_ONCE = re.compile(r"\bif\s*\(\s*(?:!\s*[\w:]+|!?\s*[\w:]+\s*(?:\+\+|--)|(?:\+\+|--)\s*[\w:]+|[\w:]+\s*==\s*0)")
_QUIET_LIBRARY = re.compile(
    r"\w+_t|w?string|basic_string|string_view|vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set)|queue|stack"
    r"|allocator|(shared|unique|weak)_ptr|function|complex|bitset|atomic\w*|\w*mutex|once_flag|condition_variable"
    r"|regex|path|duration(_cast)?|(nano|micro|milli)?seconds|minutes|hours|make_(pair|tuple)|to_string|strlen|move"
    r"|min|max|lowest|epsilon|infinity|quiet_NaN|denorm_min|U?INT\w+_C|hton[sl]|ntoh[sl]"
    r"|(f?abs|sqrt|cbrt|pow|exp|log(2|10)?|a?(sin|cos|tan)h?|atan2|floor|ceil|round|ldexp)[fl]?"
)
_QUIET_METHODS = frozenset("size length empty c_str data begin end count real imag".split())
_HOLDERS = frozenset({"pair", "tuple", "array", "optional", "variant"})
_LOUD_LIBRARY = frozenset({"ofstream", "fstream", "thread", "jthread"})
_SCOPE = re.compile(r"(\w+) *::")
_MACRO_HEAD = re.compile(r"#define \w+(\([^)]*\))?|#undef.*")


class Names(NamedTuple):
    """What some files declare and define under a name."""

    declarations: Callable[[str], Sequence[Declaration]]
    macros: Callable[[str], Sequence[str]]

    @staticmethod
    def of(outlines: Iterable[Outline]) -> "Names":
        files = list(outlines)
        return Names(
            lambda name: [found for outline in files for found in outline.by_name.get(name, ())],
            lambda name: [text for outline in files for text in outline.macros.get(name, ())],
        )

    def with_those_in(self, outline: Outline) -> "Names":
        return self._replace(declarations=lambda name: outline.by_name.get(name) or self.declarations(name))


def is_constant(variable: Declaration) -> bool:
    outermost = without_arguments(" ".join(variable.specifiers))
    return "constexpr" in variable.specifiers or "const" in outermost.rpartition("*")[2].split()


def acts_or_calls(initialiser: str) -> bool:
    """Whether there is anything in it to judge."""
    text = without_arguments(initialiser)
    return bool(_ACTS.search(text)) or any(name not in _NOT_CALLS for _, name in _CALL.findall(text))


class Effects:
    """A call of an unknown function may do anything. With `is_strict`, so may an unknown class."""

    def __init__(self, names: Names, *, is_strict: bool = False) -> None:
        self._names = names
        self._is_strict = is_strict
        self._seen: set[object] = set()
        self._inner: dict[str, list[str]] = defaultdict(list)
        self._shared: set[str] = set()
        self._parameters: set[str] = set()
        self._arguments = frozenset[str]()
        self.counters: set[str] = set()
        """The classes met whose constructors act only the first time, as is usual for setting up a library."""

    def of(self, variable: Declaration, arguments: Sequence[str] = ()) -> bool:
        """`arguments` are those of its template."""
        kind, value = " ".join(variable.specifiers), " ".join([*variable.arguments, variable.body])
        self._seen, self._parameters = set(), set(variable.template_parameters)
        self._arguments = identifiers(_SCOPE.sub("", " ".join([*arguments, kind]))) - self._parameters - BUILTIN_WORDS
        self._open_scopes(" ".join(f"{name}::" for name in variable.qualifier))
        if variable.kind is Kind.TYPE:
            return self._of_class(variable.name, variable.body)
        is_an_argument = identifiers(kind) - BUILTIN_WORDS <= self._parameters and not re.search(r"[*&]", kind)
        kinds = arguments if is_an_argument and identifiers(kind) & self._parameters else [kind]
        # A container that starts with elements makes them.
        has_elements = "<" in kind and re.search(r"[({] *[^ )}]", value)
        return any(map(self._of_type, kinds)) or self._of_code(value) or bool(has_elements and self._of_arguments())

    def _of_arguments(self) -> bool:
        return any(map(self._of_name, sorted(self._arguments)))

    def _open(self, members: Members) -> None:
        self._shared |= members.shared
        for name, texts in members.inner.items():
            self._inner[name] += texts

    def _open_scopes(self, text: str) -> None:
        for scope in _SCOPE.findall(text):
            for found in self._names.declarations(scope):
                if found.kind is Kind.TYPE:
                    self._open(members_of(scope, found.body))

    def _of_type(self, text: str) -> bool:
        text = without_arguments(text)
        if re.search(r"[*&]", text):
            return False
        self._open_scopes(text)
        return any(map(self._of_name, sorted(identifiers(_SCOPE.sub("", text)) - _NOT_CALLS)))

    def _of_word(self, word: str) -> bool:
        """Code that names a variable which can change may change it, or get another value the next time."""
        if ("word", word) in self._seen:
            return False
        self._seen.add(("word", word))
        variables = (d for d in self._names.declarations(word) if d.kind is Kind.VARIABLE and not d.qualifier)
        if word in self._shared or not all(map(is_constant, variables)):
            return True
        return any(self._of_code(_MACRO_HEAD.sub("", text, 1)) for text in self._names.macros(word))

    def _of_code(self, text: str) -> bool:
        text = without_arguments(re.sub(r"\bsizeof ?\([^()]*\)", "0", text))
        self._open_scopes(text)
        if _ACTS.search(text) or any(map(self._of_word, sorted(identifiers(text) - _NOT_CALLS))):
            return True
        calls = [(access, name) for access, name in _CALL.findall(text) if name not in _NOT_CALLS]
        made = re.findall(r"(?:^|[;{]) ?(?:const )?([\w:]+) \w+ ?[;=]", text)
        return any(map(self._of_type, made)) or any(
            name not in _QUIET_METHODS if access else not self._names.macros(name) and self._of_name(name, is_call=True)
            for access, name in calls
        )

    def _of_class(self, name: str, body: str) -> bool:
        members = members_of(name, body)
        self._open(members)
        for text in members.bodies:
            if not self._is_strict and _RUNS_ONCE.search(text):
                self.counters.add(name)
            elif text == ";" or self._of_code(text):
                return True
        return any(self._of_type(kind) or self._of_code(value) for kind, value in members.parts)

    def _of_declaration(self, found: Declaration, name: str) -> bool:
        self._parameters.update(found.template_parameters)
        if found.kind is Kind.TYPE:
            return "enum" not in found.specifiers and self._of_class(name, found.body)
        if found.kind is Kind.ALIAS:
            return self._of_type(" ".join(token for token in found.arguments if token not in (name, "=")))
        if found.kind is not Kind.FUNCTION or "constexpr" in found.specifiers:
            return False
        return not found.is_definition or found.is_template or self._of_code(found.body)

    def _of_name(self, name: str, *, is_call: bool = False) -> bool:
        if (name, is_call) in self._seen:
            return False
        self._seen.add((name, is_call))
        kinds = (Kind.TYPE, Kind.ALIAS, *[Kind.FUNCTION] * is_call)
        declared = [d for d in self._names.declarations(name) if d.kind in kinds]
        declared = [d for d in declared if not d.qualifier or d.kind is not Kind.FUNCTION]
        inner = list(self._inner.get(name, ()))
        if declared or inner:
            is_inner_loud = any(self._of_class(name, text) if "{" in text else self._of_type(text) for text in inner)
            return is_inner_loud or any(self._of_declaration(found, name) for found in declared)
        if name in self._parameters or name in _HOLDERS:
            return self._of_arguments()
        return name in _LOUD_LIBRARY or ((is_call or self._is_strict) and not _QUIET_LIBRARY.fullmatch(name))
