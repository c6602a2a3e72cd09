"""The lists of files read that a compiler writes for make."""

import re
import sys
from collections.abc import Mapping, Sequence

_COMPILER = re.compile(r"(\bc|\bg|\bclang)\+\+[^/]*$")
_IN_THE_WAY = re.compile(r"""["']?(-M|-Wp,|-Xpreprocessor|--write-|@)|.*[;&|<>`]""")


def files_in_rule(rule: str) -> list[str]:
    """The prerequisites in a rule that `-MD -MT x` wrote."""
    text = rule.partition(":")[2].replace("\\\n", " ")
    # Only these characters part names. Python's own idea of white space would also cut at U+3000.
    words = re.findall(r"(?:\\[ #]|[^ \t\r\n])+", text)
    if "\\" not in text and "$" not in text:
        return list(map(sys.intern, words))
    return [re.sub(r"\\([ #])", r"\1", word).replace("$$", "$") for word in words]


def can_list_files(words: Sequence[str], environment: Mapping[str, str]) -> bool:
    """Whether a command is one plain compile by GCC or Clang that writes no such list yet."""
    options = next((number for number, word in enumerate(words) if word.startswith("-")), 0)
    is_asked_already = "DEPENDENCIES_OUTPUT" in environment or "SUNPRO_DEPENDENCIES" in environment
    is_a_compile = options and _COMPILER.search(words[options - 1]) and "-c" in words
    return bool(is_a_compile) and not is_asked_already and not any(map(_IN_THE_WAY.match, words))


def escaped(name: str) -> str:
    """As a rule names the file."""
    return re.sub(r"([ #])", r"\\\1", name).replace("$", "$$")
