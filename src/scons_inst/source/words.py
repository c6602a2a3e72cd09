"""The words of C++ text."""

import re
import sys

_WORD = re.compile(r"[^\W\d]\w*")
BUILTIN_WORDS = frozenset(
    "auto bool char char8_t char16_t char32_t class const consteval constexpr constinit double enum extern"
    " false float inline int long nullptr register short signed static struct template thread_local true"
    " typedef typename union unsigned void volatile wchar_t __int128 __thread __restrict __extension__".split()
)
KEYWORDS = BUILTIN_WORDS | frozenset("break case continue default do else for if return switch this while".split())


def identifiers(text: str) -> frozenset[str]:
    return frozenset({*map(sys.intern, _WORD.findall(text))})
