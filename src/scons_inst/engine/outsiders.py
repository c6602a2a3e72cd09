"""A context for an instance that no known source asks for: one of a prebuilt library, or one to provide."""

from collections.abc import Callable

from scons_inst.cxx import filenames
from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.words import BUILTIN_WORDS, identifiers
from scons_inst.engine import hooks
from scons_inst.engine.context import Context
from scons_inst.engine.workshop import Workshop
from scons_inst.names.instance import Instance
from scons_inst.toolchain.command import CompileCommand

_STANDARD_HEADERS = {
    **{name: name for name in "array bitset complex deque forward_list list map optional queue set stack".split()},
    **{name: name for name in "tuple unordered_map unordered_set valarray variant vector atomic chrono".split()},
    **{name: name for name in "string string_view ostream istream mutex thread any span filesystem".split()},
    **dict.fromkeys(("basic_string", "wstring"), "string"),
    **dict.fromkeys(("shared_ptr", "unique_ptr", "weak_ptr", "allocator"), "memory"),
    **dict.fromkeys(("function", "less", "greater", "hash", "equal_to"), "functional"),
    **dict.fromkeys(("size_t", "ptrdiff_t", "byte", "nullptr_t"), "cstddef"),
    **{f"{sign}int{bits}_t": "cstdint" for sign in ("", "u") for bits in (8, 16, 32, 64)},
    "basic_ostream": "ostream",
    "basic_istream": "istream",
    "basic_string_view": "string_view",
    "multimap": "map",
    "multiset": "set",
    "pair": "utility",
}


def _declares(name: str, words: frozenset[str]) -> Callable[[Declaration], bool]:
    return lambda d: d.name == name and d.is_template and not d.qualifier and set(d.namespace) <= words


def _customises(word: str, words: frozenset[str]) -> Callable[[Declaration], bool]:
    def test(found: Declaration) -> bool:
        hook = hooks.hook_of(found) if found.is_specialization or found.kind is Kind.FUNCTION else None
        return bool(hook and word in hook.types and hook.types <= words)

    return test


def context_of_words(text: str, template: str, command: CompileCommand, shop: Workshop) -> Context:
    """The headers that declare the names in `text`, and those that specialize or overload something for them."""
    includes, words = shop.compiler.includes(command), identifiers(text)
    standard = sorted(
        {_STANDARD_HEADERS[word] for word in words if word in _STANDARD_HEADERS and ("std" in words or "_t" in word)}
    )
    headers = [path for name in standard if (path := includes.resolve(name, None))]
    customising = []
    for word in sorted(
        words - BUILTIN_WORDS - {"std", "__cxx11", "char_traits", "operator"} - _STANDARD_HEADERS.keys()
    ):
        found = [p for p in shop.locator.type_headers(word, text, includes) if filenames.is_header(p)]
        if found and word != template:
            customising += shop.locator.headers_with(word, includes, _customises(word, words))
        headers += found[:1] if len(found) == 1 else _on_the_path(found, shop, command)
    if not any(d.kind is Kind.TYPE for path in headers for d in shop.facts.outline(path).by_name.get(template, ())):
        word = "operator" if template.startswith("operator") else template
        found = shop.locator.headers_with(word, includes, _declares(template, words))
        headers += found if len(found) == 1 else _on_the_path(found, shop, command)
    return shop.contexts.of_headers(command, dict.fromkeys([*headers, *customising]))


def _on_the_path(headers: list[str], shop: Workshop, command: CompileCommand) -> list[str]:
    """Of several, those that the include path reaches. If they are rivals, the compiler will say so."""
    return [path for path in headers if shop.compiler.includes(command).name_on_path(path)] or headers


def context_for(instance: Instance, command: CompileCommand, shop: Workshop) -> Context:
    return context_of_words(instance.signature, instance.template.rpartition("::")[2], command, shop)
