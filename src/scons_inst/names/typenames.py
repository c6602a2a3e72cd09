"""Demangled types as C++ text: exact for the compiler, or tidied for people."""

import functools
import re

from scons_inst.names import demangler as ast

_ABI_TAG = re.compile(r"\[abi:\w+\]")
_INLINE_NAMESPACE = re.compile(r"\b(std::(?:\w+::)*?)(?:__cxx11|__1|__ndk1|_V2|__fs)::")
_TOKEN = re.compile(r"operator\s*(?:<=>|<<=?|>>=?|<=?|>=?|->\*?|\(\)|,)|->|[<>(),]|[^<>(),o-]+|.", re.DOTALL)
_TRAILING_NAME = re.compile(r"[\w:]*$")
_EAST_CONST = re.compile(r"^([\w: ]+?(?:<.*>)?(?:::\w+)*) (const volatile|const|volatile)\b(?=[^<>]*$)", re.DOTALL)

# The default template arguments of the standard library; {0} and {1} stand for the first two arguments.
_ALLOCATOR, _TRAITS = "std::allocator<{0}>", "std::char_traits<{0}>"
_PAIR_ALLOCATOR = "std::allocator<std::pair<{const0}, {1}>>"
_HASHING = ("std::hash<{0}>", "std::equal_to<{0}>")
_STREAMS = ("ios", "istream", "ostream", "iostream", "streambuf", "ifstream", "ofstream", "fstream", "string_view")
_STRINGS = ("string", "istringstream", "ostringstream", "stringstream")
_DEFAULTS: dict[str, tuple[str | None, ...]] = {
    **dict.fromkeys(("vector", "deque", "list", "forward_list"), (None, _ALLOCATOR)),
    **dict.fromkeys(("set", "multiset"), (None, "std::less<{0}>", _ALLOCATOR)),
    **dict.fromkeys(("map", "multimap"), (None, None, "std::less<{0}>", _PAIR_ALLOCATOR)),
    **dict.fromkeys(("unordered_set", "unordered_multiset"), (None, *_HASHING, _ALLOCATOR)),
    **dict.fromkeys(("unordered_map", "unordered_multimap"), (None, None, *_HASHING, _PAIR_ALLOCATOR)),
    **dict.fromkeys(("stack", "queue"), (None, "std::deque<{0}>")),
    **{f"basic_{name}": (None, _TRAITS) for name in _STREAMS},
    **{f"basic_{name}": (None, _TRAITS, _ALLOCATOR) for name in _STRINGS},
    "priority_queue": (None, "std::vector<{0}>", "std::less<{0}>"),
    "unique_ptr": (None, "std::default_delete<{0}>"),
}
_MAP_ITERATORS = {
    "std::_Rb_tree_iterator": "std::map<{0}>::iterator",
    "std::_Rb_tree_const_iterator": "std::map<{0}>::const_iterator",
}
_ITERATORS = {
    "std::_Rb_tree_const_iterator": "std::set<{0}>::const_iterator",
    "std::_List_iterator": "std::list<{0}>::iterator",
    "std::_List_const_iterator": "std::list<{0}>::const_iterator",
}


def spell(node: ast.Node) -> str:
    """The node as text that any C++ standard accepts, without ABI tags."""
    text: str
    if isinstance(node, ast.Name):
        text = node.text
    elif isinstance(node, ast.Builtin):
        text = node.spelling
    else:
        text = _spell_tree(node)
    if " at offset 0>" in text:
        # Clang names an array that is a template argument by its first element.
        text = re.sub(r"\.<[^<>]* at offset 0>", "", text)
    return _ABI_TAG.sub("", text) if "[abi:" in text else text


def _spell_tree(node: ast.Node) -> str:
    if isinstance(node, ast.Template):
        arguments = ", ".join(text for text in map(spell, node.arguments) if text)
        if arguments.startswith("::"):
            # `<:` would be a digraph.
            arguments = f" {arguments}"
        if arguments.endswith(">"):
            arguments += " "
        return with_arguments(spell(node.base), arguments)
    if isinstance(node, ast.Qualified):
        return "::".join(map(spell, node.parts))
    if isinstance(node, ast.ParameterPack):
        return ", ".join(text for text in map(spell, node.members) if text)
    text: str = node.spell()
    if isinstance(node, ast.Expression | ast.Raw) and not text.startswith(("(", "'", "decltype")):
        return _without_parameters(text)
    return spaced(text).replace("std::nullptr_t", "__decltype(nullptr)")


