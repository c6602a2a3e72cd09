"""What a class is made of, and what runs when it is made. A best effort, like an outline."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

_INNERMOST_ARGUMENTS = re.compile(r"<(?:[^<>(){};]|\([^<>(){};]*\))*>")
_NOT_DATA = re.compile(r"\b(?:friend|enum|operator|static_assert|using)\b")
_LABEL = re.compile(r"\b(?:public|protected|private)\s*:(?!:)")
_DECLARATOR = re.compile(r"(\w+) ?(?:\[.*\])? ?(?:,|;|:[^:].*|$)")
_MARK = re.compile(r"[{};]")


class Members(NamedTuple):
    parts: list[tuple[str, str]]
    """The type and the initialiser of each base and data member."""
    bodies: list[str]
    """Of its constructors and destructor; `;` for one that is defined elsewhere."""
    inner: dict[str, list[str]]
    """The text of its nested classes and aliases."""
    shared: set[str]
    """Its static data members that can change."""


def without_arguments(text: str) -> str:
    """Without those of templates, and on one line."""
    text, count = _INNERMOST_ARGUMENTS.subn(" ", " ".join(text.split()))
    return without_arguments(text) if count else text


def statements(body: str) -> Iterator[tuple[str, str]]:
    """For each member: what comes before its last pair of braces, and the rest."""
    depth, start, opening = 0, body.find("{") + 1, 0
    for mark in _MARK.finditer(body, start):
        opening = mark.start() if mark[0] == "{" and not depth else opening
        depth += (mark[0] == "{") - (mark[0] == "}")
        is_closed = mark[0] == "}" and not depth and "(" in body[start:opening]
        if not depth and (mark[0] == ";" or (is_closed and not re.compile(r"\s*[,{();]").match(body, mark.end()))):
            cut = opening if opening > start else mark.end()
            yield _LABEL.sub("", body[start:cut]), body[cut : mark.end()]
            start = mark.end()


@cache
def members_of(name: str, body: str) -> Members:
    """`body` starts with the bases."""
    bases = re.sub(r"\b(?:public|protected|private|virtual|final)\b", "", body.partition("{")[0])
    found = Members([(bases, "")], [], defaultdict(list), set())
    for written, braces in statements(body):
        head = without_arguments(written)
        if nested := re.match(r"(?:template )?\s*(?:struct|class|union) (\w+)([^;(]*)$", head):
            found.inner[nested[1]].append(nested[2] + braces)
            found.parts.extend([(nested[1], "")] * bool(re.search(r"\}\s*\w[^{}]*$", braces)))
        elif alias := re.match(r"typedef (.*?)(\w+) ?;|(?:template )?\s*using (\w+) ?=(.*);", head):
            found.inner[alias[2] or alias[3]].append(alias[1] or alias[4])
        elif name and (own := re.match(rf"[^(=]*\b{re.escape(name)} ?\((.*)", head)):
            if "constexpr" not in head and not re.search(r"= ?(default|delete)", head):
                found.bodies.append(braces or ";")
                # Of the parameters only the defaults run. The names before the outer parentheses are members.
                parameters, _, initialisers = re.sub(r"(?<!:):(?!:)", "\n,", own[1], count=1).partition("\n")
                defaults = " ".join(re.findall(r"=([^,]*)", parameters))
                found.parts.append(("", defaults + re.sub(r", ?[\w:]+ ?[({]", ",", initialisers)))
        elif not re.match(r"[^=]*\(", head) and not _NOT_DATA.search(head):
            declared, _, value = head.partition("=")
            if "static" not in declared.split():
                found.parts.append((_DECLARATOR.sub("", declared), value + braces))
            elif not {"const", "constexpr"} & set(declared.rpartition("*")[2].split()):
                found.shared.update(_DECLARATOR.findall(declared))
    return found
