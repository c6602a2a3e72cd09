"""Declarations as C++ tokens: checked, spelt in one way, and compared."""

import re
from collections.abc import Sequence

LITERAL = r"""'(?:\\.|[^'\\]){1,16}'|"(?:\\.|[^"\\])*"?|/\*.*?(?:\*/|$)"""
"""A character, a string or a block comment, whose inside must be left alone."""
_SIGN = r"<=>|<<=?|>>=?|->\*?|\+\+|--|&&|\|\||[-+*/%^&|!=<>]=?|[~,]"
_TOKEN = re.compile(
    rf"""operator\s*(?:{_SIGN}|\(\s*\)|\[\s*\])
    | (?:u8|[LuU])?(?:{LITERAL})\w*
    | \.?\d(?:[eEpP][-+]|'\w|[\w.])*
    | [\w$\udc80-\udcff]+ | :: | \.\.\. | \.\* | {_SIGN} | \S""",
    re.VERBOSE,
)
_WORD = re.compile(r"[\w$'\"\udc80-\udcff]")
_CLOSERS = {")": "(", "]": "[", "}": "{"}
_CV = ("const", "volatile")
_INTEGER_WORDS = frozenset({"signed", "unsigned", "short", "long", "int", "char"})
_BUILTIN = _INTEGER_WORDS | {"double", "float", "void", "bool", "wchar_t", "auto", "__int128"}
_ELABORATING = frozenset({"class", "struct", "union", "enum", "typename"})
KEYWORDS = _BUILTIN | _ELABORATING | {*_CV, "template", "typedef", "operator"}


def is_word(token: str) -> bool:
    return bool(_WORD.match(token))


def is_operator_name(token: str) -> bool:
    """`operator+=` is one token; a conversion's `operator` stands alone."""
    return token.startswith("operator") and not token[8:9].isidentifier() and not token[8:9].isdigit()


def _opens_arguments(previous: str) -> bool:
    return is_word(previous) and not previous[0].isdigit() and previous[0] != "'"


def split(text: str) -> list[str]:
    """The tokens, with a `>>` that closes two lists as two. Raises ValueError where brackets do not pair."""
    tokens: list[str] = []
    opened: list[str] = []
    for token in _TOKEN.findall(text):
        if is_operator_name(token):
            token = "".join(token.split())
        elif token in "([{" or (token == "<" and tokens and _opens_arguments(tokens[-1])):
            opened.append(token)
        elif token == ">>" and opened[-2:] == ["<", "<"]:
            del opened[-2:]
            tokens.append(token := ">")
        elif token == ">" and opened[-1:] == ["<"]:
            opened.pop()
        elif token in (">", ">>") and opened in ([], ["<"]):
            raise ValueError("a '>' closes nothing")
        elif token in _CLOSERS:
            # Inside parentheses, a `<` that stays open was a comparison.
            while opened[-1:] == ["<"]:
                opened.pop()
            if not opened or opened.pop() != _CLOSERS[token]:
                raise ValueError(f"a '{token}' closes nothing")
        elif token.startswith("/*") and "*/" not in token[2:]:
            raise ValueError("a '/*' is not closed")
        tokens.append(token)
    if opened:
        raise ValueError(f"a '{opened[-1]}' is not closed")
    return tokens


def _needs_space(before: str, token: str) -> bool:
    if token in (",", ")", "]", "[") or before in ("(", "[", "::", "~"):
        return False
    if token == "<":
        return before == "template" or before.endswith("<") or not _opens_arguments(before)
    if token == ">":
        return not is_word(before) and before not in ("<", "*", "&", "&&", ")", "]")
    if token == "::":
        # `<:` would be a digraph.
        return before in KEYWORDS or not (is_word(before) or before in (">", ")"))
    if token == "(":
        return before in _BUILTIN or before == ","
    if before == "-":
        return not is_word(token)
    return before != "<" and (before, token) != ("*", "*")


def canonical(text: str) -> str:
    """The AIPS++ spacing, as in `template void f(Array<Vector<Int> > const &, uInt *)`. No token changes."""
    tokens = split(text)
    spelt = before = ""
    for token in tokens:
        spelt += f" {token}" if before and _needs_space(before, token) else token
        before = token
    return spelt if _TOKEN.findall(spelt) == tokens else " ".join(tokens)


def _east_const(tokens: Sequence[str]) -> list[str]:
    moved: list[str] = []
    waiting: dict[int, list[str]] = {}
    depth = 0
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        if token in _CV and (not moved or moved[-1] in ("<", "(", ",", "template", "typedef", "operator")):
            waiting.setdefault(depth, []).append(token)
            continue
        moved.append(token)
        if token in ("<", "("):
            depth += 1
        elif token in (">", ")"):
            depth -= 1
        goes_on = token in ("::", "decltype") or following in ("::", "<") or {token, following} <= _BUILTIN
        if not goes_on:
            moved += sorted(waiting.pop(depth, ()))
    return moved


def _integer_type(words: list[str]) -> list[str]:
    sign = [word for word in words if word == "unsigned" or (word == "signed" and "char" in words)]
    return sign + ([word for word in words if word in ("char", "short", "long")] or ["int"])


def comparable(tokens: Sequence[str], namespace: str = "") -> tuple[str, ...]:
    """The tokens without the choices that change no meaning, and without qualification by `namespace`."""
    prefix = split(f"{namespace}::") if namespace else None
    plain: list[str] = []
    integer: list[str] = []
    for token in [*tokens, ""]:
        if token in _INTEGER_WORDS:
            integer.append(token)
            continue
        if integer:
            plain += _integer_type(integer)
            integer = []
        is_global_scope = token == "::" and (not plain or plain[-1] in ("<", "(", ",", "template", *_CV))
        if not token or token in _ELABORATING or token.startswith("/*") or is_global_scope:
            continue
        plain.append(token.rstrip("uUlL") if token[0].isdigit() else token)
        if prefix and plain[-len(prefix) :] == prefix and plain[-len(prefix) - 1 : -len(prefix)] != ["::"]:
            del plain[-len(prefix) :]
    return tuple(_east_const(plain))
