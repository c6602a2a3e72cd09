"""Whether making or destroying a variable may touch anything but the variable, judged from the text."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from scons_inst.source.declaration import Declaration, Kind
from scons_inst.source.words import BUILTIN_WORDS, identifiers

Lookup = Callable[[str], Iterable[Declaration]]
_WRITES = re.compile(
    r"\+ ?\+|- ?-|[-+*/|&^] ?=|[\w)\]] ?=(?!=)|\[[ &=]*\] ?[({]"
    r"|printf|puts|cout|cerr|clog|\b(?:s?rand|atexit|fopen|signal|setenv|setlocale|system)\b"
)
_INNERMOST_ARGUMENTS = re.compile(r"<[^<>(){};]*>")
_CALL = re.compile(r"(?:(\w+) ?:: ?|(\.|->) ?)?\b([^\W\d]\w*) ?[({]|\bnew\b[\w :]*?(\w+) ?(?![\w :])")
_NOT_CALLS = BUILTIN_WORDS | frozenset(
    "sizeof alignof decltype noexcept throw typeid static_cast const_cast reinterpret_cast".split()
)
_RUNS_ONCE = re.compile(r"\bif\s*\(\s*(?:!\s*[\w:]+|!?\s*[\w:]+\s*(?:\+\+|--)|(?:\+\+|--)\s*[\w:]+|[\w:]+\s*==\s*0)")
_QUIET_LIBRARY = re.compile(
    r"\w+_t|w?string|basic_string|string_view|vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set)|queue|stack"
    r"|allocator|(shared|unique|weak)_ptr|function|complex|bitset|atomic\w*|\w*mutex|once_flag|condition_variable"
    r"|min|max|epsilon|infinity|quiet_NaN|sqrt|pow|exp|log|a?(sin|cos|tan)"
)
_HOLDERS = frozenset({"pair", "tuple", "array", "optional", "variant"})
_LOUD_LIBRARY = frozenset({"ofstream", "fstream", "thread", "jthread"})
_NOT_DATA = re.compile(r"\b(?:static|friend|enum|operator|static_assert)\b")
_SCOPE = re.compile(r"(\w+) *::")
_LABEL = re.compile(r"\b(?:public|protected|private)\s*:(?!:)")


def _without_arguments(text: str) -> str:
    text, count = _INNERMOST_ARGUMENTS.subn(" ", " ".join(text.split()))
    return _without_arguments(text) if count else text


def _expression(initialiser: str) -> str:
    return re.sub(r"^[^=({]*=", "", _without_arguments(initialiser))


def acts_or_calls(initialiser: str) -> bool:
    """Whether there is anything in it to judge."""
    text = _expression(initialiser)
    return bool(_WRITES.search(text)) or any((name or made) not in _NOT_CALLS for *_, name, made in _CALL.findall(text))


def _statements(body: str) -> Iterator[tuple[str, str]]:
    """A class's members: the text of each, and its last pair of braces."""
    depth, start, opening = 0, body.find("{") + 1, 0
    for mark in re.compile(r"[{};]").finditer(body, start):
        opening = mark.start() if mark[0] == "{" and not depth else opening
        depth += (mark[0] == "{") - (mark[0] == "}")
        ends_body = mark[0] == "}" and "(" in body[start:opening] and not re.match(r"\s*[,{();]", body[mark.end() :])
        if not depth and (mark[0] == ";" or ends_body):
            yield _LABEL.sub("", body[start : mark.end()]).strip(), body[opening : mark.end()] * (opening > start)
            start = mark.end()


class _Class(NamedTuple):
    parts: list[tuple[str, str]]
    """The type and the initialiser of each base and data member."""
    bodies: list[str]
    """Of its constructors and destructor; `;` for one that is defined elsewhere."""
    inner: dict[str, list[str]]
    """The text of its nested classes and aliases."""


@cache
def _read_class(name: str, body: str) -> _Class:
    bases = re.sub(r"\b(?:public|protected|private|virtual|final)\b", "", body.partition("{")[0])
    found = _Class([(bases, "")], [], defaultdict(list))
    for text, braces in _statements(body):
        head = _without_arguments(text.removesuffix(braces))
        if nested := re.match(r"(?:template )?\s*(?:struct|class|union) (\w+)([^;(]*)$", head):
            found.inner[nested[1]].append(nested[2] + braces)
            found.parts.extend([(nested[1], "")] * bool(re.search(r"\}\s*\w[^{}]*$", braces)))
        elif alias := re.match(r"typedef (.*?)(\w+) ?;|(?:template )?\s*using (\w+) ?=(.*);", head):
            found.inner[alias[2] or alias[3]].append(alias[1] or alias[4])
        elif own := re.match(rf"[^(=]*\b{re.escape(name)} ?\((.*)", head):
            if "constexpr" not in head and not re.search(r"= ?(default|delete)", head):
                found.bodies.append(braces or ";")
                # The names before the outer parentheses are those of members, and defaults are initialisers too.
                found.parts.append(("", re.sub(r"[:,] ?\w+ ?[({]|=", ",", own[1])))
        elif not re.match(r"using\b|[^=]*\(", head) and not _NOT_DATA.search(head):
            declared, _, value = head.partition("=")
            found.parts.append((re.sub(r"\w+ ?(\[.*\])? ?(,|;|:[^:].*|$)", "", declared), value + braces))
    return found


