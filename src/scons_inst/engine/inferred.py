"""The headers that a name needs, where no source shows them.

A member of a prebuilt archive asks for `Filter<vendor::Reading>::feed`. Its owner is then inferred:

    #include "include/Filter.h"
    #include "include/Reading.h"
"""

import os
import re
from collections.abc import Callable, Iterable
from functools import cache

from scons_inst.cache.compiles import Compiler
from scons_inst.cache.include_graph import IncludeGraph
from scons_inst.cache.reads import Reads
from scons_inst.cxx import filenames
from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.signatures import types_in
from scons_inst.cxx.source_text import SourceText
from scons_inst.cxx.words import BUILTIN_WORDS, identifiers
from scons_inst.engine.companions import Companions
from scons_inst.engine.records import Owner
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
_NO_TYPES = BUILTIN_WORDS | {"std", "__cxx11", "char_traits", "operator"} | _STANDARD_HEADERS.keys()


def _declares(name: str, words: frozenset[str]) -> Callable[[Declaration], bool]:
    return lambda d: d.name == name and d.is_template and not d.qualifier and set(d.namespace) <= words


def _customises(word: str, words: frozenset[str]) -> Callable[[Declaration], bool]:
    def test(found: Declaration) -> bool:
        if found.qualifier and found.kind is Kind.FUNCTION:
            return False
        return (found.is_specialization or found.kind is Kind.FUNCTION) and {word} <= types_in(found) <= words

    return test


class HeaderFinder:
    def __init__(self, reads: Reads, compiler: Compiler, companions: Companions) -> None:
        self._reads = reads
        self._compiler = compiler
        self._companions = companions
        self._owner = cache(self._owner_of_headers)

    def defining_type(self, name: str, qualified_in: str, includes: IncludeGraph) -> list[str]:
        """The files that define a class or enum, whose namespaces all occur in a demangled name."""
        words = identifiers(qualified_in)
        found = {}
        for path in self._with_word(name, includes):
            for d in self._reads.outline(path).by_name.get(name, ()):
                own = "::".join([*d.namespace, *d.qualifier, name])
                is_type = d.kind in (Kind.TYPE, Kind.ALIAS) and d.is_definition and not d.is_specialization
                if is_type and set(d.namespace) <= words and "" not in d.scope:
                    is_exact = bool(re.search(rf"(?<![\w:]){re.escape(own)}\b", qualified_in))
                    found[path] = (not is_exact, d.kind is Kind.ALIAS)
        best = min(found.values(), default=None)
        return self._distinct([path for path, rank in found.items() if rank == best], includes)

    def _with_word(self, word: str, includes: IncludeGraph) -> list[str]:
        paths = [path for root in self._companions.roots(includes) for path in self._reads.containing(root, word)]
        return list(filter(filenames.is_header, paths))

    def _distinct(self, paths: Iterable[str], includes: IncludeGraph) -> list[str]:
        """One of each set of files with the same bytes, and only those on the include path if there are any."""
        order = sorted(paths, key=lambda path: (bool(includes.name_on_path(path)), -len(path), path))
        distinct = sorted({self._reads.peek(path): path for path in order}.values())
        return list(filter(includes.name_on_path, distinct)) or distinct

    def _declaring(self, word: str, includes: IncludeGraph, test: Callable[[Declaration], bool]) -> list[str]:
        found = [p for p in self._with_word(word, includes) if any(map(test, self._reads.outline(p).declarations))]
        return self._distinct(found, includes)

    def owner_for(self, text: str, template: str, command: CompileCommand) -> Owner:
        """It includes the headers that declare the names in `text`, or specialize or overload something for them."""
        includes, words = self._compiler.includes(command), identifiers(text)
        standard = {_STANDARD_HEADERS[w] for w in words & _STANDARD_HEADERS.keys() if "std" in words or "_t" in w}
        headers, customising = [], []
        for word in sorted(words - _NO_TYPES):
            found = self.defining_type(word, text, includes)
            if found and word != template:
                customising += self._declaring(word, includes, _customises(word, words))
            headers += found
        if not any(
            d.kind is Kind.TYPE for path in headers for d in self._reads.outline(path).by_name.get(template, ())
        ):
            word = "operator" if template.startswith("operator") else template
            headers += self._declaring(word, includes, _declares(template, words))
        return self._owner(tuple(sorted(standard)), tuple(dict.fromkeys([*headers, *customising])), command)

    def _owner_of_headers(self, standard: tuple[str, ...], headers: tuple[str, ...], command: CompileCommand) -> Owner:
        includes = self._compiler.includes(command)
        lines = [f"#include <{name}>" for name in standard if includes.resolve(name, None)]
        for path in headers:
            real = self._reads.disk.real(path) or path
            self._compiler.detour.name(real)
            name = includes.name_on_path(path) if os.path.isabs(path) else None
            lines.append(f"#include <{name}>" if name else f'#include "{real}"')
        return Owner(", ".join(headers) or "no header", "inferred.cpp", SourceText("\n".join(lines)), command)