def with_arguments(name: str, arguments: str) -> str:
    """`Box<int>`, or `operator< <int>`."""
    return f"{name} <{arguments}>" if name.endswith("<") else f"{name}<{arguments}>"


def _without_parameters(text: str) -> str:
    """A function as a template argument is demangled as `&f(int)`, where C++ wants `&f`."""
    match = re.fullmatch(r"(&?)(?:[\w:<>, *&]+ )??([\w:]+(?:<.*>)?(?:::~?\w+)?)\(.*\)( const| volatile| &&?)*", text)
    return match[1] + match[2] if match and not text.startswith(("sizeof", "alignof", "noexcept")) else text


def spaced(text: str) -> str:
    """Closing brackets kept apart, as C++98 needs."""
    return re.sub(r"(?<!operator)(?<! )>(?=>)", "> ", text) if ">>" in text else text


def _west_const(text: str) -> str:
    return _EAST_CONST.sub(r"\2 \1", text) if " const" in text or " volatile" in text else text


def _short_template(name: str, arguments: list[str]) -> str:
    short = name.removeprefix("std::")
    defaults = _DEFAULTS.get(short, ()) if name.startswith("std::") else ()
    if len(defaults) == len(arguments) > 0:
        const0 = f"{arguments[0]} const" if arguments[0].endswith("*") else f"const {arguments[0]}"
        first_two = arguments[:2]
        while (default := defaults[len(arguments) - 1]) and arguments[-1] == default.format(*first_two, const0=const0):
            arguments = arguments[:-1]
        if short.startswith("basic_") and arguments in (["char"], ["wchar_t"]):
            return name.replace("basic_", "" if arguments == ["char"] else "w")
    if name == "__gnu_cxx::__normal_iterator" and len(arguments) == 2:
        is_const = arguments[0].startswith("const ") if "*" not in arguments[0][:-1] else " const*" in arguments[0]
        return f"{arguments[1]}::const_iterator" if is_const else f"{arguments[1]}::iterator"
    if name in _MAP_ITERATORS and (pair := re.fullmatch(r"std::pair<const (.*)>", arguments[0])):
        return _MAP_ITERATORS[name].format(pair[1])
    if name in _ITERATORS:
        return _ITERATORS[name].format(*arguments)
    return f"{name}<{', '.join(arguments)}>"


@functools.lru_cache(maxsize=1 << 14)
def tidy(text: str) -> str:
    """A type or name as people write it: `const std::vector<std::string>&`, free of library internals."""
    text = _ABI_TAG.sub("", text).replace("__decltype(nullptr)", "std::nullptr_t")
    while _INLINE_NAMESPACE.search(text):
        text = _INLINE_NAMESPACE.sub(r"\1", text)
    # Each frame is an open bracket: the text before it, the bracket, and the items finished inside it.
    frames: list[tuple[str, str, list[str]]] = []
    current = ""
    for token in _TOKEN.findall(text):
        opener = frames[-1][1] if frames else ""
        if token == "(" or (token == "<" and (not current.endswith(" ") or current.endswith("< "))):
            frames.append((current, token, []))
            current = ""
        elif token == "," and frames:
            frames[-1][2].append(_west_const(current.strip()))
            current = ""
        elif opener + token in ("<>", "()"):
            before, _, items = frames.pop()
            items = [*items, _west_const(current.strip())] if current.strip() else items
            if token == ")":
                current = f"{before}({', '.join(items)})"
            else:
                start = next(_TRAILING_NAME.finditer(before, max(0, len(before) - 200))).start()
                current = before[:start] + _short_template(before[start:], items)
        else:
            current += token
    return text if frames else _west_const(current)


def declared(type_text: str, declarator: str) -> str:
    """The declarator with its type: before it, or around it for an array or a pointer to a function."""
    depth = 0
    for at, character in enumerate(type_text):
        if character == "<":
            depth += 1
        elif character == ">":
            depth -= 1
        elif not depth and character in ")[":
            before = type_text[:at].rstrip()
            if before[-1] not in "*&" or character == "[":
                before += " "
            return f"{before}{declarator}{type_text[at:]}"
    return f"{type_text} {declarator}"
