"""What a macro call at namespace scope declares. A rough expansion is enough to find the names."""

import functools
import re
from collections.abc import Callable, Sequence

from scons_inst.cxx.declaration import Declaration, after_group, tokenize
from scons_inst.cxx.lexing import lex
from scons_inst.cxx.outline import Outline

_DEFINITION = re.compile(r"#define \w+(?:\(([^)]*)\))?(.*)", re.DOTALL)
_MOST_VARIANTS, _MOST_TOKENS = 4, 20_000
Definitions = Callable[[str], Sequence[str]]


def _arguments(tokens: Sequence[str]) -> list[str]:
    arguments, depth = [""], 0
    for token in tokens:
        depth += (token == "(") - (token == ")")
        if token == "," and not depth:
            arguments.append("")
        else:
            arguments[-1] += f" {token}"
    return arguments


@functools.cache
def _code_of(body: str) -> str:
    return lex(f";{body}").code.partition(";")[2]


def _substituted(parameters: str, body: str, tokens: Sequence[str]) -> list[str]:
    names = [name.strip().replace("...", "") or "__VA_ARGS__" for name in parameters.split(",")]
    given = _arguments(tokens)
    values = dict(zip(names, [*given[: len(names) - 1], ",".join(given[len(names) - 1 :])], strict=False))
    text = re.sub(r"\w+", lambda word: values.get(word[0], word[0]), _code_of(body))
    return tokenize(re.sub(r"\s*##\s*", "", text).replace("#", ""))


def _expanded(tokens: list[str], definitions_of: Definitions, active: frozenset[str] = frozenset()) -> list[str]:
    """Of a macro that is defined in several ways, the longest is taken."""
    result: list[str] = []
    at = 0
    while at < len(tokens) and len(result) < _MOST_TOKENS:
        name, at = tokens[at], at + 1
        if name == "{" and result[-1:] in ([")"], ["const"]):
            # Macros in the body of a function declare nothing.
            end = after_group(tokens, at - 1)
            result, at = result + tokens[at - 1 : end], end
            continue
        match = _DEFINITION.fullmatch(max(definitions_of(name), key=len, default="")) if name not in active else None
        if not match or (match[1] is not None and tokens[at : at + 1] != ["("]):
            result.append(name)
            continue
        end = at if match[1] is None else after_group(tokens, at)
        result += _expanded(
            _substituted(match[1] or "", match[2], tokens[at + 1 : end - 1]), definitions_of, active | {name}
        )
        at = end
    return result


def expansions(call: Declaration, definitions_of: Definitions) -> list[Outline]:
    """One for each way in which the macro is defined. `definitions_of` gives a macro's directives."""
    variants = list(dict.fromkeys(definitions_of(call.name)))[:_MOST_VARIANTS]
    given = list(call.arguments)
    tokens = given if given[:1] == [call.name] else [call.name, *(given if given[:1] == ["("] else ["(", *given, ")"])]
    opening = "".join(f"namespace {name} {{" for name in call.scope)
    found = []
    for variant in variants:

        def with_variant(name: str, variant: str = variant) -> Sequence[str]:
            return [variant] if name == call.name else definitions_of(name)

        text = " ".join(_expanded(tokens if given else [call.name], with_variant))
        found.append(Outline(f"{opening} {text} ; {'}' * len(call.scope)}"))
    return found
