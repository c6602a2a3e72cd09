"""The words of C++ text."""

import functools
import re
import string
import sys

_WORD = re.compile(r"[^\W\d]\w*")
_PUNCTUATION_AS_SPACE = str.maketrans(dict.fromkeys(string.punctuation.replace("_", ""), " "))
_BOUND = re.compile(r"(?:(?<!\.)\.|->|\bstd\s*::)\s*\w+|\busing\s[\w:]+;")
_AUTO_PARAMETER = re.compile(rb"auto\b(?![\s&*\w]*+[=:{])")
_LONG = 500
BUILTIN_WORDS = frozenset(
    "auto bool char char8_t char16_t char32_t class const consteval constexpr constinit double enum extern"
    " false float inline int long nullptr register short signed static struct template thread_local true"
    " typedef typename union unsigned void volatile wchar_t __int128 __thread __restrict __extension__".split()
)
KEYWORDS = BUILTIN_WORDS | frozenset("break case continue default do else for if return switch this while".split())


def may_hold_templates(text: bytes) -> bool:
    """A quick test that spares an outline. In C++20, `void enrol(auto value)` is a template too."""
    return b"template" in text or bool(_AUTO_PARAMETER.search(text))


def identifiers(text: str) -> frozenset[str]:
    if len(text) > _LONG:
        # Words repeat, and splitting is much quicker than matching.
        text = " ".join(set(text.translate(_PUNCTUATION_AS_SPACE).split()))
    return frozenset({*map(sys.intern, _WORD.findall(text))})


cached_identifiers = functools.lru_cache(maxsize=1 << 17)(identifiers)


def free_identifiers(text: str) -> frozenset[str]:
    """Those that might name a function of one's own: not after `.`, `->` or `std::`, and not in a using-declaration."""
    return identifiers(_BOUND.sub(" ", text))
