"""Whether two compiles gave a function the same meaning, judged from their assembly text.

Text is compared, and not objects, because there every constant and jump table has a label and so a known end. Labels
that the compiler numbers, such as `.LC3`, are renumbered in the order of their use.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

_LABEL = re.compile(r"([\w.$]+):")
_SECTION = re.compile(r"\s\.(?:section\s+\"?([^,\s\"]+)|(text|data|bss)\b)")
_BINDING = re.compile(r"\s\.(weak|globl|global)\s+([\w.$]+)")
_ALIAS = re.compile(r"\s?\.(?:set|thumb_set|equ)\s+([\w.$]+),\s*(.*)|\s\.l?comm\s+([\w.$]+),(.*)|([\w.$]+) = (.*)")
_NO_MEANING = re.compile(
    r"\s*(#|//|@|$)|\s*\.(p2align|b?align|type|size|local|hidden|protected|internal|loc|file|ident|addrsig\w*|weakref)\b"
)
_NAME = re.compile(r'"(?:[^"\\]|\\.)*"|(?<![\w%@.])[A-Za-z_.][\w.$]*')
_NUMBERED = re.compile(r"\.L|GCC_except_table\d|(?!DW\.ref).*\.\d+$")
_START_UP_LIST = (".init_array", ".fini_array", ".ctors", ".dtors", ".preinit_array")
_START_UP_FUNCTION = re.compile(r"_GLOBAL__|.*__static_initialization|__cxx_global_|__tcf_|.*__tcf_")
# What <iostream> runs in every source, to no further effect after the first.
_IOSTREAM = re.compile(r"_ZStL8__ioinit|_ZNSt8ios_base4Init|__(cxa|aeabi)_atexit|__dso_handle|_GLOBAL_OFFSET_TABLE_")


@dataclass(frozen=True)
class Definition:
    text: tuple[str, ...]
    """With the constants and tables that it uses."""
    words: frozenset[str]
    """The symbols that it refers to, among the names of its instructions."""


class Assembly:
    def __init__(self, text: str) -> None:
        self._lines: dict[str, list[str]] = {}
        self._start_up: list[str] = []
        self.bindings: dict[str, str] = {}
        """`weak` or `globl`, for the symbols that are not local."""
        self._definitions: dict[str, Definition] = {}
        # Whether a call goes through the PLT depends only on where the callee is defined.
        self._read(text.replace("@PLT\n", "\n").replace("(PLT)\n", "\n"))

    def _read(self, text: str) -> None:
        current: dict[str, list[str]] = defaultdict(list)
        section = ".text"
        for line in text.split("\n"):
            if _NO_MEANING.match(line):
                continue
            if label := _LABEL.match(line):
                if section.startswith(".text") and label[1].startswith(".L"):
                    current[section].append(label[0])
                else:
                    current[section] = self._lines[label[1]] = []
            elif switch := _SECTION.match(line):
                section = switch[1] or f".{switch[2]}"
            elif binding := _BINDING.match(line):
                self.bindings[binding[2]] = "weak" if binding[1] == "weak" else "globl"
            elif alias := _ALIAS.match(line):
                self._lines[alias[1] or alias[3] or alias[5]] = [f" {alias[2] or alias[4] or alias[6]}"]
            elif section.startswith(_START_UP_LIST):
                self._start_up.append(line)
            else:
                current[section].append(line)

    def __contains__(self, symbol: str) -> bool:
        return symbol in self._lines

    @property
    def symbols(self) -> list[str]:
        """The global symbols that it defines."""
        return [symbol for symbol in self.bindings if symbol in self._lines]

    def definition(self, symbol: str) -> Definition:
        if symbol not in self._definitions:
            self._definitions[symbol] = self._normalised(self._lines[symbol])
        return self._definitions[symbol]

    def _normalised(self, lines: list[str]) -> Definition:
        numbers: dict[str, str] = {}
        words = set()
        blocks = [lines]

        def renamed(match: re.Match[str]) -> str:
            name = match[0]
            if name.startswith('"') or not _NUMBERED.match(name):
                words.add(name)
                return name
            if name not in numbers:
                numbers[name] = f".L{len(numbers)}"
                blocks.append(self._lines.get(name, []))
            return numbers[name]

        # The list grows as the loop meets labels.
        texts = [_NAME.sub(renamed, "\n".join(block)) for block in blocks]
        return Definition(tuple(texts), frozenset(words))

    def _is_symbol(self, word: str) -> bool:
        return word in self._lines or word.startswith("_")

    def started(self) -> set[str]:
        """The symbols that its start-up code names itself."""
        found = set()
        waiting = list(self.start_up_functions)
        while waiting:
            word = waiting.pop()
            if word not in found:
                found.add(word)
                if _START_UP_FUNCTION.match(word) and word in self:
                    waiting += self.definition(word).words
        named = {word for word in found if self._is_symbol(word) or word in self._called}
        return {word for word in named if not _START_UP_FUNCTION.match(word) and not _IOSTREAM.match(word)}

    @property
    def _called(self) -> set[str]:
        """The C functions that start-up code calls. Nothing else tells their names from those of instructions."""
        text = "\n".join(line for name in filter(_START_UP_FUNCTION.match, self._lines) for line in self._lines[name])
        return set(re.findall(r"\b(?:callq?|bl|blx|jal)\s+(\w+)", text))

    @property
    def start_up_functions(self) -> frozenset[str]:
        """Those that its lists name for the loader to call."""
        return self._normalised(self._start_up).words

    def reached(self, roots: Iterable[str]) -> set[str]:
        """The roots and all that they lead to, among the symbols that it defines."""
        found = {root for root in roots if root in self}
        waiting = list(found)
        while waiting:
            new = {word for word in self.definition(waiting.pop()).words - found if word in self}
            found |= new
            waiting += new
        return found
