"""A C++ name written as text: by a person, in a compiler's message, or by a demangler.

`int ns::Box<char, 2>::get(long at) const` has the result `int`, the parts `ns`, `Box<char, 2>` and `get`, the
parameter `long` and the qualifier `const`. Types are not taken apart: each argument and parameter stays text.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scons_inst.cxx import declaration
from scons_inst.cxx.declaration import Declaration, Kind, after_group
from scons_inst.cxx.words import BUILTIN_WORDS
from scons_inst.names import demangler as ast
from scons_inst.names.entity import Form, Instance, abbreviated_template, function_form
from scons_inst.names.typenames import spell

# What the tokenizer would take apart, although it is one word here.
_OPAQUE = re.compile(
    r"""(?P<comment> /\*.*?\*/ | \[abi:\w+\] )
    | \(anonymous\ namespace\)
    | \((?:lambda|unnamed[\w ]*|anonymous[\w ]*)\ at\ .*?:\d+:\d+\)
    | operator\s*""\s*\w+
    | (?P<literal> (?<!\d)'(?:\\.|[^'\\])+' | "(?:\\.|[^"\\])*" | (?<=\d)' )
    | [$\udc80-\udcff] | (?<=\w)@[\w.]+""",
    re.VERBOSE,
)
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_POINTERS = ("*", "&", "&&")
_QUALIFIERS = ("const", "volatile", "&", "&&")
_WITH_OPERAND = ("decltype", "__decltype", "typeof", "__typeof__", "__attribute__", "__vector")
_SPECIAL = re.compile(
    r"(?:(?:construction )?vtable|VTT|typeinfo(?: name)?|guard variable|TLS \w+ function|reference temporary #\d+"
    r"|(?:non-)?transaction clone) for |(?:non-virtual|virtual|covariant return) thunk to "
)
_CLONE = re.compile(r" \[clone ([^\]]*)\]")


class _Token(str):
    """A token for the helpers of `declaration`, which remembers how it was written."""

    text = ""
    follows_space = False


@dataclass(frozen=True)
class WrittenName:
    result: str
    """All that stands around the name and its parameters: the type, with any keywords."""
    parts: tuple[ast.Node, ...]
    """The qualified name, outermost scope first. A local name starts with the function around it."""
    parameters: tuple[str, ...] | None = None
    """Their types; None if there are no parentheses."""
    qualifiers: tuple[str, ...] = ()
    rest: str = ""
    """What follows, such as `noexcept`."""

    @property
    def name(self) -> str:
        return "::".join(map(spell, self.parts))

    @property
    def function(self) -> ast.Function | None:
        if self.parameters is None:
            return None
        suffix = "".join(f" {word}" for word in self.qualifiers)
        return ast.Function(None, tuple(map(ast.Name, self.parameters)), suffix, ast.Qualified(self.parts))


def _mask(match: re.Match[str]) -> str:
    """As many characters, so that places in the text stay true."""
    if match["comment"]:
        return " " * len(match[0])
    return ("0" if match["literal"] else "_") * len(match[0])


def _token(word: str, text: str, follows_space: bool) -> _Token:
    token = _Token(word)
    token.text, token.follows_space = text, follows_space
    return token


def _tokenize(text: str) -> list[str]:
    masked = _OPAQUE.sub(_mask, text)
    places = [at for at, character in enumerate(masked) if not character.isspace()]
    tokens: list[str] = []
    count = 0
    for word in declaration.tokenize(masked):
        start, end = places[count], places[count + len(word) - 1] + 1
        count += len(word)
        written = word if masked[start:end] == text[start:end] else text[start:end]
        if word in ("operatornew", "operatordelete", "operatornew[]", "operatordelete[]"):
            written = word.replace("operator", "operator ")
        follows_space = text[start - 1 : start].isspace()
        if word == "<" and re.match(r"<(lambda[(<]|unnamed[ >])", text[start : start + 9]):
            if not tokens or follows_space or not _is_name(tokens[-1]):
                # GCC's `<lambda()>` is read as a template whose name is empty.
                tokens.append(_token("_", "", follows_space))
        elif len(word) == 1 and word.isalpha() and masked[end : end + 1] == "<":
            # The helpers take `N < 2, ...` for a comparison, but `N<int, 2>` is a class.
            word += "_"
        tokens.append(_token(word, written, follows_space))
    return tokens


def _is_name(token: str) -> bool:
    return bool(re.match(r"~?[^\W\d]", token))


def _is_spaced(before: str, token: _Token, is_in_parentheses: bool) -> bool:
    if before == "," or (before, token) == ("<", "::"):
        return True
    if before == token == ">":
        # In parentheses it may be a shift.
        return token.follows_space or not is_in_parentheses
    if before.startswith("operator") or before == token or (token == "::" and before in BUILTIN_WORDS):
        return token.follows_space
    if before in ("(", "[", "<", "::") or token in (",", ")", "]", "<", ">", "::", *_POINTERS):
        return False
    return token.follows_space or (_is_name(before) and _is_name(token))


def _text(tokens: Sequence[str]) -> str:
    """The tokens as they were written, with the spacing of a demangler."""
    pieces, before, depth = [], "", 0
    for token in tokens:
        assert isinstance(token, _Token)
        if before and _is_spaced(before, token, depth > 0):
            pieces.append(" ")
        pieces.append(token.text)
        if token == "(":
            depth += 1
        elif token == ")":
            depth -= 1
        before = token
    return "".join(pieces)


def _group_end(tokens: list[str], at: int) -> int:
    # A group that nothing closes takes the added token too.
    end = after_group([*tokens, ";"], at)
    if end > len(tokens):
        raise ValueError(f"a '{tokens[at]}' is not closed")
    return end


def _conversion_end(tokens: list[str], at: int) -> int:
    """Where the type in `operator int (*)(char)() const` ends."""
    while at < len(tokens):
        end = _group_end(tokens, at) if tokens[at] in _CLOSERS else at + 1
        if tokens[at:end] in (["(", ")"], ["(", "void", ")"]) and tokens[end : end + 1] != ["("]:
            break
        at = end
    return at


def _part(tokens: list[str], at: int) -> tuple[ast.Node, int]:
    """One part of a qualified name with its template arguments, and where it ends."""
    end = at + 1
    if tokens[at] == "operator":
        end = _conversion_end(tokens, end)
        return ast.Name(f"operator {_text(tokens[at + 1 : end])}"), end
    if tokens[at] == "{":
        # A demangler's `{lambda()#1}`, or GCC's `{anonymous}`.
        end = _group_end(tokens, at)
    elif tokens[at] in _WITH_OPERAND and tokens[end : end + 1] == ["("]:
        end = _group_end(tokens, end)
    name = ast.Name(_text(tokens[at:end]))
    if tokens[end : end + 1] != ["<"]:
        return name, end
    close = _group_end(tokens, end)
    arguments = []
    for argument in declaration.split(tokens[end + 1 : close - 1], ","):
        if argument:
            arguments.append(ast.Name(_text(argument)))
    return ast.Template(name, tuple(arguments)), close


def _with_parameters(name: WrittenName, tokens: list[str], at: int) -> tuple[WrittenName, int]:
    """The name as a function with the parameters at `at` and their qualifiers, and where those end."""
    end = close = _group_end(tokens, at)
    while end < len(tokens) and tokens[end] in _QUALIFIERS:
        end += 1
    types = Declaration(Kind.FUNCTION, "", (), 0, arguments=tuple(tokens[at + 1 : close - 1])).parameter_types
    return replace(name, parameters=tuple(map(_text, types)), qualifiers=tuple(map(str, tokens[close:end]))), end


def _holds_declarator(tokens: list[str], at: int) -> bool:
    """Whether the parentheses at `at` are the first ones in `int (*f(char))(long)` or `int (&f())[3]`."""
    end = _group_end(tokens, at)
    return tokens[end : end + 1] in (["("], ["["]) and any(token in _POINTERS for token in tokens[at:end])


def _read(tokens: list[str]) -> WrittenName:
    parts: list[ast.Node] = []
    start = at = 0
    # The parentheses that the name stands in, as in `int (*f(char))(long)`.
    depth = 0
    while at < len(tokens):
        token = tokens[at]
        is_joined = at > 0 and tokens[at - 1] == "::"
        if token == "::":
            if not parts:
                start = at
            at += 1
        elif token == "template" and tokens[at + 1 : at + 2] == ["<"]:
            parts, at = [], _group_end(tokens, at + 1)
        elif token == "template" and is_joined:
            tokens = tokens[:at] + tokens[at + 1 :]
        elif token in BUILTIN_WORDS or token in _POINTERS:
            parts, at = [], at + 1
        elif _is_name(token) or token == "{":
            if not is_joined:
                start, parts = at, []
            part, at = _part(tokens, at)
            parts.append(part)
        elif token == "[" and tokens[at + 1 : at + 2] == ["["]:
            parts, at = [], _group_end(tokens, at)
        elif token == "(" and _holds_declarator(tokens, at):
            parts, at, depth = [], at + 1, depth + 1
        elif token == "(" and parts and not is_joined:
            name, at = _with_parameters(WrittenName("", tuple(parts)), tokens, at)
            if tokens[at : at + 1] != ["::"]:
                return _surrounded(name, tokens[:start], tokens[at:], depth)
            assert name.function
            parts = [name.function]
        elif token in ("(", "[", ")"):
            break
        else:
            raise ValueError(f"'{_text([token])}' cannot stand in a name")
    if not parts or tokens[at - 1] == "::":
        raise ValueError("the name is missing")
    return _surrounded(WrittenName("", tuple(parts)), tokens[:start], tokens[at:], depth)


def _surrounded(name: WrittenName, before: list[str], after: list[str], depth: int) -> WrittenName:
    if depth:
        return replace(name, result=_text(before + after))
    return replace(name, result=_text(before), rest=_text(after))


def read(text: str) -> WrittenName:
    """The name that a declaration declares, or a name alone. Raises ValueError with the reason."""
    try:
        return _read(_tokenize(text))
    except RecursionError:
        raise ValueError("the brackets nest too deeply") from None


def tree_of_demangled(text: str) -> ast.Node | None:
    """The tree for what c++filt prints, such as `vtable for Box<int>`; None where that is not a name."""
    if clones := _CLONE.findall(text):
        inner = tree_of_demangled(_CLONE.sub("", text))
        return ast.Decorated(inner, "".join(clones)) if inner else None
    if special := _SPECIAL.match(text):
        # A construction vtable, `Base-in-Derived`, is made for the derived class.
        inner = tree_of_demangled(text[special.end() :].rpartition("-in-")[2])
        return ast.Special(special[0], inner) if inner else None
    try:
        name = read(text)
    except ValueError:
        return None
    start = ast.Raw("::".join(map(spell, name.parts[:2])))
    if "<" not in start.text and abbreviated_template(start):
        # `std::ostream` is an instance, although it shows no arguments.
        name = replace(name, parts=(start, *name.parts[2:]))
    function = name.function
    if name.rest and not name.rest.startswith("requires"):
        return None
    if not function:
        return None if name.result else ast.Qualified(name.parts)
    returns = ast.Name(name.result) if name.result else None
    return ast.Function(returns, function.parameters, function.suffix, function.name)


def instance_written(name: WrittenName) -> Instance:
    """Text cannot tell a class from a variable, or from a function without its parameters: all count as functions."""
    return Instance("", function_form(name.parts), name.parts, name.function)


def instance_in_message(text: str) -> Instance | None:
    """From a compiler's words, such as `int ns::Box<T>::each(F) [with ...]`; None if they name no template.

    The arguments are left out, since they may be anything from `T` to `(lambda at main.cpp:3:5)`.
    """
    text, _, arguments = text.partition(" [with ")
    try:
        name = read(text)
    except ValueError:
        return None
    unknown = (ast.Name("..."),)
    parts: list[ast.Node] = []
    for part in name.parts:
        parts.append(ast.Template(part.base, unknown) if isinstance(part, ast.Template) else part)
    if not any(isinstance(part, ast.Template) for part in parts):
        if not arguments:
            return None
        parts[-1] = ast.Template(parts[-1], unknown)
    return Instance("", Form.FUNCTION, tuple(parts), None)