class Effects:
    """With `is_strict`, whatever is unknown may have an effect. Otherwise only what is seen to."""

    def __init__(self, lookup: Lookup, *, is_strict: bool = False) -> None:
        self._lookup = lookup
        self._is_strict = is_strict
        self._seen: set[str] = set()
        self._inner: dict[str, list[str]] = defaultdict(list)
        self._parameters: set[str] = set()
        self._arguments = frozenset[str]()
        self.counters: set[str] = set()
        """The classes met whose constructors act only the first time, as is usual for setting up a library."""

    def of(self, variable: Declaration, arguments: Sequence[str] = ()) -> bool:
        """`arguments` are those of its template."""
        kind, value = " ".join(variable.specifiers), " ".join(variable.arguments)
        self._seen, self._parameters = set(), set(variable.template_parameters)
        self._arguments = identifiers(_SCOPE.sub("", " ".join([*arguments, kind]))) - self._parameters - BUILTIN_WORDS
        is_an_argument = identifiers(kind) - BUILTIN_WORDS <= self._parameters and not re.search(r"[*&]", kind)
        kinds = arguments if is_an_argument and identifiers(kind) & self._parameters else [kind]
        # A container that starts with elements makes them.
        has_elements = "<" in kind and re.search(r"[({] ?[^ )}]", value) and self._is_strict
        return any(map(self._of_type, kinds)) or self._of_value(value) or bool(has_elements and self._of_arguments())

    def _of_arguments(self) -> bool:
        return any(map(self._of_name, sorted(self._arguments)))

    def _of_type(self, text: str) -> bool:
        text = _without_arguments(text)
        if re.search(r"[*&]", text):
            return False
        for scope in _SCOPE.findall(text):
            for found in self._lookup(scope):
                self._note_inner(_read_class(scope, found.body) if found.kind is Kind.TYPE else None)
        return any(map(self._of_name, sorted(identifiers(_SCOPE.sub("", text)) - _NOT_CALLS - {"mutable"})))

    def _of_value(self, text: str) -> bool:
        text = _expression(text)
        if _WRITES.search(text):
            return True
        for scope, access, name, made in _CALL.findall(text):
            classes = [d for d in self._lookup(scope) if d.kind is Kind.TYPE and d.is_definition] if scope else []
            is_method = any(re.search(rf"\bstatic\b(?![^;{{]*constexpr)[^;{{]*\b{name}\s*\(", d.body) for d in classes)
            if (
                is_method
                or (access and self._is_strict)
                or ((name or made) not in _NOT_CALLS and self._of_name(name or made))
            ):
                return True
        return False

    def _note_inner(self, found: _Class | None) -> None:
        for name, texts in found.inner.items() if found else ():
            self._inner[name] += texts

    def _of_class(self, name: str, body: str) -> bool:
        found = _read_class(name, body)
        self._note_inner(found)
        for text in found.bodies:
            if not self._is_strict and _RUNS_ONCE.search(text):
                self.counters.add(name)
            elif (
                text == ";" or re.search(r"[(]|<<|\+\+|--|[-+|]=|\bdelete\b", text) or (self._is_strict and "=" in text)
            ):
                return True
        return any(self._of_type(kind) or self._of_value(value) for kind, value in found.parts)

    def _of_declaration(self, found: Declaration) -> bool:
        self._parameters.update(found.template_parameters)
        if found.kind is Kind.TYPE:
            return "enum" not in found.specifiers and self._of_class(found.name, found.body)
        if found.kind is Kind.ALIAS:
            return self._of_type(" ".join(token for token in found.arguments if token not in (found.name, "=")))
        return found.kind is Kind.FUNCTION and not found.qualifier and "constexpr" not in found.specifiers

    def _of_name(self, name: str) -> bool:
        if name in self._seen:
            return False
        self._seen.add(name)
        declared = [d for d in self._lookup(name) if not (d.qualifier and d.kind is Kind.FUNCTION)]
        declared = [d for d in declared if d.kind is not Kind.USING]
        inner = list(self._inner.get(name, ()))
        if declared or inner:
            is_inner_loud = any(self._of_class(name, text) if "{" in text else self._of_type(text) for text in inner)
            return is_inner_loud or any(map(self._of_declaration, declared))
        if name in self._parameters or name in _HOLDERS:
            return self._of_arguments()
        return name in _LOUD_LIBRARY or (self._is_strict and not _QUIET_LIBRARY.fullmatch(name))
