"""One declaration at namespace scope, read from its text. A best effort: the compiler has the last word."""

import functools
import itertools
import re
import sys
from dataclasses import dataclass, field, replace
from enum import Enum

from scons_inst.cxx.words import BUILTIN_WORDS, identifiers
from scons_inst.lazy import lazy

_TOKEN = re.compile(
    r"operator\b\s*(?:\(\s*\)|\[\s*\]|(?:new|delete)\b(?:\s*\[\s*\])?|"
    r"->\*?|<=>|<<=?|>>=?|&&|\|\||\+\+|--|[-+*/%^&|!=<>]=?|[~,])"
    r"|(?:~\s*)?[^\W\d]\w*|\d[\w.]*|::|\.\.\.|->|<<|<=|>=|==|!=|&&|\S"
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_TYPE_KEYS = ("class", "struct", "union", "enum")
_NOT_DECLARATORS = frozenset(
    "decltype __decltype typeof __typeof__ __attribute__ __declspec alignas noexcept throw requires sizeof"
    " explicit asm __asm__ static_assert _Pragma".split()
)
_NOT_TYPES = _NOT_DECLARATORS | {
    *_TYPE_KEYS,
    *"const volatile static extern inline constexpr constinit mutable thread_local __thread typedef typename".split(),
}
_AFTER_PARAMETERS = frozenset("const volatile noexcept throw try requires override final __attribute__ __THROW".split())
_LESS = "< "
"""A `<` that is known to compare."""
_VALUES = ("new", "true", "false", "nullptr")
_MACRO_NAME = re.compile(r"_*[A-Z][A-Z0-9]+(_\w*)?")


class Kind(Enum):
    FUNCTION = "function"
    VARIABLE = "variable"
    TYPE = "class or enum"
    ALIAS = "typedef or alias"
    USING = "using declaration or directive"
    MACRO_CALL = "macro call, or something else that was not understood"


@dataclass(eq=False)
class Declaration:
    kind: Kind
    name: str
    scope: tuple[str, ...]
    """The namespaces around it; an anonymous one is an empty string."""
    offset: int
    qualifier: tuple[str, ...] = ()
    """`Stack` in `Stack<T>::push`."""
    specifiers: tuple[str, ...] = ()
    """The tokens before the name."""
    arguments: tuple[str, ...] = ()
    """The tokens of a function's parameters, a specialization's arguments or a variable's initializer."""
    arguments_in_name: tuple[str, ...] = ()
    """`<T*>` in `Stack<T*>::push`."""
    template_parameters: frozenset[str] = frozenset()
    template_head: tuple[str, ...] = ()
    """The tokens of its `template <...>` heads."""
    is_template: bool = False
    is_specialization: bool = False
    is_definition: bool = False
    body: str = field(default="", repr=False)

    @property
    def namespace(self) -> tuple[str, ...]:
        return tuple(filter(None, self.scope))

    @property
    def is_internal(self) -> bool:
        return "" in self.scope or "static" in self.specifiers

    @property
    def template_heads(self) -> int:
        return _template_heads(list(self.template_head))[2]

    @property
    def is_inline(self) -> bool:
        return "inline" in self.specifiers or "constexpr" in self.specifiers

    @property
    def has_a_deduced_type(self) -> bool:
        _, arrow, trailing = self.body.partition("{")[0].partition("->")
        return "auto" in self.specifiers and (not arrow or "auto" in identifiers(trailing))

    @property
    def pattern(self) -> tuple[str, ...]:
        """The same for the members of one class template, and another for those of its partial specialization."""
        return tuple("$" if token in self.template_parameters else token for token in self.arguments_in_name)

    @lazy
    def parameter_types(self) -> tuple[tuple[str, ...], ...]:
        """A function's parameters without their names and defaults."""
        types = []
        for parameter in split(list(self.arguments), ","):
            tokens = split(parameter, "=")[0]
            names = [
                token
                for token in tokens
                if _is_name(token) and token not in ("const", "volatile", "noexcept", *_TYPE_KEYS)
            ]
            is_named = len(names) > 1 and names[-1] not in BUILTIN_WORDS and tokens[-2:-1] != ["::"]
            types.append(tuple(tokens[:-1] if is_named and tokens[-1] == names[-1] else tokens))
        return tuple(tokens for tokens in types if tokens not in ((), ("void",)))

    @lazy
    def type_words(self) -> frozenset[str]:
        """The names of the types that it takes, or is specialized for."""
        is_function = self.kind is Kind.FUNCTION
        tokens = [token for tokens in self.parameter_types for token in tokens] if is_function else self.arguments
        return identifiers(" ".join(tokens)) - self.template_parameters - BUILTIN_WORDS

    @lazy
    def body_words(self) -> frozenset[str]:
        return identifiers(f"{' '.join(self.arguments)} {self.body}")


@functools.cache
def _is_name(token: str) -> bool:
    return token[0].isalpha() or token[0] == "_" or (token[0] == "~" and len(token) > 1)


@functools.cache
def _compact(token: str) -> str:
    return sys.intern("".join(token.split()))


def tokenize(text: str) -> list[str]:
    return list(map(_compact, _TOKEN.findall(text)))


def after_group(tokens: list[str], start: int) -> int:
    """The index after the bracket that closes the one at `start`. If none does, the end."""
    opener, at = tokens[start], start + 1
    closer = _CLOSERS.get(opener, ">")
    while at < len(tokens):
        token = tokens[at]
        if token == closer:
            return at + 1
        if token in _CLOSERS or (token == "<" == opener and _is_name(tokens[at - 1])):
            at = after_group(tokens, at)
        else:
            at += 1
    return len(tokens)


def _with_comparisons(tokens: list[str]) -> list[str]:
    """After the name of a template's value parameter, as in `enable_if_t<Size < 4>`, a `<` is no bracket."""
    head = tokens[: tokens.index("(")] if "(" in tokens else tokens
    values = set()
    for kind, name, following in zip(head, head[1:], head[2:], strict=False):
        is_a_type = _is_name(kind) and kind not in (*_TYPE_KEYS, "typename", "const", "volatile")
        if is_a_type and following in (",", ">", "=") and _is_name(name):
            values.add(name)
    marked = list(tokens)
    for at in range(2, len(tokens)) if values else ():
        if tokens[at] == "<" and tokens[at - 1] in values and tokens[at - 2] != "::":
            marked[at] = _LESS
    return marked


def _has_an_open_bracket(tokens: list[str]) -> bool:
    """Before any initialiser. Some `<` is a comparison then, and the reading may be wrong."""
    closed = [*tokens, ";"]
    return all(closed[at] not in ("=", ";") for at in _outermost(closed))


def _outermost(tokens: list[str]) -> list[int]:
    indexes, at = [], 0
    while at < len(tokens):
        indexes.append(at)
        opens = tokens[at] in _CLOSERS or (tokens[at] == "<" and at > 0 and _is_name(tokens[at - 1]))
        at = after_group(tokens, at) if opens else at + 1
    return indexes


def split(tokens: list[str], separator: str) -> list[list[str]]:
    if separator not in tokens:
        return [tokens]
    cuts = [-1, *(at for at in _outermost(tokens) if tokens[at] == separator), len(tokens)]
    return [tokens[start + 1 : end] for start, end in itertools.pairwise(cuts)]


def _macro_call_end(tokens: list[str]) -> int:
    """The end of a leading macro call that stands for whole declarations and so has no semicolon; else zero."""
    first = tokens[0]
    if not _is_name(first) or first in _NOT_DECLARATORS or first in BUILTIN_WORDS or first in ("extern", "export"):
        return 0
    end = after_group(tokens, 1) if tokens[1:2] == ["("] else 1
    following = tokens[end] if end < len(tokens) else ""
    if following in ("template", "typedef", "using", "namespace") and first not in ("inline", "using"):
        return end
    if end > 1:
        return end if not following or (_is_name(following) and following not in _AFTER_PARAMETERS) else 0
    if not _MACRO_NAME.fullmatch(first) or (following and not _is_name(following)):
        return 0
    return int(not following or sum(_is_name(tokens[at]) for at in _outermost(tokens)[1:]) > 1)


@functools.cache
def _shared(names: frozenset[str]) -> frozenset[str]:
    return names


def _after_constraint(tokens: list[str], keyword: int) -> int:
    """The end of a clause such as `requires Small<T> && (N > 0)`."""
    at = keyword
    while at + 1 < len(tokens) and (
        at == keyword or tokens[at : at + 1] == ["&&"] or tokens[at : at + 2] == ["|", "|"]
    ):
        at += 2 if tokens[at] == "|" else 1
        at += tokens[at : at + 1] == ["::"]
        if tokens[at : at + 1] == ["requires"]:
            at = after_group(tokens, tokens.index("{", at)) if "{" in tokens[at:] else len(tokens)
        elif tokens[at : at + 1] == ["("]:
            at = after_group(tokens, at)
        else:
            at = _qualified_name(tokens, at)[2]
    return at


def _template_heads(tokens: list[str]) -> tuple[int, frozenset[str], int]:
    """Where the `template <...>` heads end, their parameters, and how many of them are not empty."""
    at, names, heads = 0, set(), 0
    while tokens[at : at + 2] == ["template", "<"]:
        end = after_group(tokens, at + 1)
        heads += end > at + 3
        for parameter in split(tokens[at + 2 : end - 1], ","):
            names.update([token for token in split(parameter, "=")[0] if _is_name(token)][-1:])
        at = _after_constraint(tokens, end) if tokens[end : end + 1] == ["requires"] else end
    return at, _shared(frozenset(names)), heads


def _qualified_name(tokens: list[str], start: int) -> tuple[list[str], list[str], int]:
    """The parts of the name at `start`, the template arguments in it, and its end."""
    parts, arguments, at = list[str](), list[str](), start
    while at < len(tokens):
        if tokens[at] == "operator":
            end = next((i for i in _outermost(tokens[at:]) if tokens[at + i] == "("), 0) + at
            return [*parts, "operator()cast"], arguments, max(end, at + 1)
        if tokens[at] == "template":
            at += 1
            continue
        parts.append(tokens[at])
        at += 1
        if tokens[at : at + 1] == ["<"]:
            end = after_group(tokens, at)
            arguments += tokens[at:end]
            at = end
        if tokens[at : at + 1] != ["::"] or at + 1 == len(tokens) or not _is_name(tokens[at + 1]):
            break
        at += 1
    return parts, arguments, at


def _is_a_value(tokens: list[str]) -> bool:
    """And not the declaration of a parameter."""
    is_a_call = tokens[-4:-3] == ["::"] and tokens[-2:] == ["(", ")"] and "=" not in tokens
    return tokens[0][0] in "0123456789-&*{" or tokens[0] in _VALUES or is_a_call


def _may_be_a_declarator(inside: list[str], before: Declaration) -> bool:
    """The brackets of `const Entry (*last)`, but not of `Entry entry(&make)`, where a type and a name come first."""
    has_a_type = any(_is_name(token) and token not in _NOT_TYPES for token in before.specifiers)
    return inside[:1] in (["*"], ["&"]) and not has_a_type


def _read_declarator(tokens: list[str], into: Declaration) -> None:
    """Find the declared name: the one before the parameters, or else the last before an initializer."""
    at, has_own_arguments = 0, False
    while at < len(tokens) and tokens[at] not in ("=", "{", ",", ":"):
        token = tokens[at]
        if token in _NOT_DECLARATORS or token in BUILTIN_WORDS or not _is_name(token):
            is_operand = at > 0 and tokens[at - 1] in _NOT_DECLARATORS
            at = after_group(tokens, at) if token == "[" or (token == "(" and is_operand) else at + 1
            continue
        parts, arguments, end = _qualified_name(tokens, at)
        into.qualifier, into.name, into.specifiers = tuple(parts[:-1]), parts[-1], tuple(tokens[:at])
        into.arguments = into.arguments_in_name = tuple(arguments)
        has_own_arguments = tokens[end - 1] == ">"
        if "(" in tokens[:at] and tokens[at - 1] in ("*", "&", "const") and tokens[end : end + 1] in ([")"], ["["]):
            # A pointer to a function: what follows are the types of its parameters.
            at = next((later for later in _outermost(tokens) if later > end and tokens[later] in "={"), len(tokens))
            break
        at = end + (tokens[at - 1 : at] == ["("] and tokens[end : end + 2] == [")", "("])
        if tokens[at : at + 1] == ["("]:
            close = after_group(tokens, at)
            inside, after = tokens[at + 1 : close - 1], tokens[close : close + 1]
            is_macro = _MACRO_NAME.fullmatch(into.name) and after and _is_name(after[0])
            if is_macro and after[0] not in _AFTER_PARAMETERS and not into.qualifier:
                at = close
            elif not _may_be_a_declarator(inside, into) and after not in (["("], ["["]):
                has_value = any(_is_a_value(part) for part in split(inside, ",") if part)
                into.is_specialization |= has_value and into.is_template and has_own_arguments
                into.kind = Kind.VARIABLE if has_value else Kind.FUNCTION
                into.arguments = ("(", *inside, ")") if has_value else tuple(inside)
                into.body = " ".join(tokens[close:])
                return
    if into.name and into.specifiers:
        into.kind = Kind.VARIABLE
        into.arguments += tuple(tokens[at:])
        into.is_specialization |= into.is_template and has_own_arguments


def _read_type(tokens: list[str], key: int, into: Declaration) -> int | None:
    """Read `struct X : Base {}` or `struct X`; return where its declarators start, or None if it only names a type."""
    at, names = key + 1, 0
    while at < len(tokens) and tokens[at] not in (":", "{"):
        if tokens[at] in (*_TYPE_KEYS, "final", "::") or tokens[at] in _NOT_DECLARATORS:
            at += 1
        elif tokens[at] in ("(", "["):
            if tokens[at] == "(" and not (tokens[at - 1] in _NOT_DECLARATORS or _MACRO_NAME.fullmatch(tokens[at - 1])):
                return None
            at = after_group(tokens, at)
        elif _is_name(tokens[at]):
            parts, arguments, at = _qualified_name(tokens, at)
            names += not re.search(r"(?i:export|api$)|^[A-Z_]+$", parts[-1]) or at == len(tokens)
            into.qualifier, into.name, into.arguments = tuple(parts[:-1]), parts[-1], tuple(arguments)
            into.is_specialization |= tokens[at - 1] == ">"
        else:
            return None
    into.is_definition = "{" in tokens[at:]
    if names > 1 and not into.is_definition:
        return None
    into.kind = Kind.TYPE
    end = tokens.index("{", at) if into.is_definition else len(tokens)
    into.body = " ".join(tokens[at:end])
    return end + 2


def _may_be_a_variable(tokens: list[str], key: int, found: Declaration) -> bool:
    """`struct Entry Box<T>::first{};` reads like a nested class whose head has an export macro."""
    if not found.template_head:
        return False
    head = split(split(tokens[key + 1 :], "{")[0], ":")[0]
    names = []
    for at in _outermost(head):
        is_a_later_part = head[at - 1 : at] == ["::"]
        if _is_name(head[at]) and head[at] not in (*_NOT_TYPES, "final") and not is_a_later_part:
            names.append(head[at])
    if not found.qualifier:
        names = [name for name in names if not _MACRO_NAME.fullmatch(name)]
    return len(names) > 1


def _later_declarators(tokens: list[str], first: Declaration) -> list[Declaration]:
    """The other names in `static int low = 0, *high;`."""
    kind = list(first.specifiers)
    while kind[-1:] in (["*"], ["&"]) or kind[-2:] == ["*", "const"]:
        kind.pop()
    parts = split(tokens, ",")[1:] if not first.is_template else []
    return [found for part in parts for found in read([*kind, *part], first.scope, first.offset, "") if found.name]


def read_function(head: list[str], scope: tuple[str, ...], offset: int, body: str) -> list[Declaration]:
    """As `read`, if a brace after these tokens opens a function's body, after which no semicolon is due."""
    found = read([*head, "{", "}"], scope, offset, body) if ")" in head and head[-1] != "requires" else []
    if not found or found[-1].kind not in (Kind.FUNCTION, Kind.MACRO_CALL):
        return []
    before_a_colon, colon, _ = f" {found[-1].body.removesuffix(body)}".partition(" : ")
    in_member_initializers = colon and "->" not in before_a_colon and (_is_name(head[-1]) or head[-1] == ">")
    return [] if in_member_initializers else found


def read(tokens: list[str], scope: tuple[str, ...], offset: int, body: str) -> list[Declaration]:
    """The declarations in one statement. Each pair of braces is empty in `tokens`; `body` is what they held."""
    found = []
    if "<" in tokens:
        tokens = _with_comparisons(tokens) if "template" in tokens else tokens
        if _has_an_open_bracket(tokens):
            found.append(Declaration(Kind.MACRO_CALL, "", scope, offset))
    while tokens[:1] in (["__extension__"], ["export"]):
        tokens = tokens[1:]
    while tokens and (end := _macro_call_end(tokens)):
        found.append(Declaration(Kind.MACRO_CALL, tokens[0], scope, offset, arguments=tuple(tokens[1:end])))
        tokens = tokens[end:]
    start, parameters, heads = _template_heads(tokens)
    head, tokens = tuple(tokens[:start]), tokens[start:]
    if (
        not tokens
        or tokens[0] in ("static_assert", "template", "asm", "__asm__")
        or tokens[:2] == ["extern", "template"]
    ):
        return found

    def blank() -> Declaration:
        return Declaration(
            Kind.MACRO_CALL,
            "",
            scope,
            offset,
            template_parameters=parameters,
            template_head=head,
            is_template=heads > 0,
            is_specialization=any(
                pair == ("template", "<", ">") for pair in zip(head, head[1:], head[2:], strict=False)
            ),
        )

    main = blank()
    if tokens[0] in ("using", "namespace", "concept"):
        is_alias = "=" in tokens
        main.kind, main.is_definition = Kind.ALIAS if is_alias else Kind.USING, True
        main.name = tokens[1] if is_alias or tokens[1:2] == ["namespace"] else tokens[-1]
        main.arguments = tuple(tokens[1:])
        return [*found, main]
    key = next((at for at, token in enumerate(tokens[:4]) if token in _TYPE_KEYS), None)
    if key is not None and "<" not in tokens[:key] and (rest := _read_type(tokens, key, main)) is not None:
        main.specifiers = tuple(tokens[: key + 2])
        main.body += body
        found += [blank(), main] if _may_be_a_variable(tokens, key, main) else [main]
        if rest >= len(tokens):
            return found
        tokens = [*tokens[:key], main.name or "int", *tokens[rest:]]
    main = blank()
    _read_declarator(tokens, main)
    main.body += body
    if "typedef" in main.specifiers:
        main.kind, main.is_definition, main.arguments = Kind.ALIAS, True, tuple(tokens)
        names = [each.name for each in _later_declarators(tokens, main)]
        return [*found, main, *(replace(main, name=name) for name in names)]
    if main.kind is Kind.FUNCTION and not main.specifiers and not main.qualifier:
        main.kind = Kind.MACRO_CALL
    elif main.kind is Kind.FUNCTION:
        main.is_template |= "auto" in main.arguments
        main.is_definition = "{" in tokens or "=" in tokens[-2:]
        if main.is_template and main.qualifier and not main.is_definition:
            # A member cannot be declared again outside its class, so the brackets hold an initializer.
            main.is_definition = True
            if tokens[-1] == ")" and main.specifiers:
                main.kind, main.arguments = Kind.VARIABLE, ("(", *main.arguments, ")")
        after_braces = [tokens[at] for at in _outermost(tokens) if at and tokens[at - 1] == "}"]
        if any(map(_is_name, after_braces)) and "requires" not in tokens:
            # The next declaration has been taken for a part of this one.
            return [*found, blank(), main]
        if not main.is_definition:
            return [*found, main, *_later_declarators(tokens, main)]
    elif main.kind is Kind.VARIABLE:
        main.is_definition = "extern" not in main.specifiers or "=" in tokens
        return [*found, main, *_later_declarators(tokens, main)]
    else:
        main.arguments = tuple(tokens)
    return [*found, main]
