"""Whether two compiles gave a function the same meaning, judged from their assembly text.

Text is compared, and not objects, because there every constant and jump table has a label and so a known end. Labels
that the compiler numbers, such as `.LC3`, are renumbered in the order of their use.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from scons_inst.lazy import lazy

_LABEL = re.compile(r'([\w.$]+|"[^"]+"):')
_SECTION = re.compile(r"\s\.(?:section\s+\"?([^,\s\"]+)|(text|data|bss)\b)")
_BINDING = re.compile(r"\s\.(weak|globl|global)\s+([\w.$]+|\"[^\"]+\")")
_VARIABLE = re.compile(r"\s\.type\s+([\w.$]+),\s*[@%](?:gnu_unique_)?object")
_IS_EXECUTABLE = re.compile(r',\s*"\w*x\w*"')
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
_OF_THE_RUNTIME = re.compile(r"DW\.ref\.|__gxx_personality|_Unwind_Resume|__cxa_guard_|__stack_chk_")
_GUARD = re.compile(r"\b_ZGV(?!Z)\w+")
_JUMP = re.compile(r"\s(?:j\w+|b\w*(?:\.\w+)?|[ct]bn?z)\s.*?(\.L\w+)$")
_ABOUT_THE_FRAME = re.compile(r"\s*\.|.*(?:%[re]sp\s*$|\b(?:sp|fp|x29)\b)")
_NUMBER = re.compile(r"(?<![\w.+-])-?\d+\b(?!\(%[re][bs]p)")
_OFFSET = re.compile(r"(?<=\w)\+\d+")
_INDIRECT_CALL = re.compile(r"\bcallq?\s+\*(?![\w.$]+@)|\bblr\s|\bblx\s+r\d")
_OPERAND = re.compile(r"\b(?:callq?|bl|blx|jal)\s+(\w+)|(?<![\w.%])([A-Za-z]\w*)(?:@\w+|[-+]\d+)?\(%rip")
# Start-up code has these whatever it computes.
_PLAIN_INSTRUCTION = re.compile(
    r"(mov|movabs|lea|push|pop|call|ret|test|cmp)[bwlq]?|j(mp|n?e)|nop|leave|endbr64|ud2|b[lr]?|b\.?\w\w|adrp|(ld|st)[rp]b?|add"
)
_ALIGNMENT = re.compile(r"\s*\.(p2align|b?align)\b")
_LONGEST_TEST = 10


@dataclass(frozen=True)
class Definition:
    text: tuple[str, ...]
    """With the constants and tables that it uses."""
    words: frozenset[str]
    """The symbols that it refers to, among the names of its instructions."""

    @property
    def calls_through_a_pointer(self) -> bool:
        return bool(_INDIRECT_CALL.search(self.text[0]))


def _guard_of(variable: str) -> str:
    """A name in the global namespace is mangled only there."""
    return f"_ZGV{variable[2:]}" if variable.startswith("_Z") else f"_ZGV{len(variable)}{variable}"


def _split_at_guards(lines: list[str], is_left_out: Callable[[str], bool]) -> tuple[list[str], dict[str, list[str]]]:
    """The other code, and for each such guard the code from its test to the label that it jumps to."""
    kept, guarded, at = [], {}, 0
    while at < len(lines):
        guard = _GUARD.search(lines[at])
        jumps = filter(None, map(_JUMP.search, lines[at : at + _LONGEST_TEST])) if guard else ()
        label = next((jump[1] for jump in jumps), "")
        if guard and f"{label}:" in lines[at:] and is_left_out(guard[0]):
            end = lines.index(f"{label}:", at)
            # The function's exception handlers may follow the last variable's code.
            leaving = [number for number in range(at, end) if lines[number].split() in (["jmp", label], ["b", label])]
            guarded[guard[0]] = lines[at : min([*leaving, end])]
            at = end
        else:
            kept.append(lines[at])
        at += 1
    return kept, guarded


def _without_handlers(lines: list[str]) -> list[str]:
    """GCC puts those of all variables together near the end, behind a label to which only the unwinder jumps."""
    targets = {f"{jump[1]}:" for jump in map(_JUMP.search, lines) if jump}
    ends = [number for number, line in enumerate(lines) if "_Unwind_Resume" in line]
    for number, line in enumerate(lines[: max(ends, default=0)]):
        if re.fullmatch(r"\.L\d+:", line) and line not in targets and _JUMP.search(lines[number - 1]):
            return [*lines[:number], *lines[ends[-1] + 1 :]]
    return lines


class Assembly:
    def __init__(self, text: str) -> None:
        self._lines: dict[str, list[str]] = {}
        self._start_up: list[str] = []
        self.bindings: dict[str, str] = {}
        """`weak` or `globl`, for the symbols that are not local."""
        self.in_tables: set[str] = set()
        """The symbols in sections with names of their own, which a program finds through the linker."""
        self.variables: set[str] = set()
        self._definitions: dict[str, Definition] = {}
        # Whether a call goes through the PLT depends only on where the callee is defined.
        self._read(text.replace("@PLT\n", "\n").replace("(PLT)\n", "\n"))

    def _read(self, text: str) -> None:
        current: dict[str, list[str]] = defaultdict(list)
        section, code_sections, alignment = ".text", set[str](), list[str]()
        for line in text.split("\n"):
            if line[:1] == "\t" and "a" <= line[1:2] <= "z" and not section.startswith(_START_UP_LIST):
                # Most lines are instructions.
                current[section].append(line)
                continue
            if variable := _VARIABLE.match(line):
                self.variables.add(variable[1])
            if _ALIGNMENT.match(line):
                alignment = [line]
            if _NO_MEANING.match(line):
                continue
            if label := _LABEL.match(line):
                if (section.startswith(".text") or section in code_sections) and label[1].startswith(".L"):
                    current[section].append(label[0])
                else:
                    is_a_variable = label[1] in self.variables and not _NUMBERED.match(label[1])
                    current[section] = self._lines[label[1]] = alignment if is_a_variable else []
                    self.in_tables.update([label[1]] if section.isidentifier() else ())
                alignment = []
            elif switch := _SECTION.match(line):
                section = switch[1] or f".{switch[2]}"
                if _IS_EXECUTABLE.search(line):
                    code_sections.add(section)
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
        """That of a template's variable has the values in its initialiser too."""
        if symbol not in self._definitions:
            own = self._normalised(self._lines[symbol])
            initialiser = self._start_up_code[1].get(_guard_of(symbol), [])
            self._definitions[symbol] = Definition((*own.text, *self._values(initialiser)), own.words)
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

    def _values(self, lines: list[str]) -> list[str]:
        """The operations, numbers, constants and symbols in this code. Registers and stack slots vary."""
        values = []
        for line in lines:
            if not _ABOUT_THE_FRAME.match(line):
                names = [name for name in _NAME.findall(line) if not _START_UP_FUNCTION.match(name)]
                constants = [name for name in names if _NUMBERED.match(name) and name in self]
                values += [word for word in line.split()[:1] if not _PLAIN_INSTRUCTION.fullmatch(word)]
                values += [*_NUMBER.findall(line), *_OFFSET.findall(line)]
                values += [str(self._normalised(self._lines[name]).text) for name in constants]
            values += self._symbols_in(line)
        return values

    def _symbols_in(self, code: str) -> list[str]:
        """Without those that any start-up code may have."""
        # Nothing else tells an unmangled name from that of an instruction.
        plain = {name for names in _OPERAND.findall(code) for name in names}
        words = [word for word in _NAME.findall(code) if word in self or word.startswith("_") or word in plain]
        idle = (_NUMBERED, _START_UP_FUNCTION, _IOSTREAM, _OF_THE_RUNTIME)
        return [word for word in words if not any(pattern.match(word) for pattern in idle)]

    @lazy
    def _start_up_code(self) -> tuple[list[str], dict[str, list[str]]]:
        unguarded, guarded = list[str](), dict[str, list[str]]()
        for name in (each for each in self._lines if _START_UP_FUNCTION.match(each) and "__tcf_" not in each):
            kept, own = _split_at_guards(_without_handlers(self._lines[name]), lambda guard: True)
            unguarded += kept
            guarded |= own
        return unguarded, guarded

    @property
    def guards(self) -> set[str]:
        """Of the variables that its start-up code sets up unless another object has."""
        return set(self._start_up_code[1])

    @property
    def initial_values(self) -> list[str]:
        """With which its start-up code sets up the variables that have no guard, in their order."""
        return self._values(self._start_up_code[0])

    def started(self, is_started_anyway: Callable[[str], bool] = lambda guard: False) -> set[str]:
        """The symbols that its start-up code names itself.

        A template's variable is initialised once, by the first object to find its guard unset. So what is behind a
        guard that `is_started_anyway` adds nothing to a program.
        """
        seen, code = set[str](), list(self._start_up)
        # The list grows as the loop meets functions and labels.
        for text in code:
            for word in set(_NAME.findall(text)) - seen:
                seen.add(word)
                if (_START_UP_FUNCTION.match(word) or _NUMBERED.match(word)) and word in self:
                    code.append("\n".join(_split_at_guards(_without_handlers(self._lines[word]), is_started_anyway)[0]))
        return {symbol for text in code for symbol in self._symbols_in(text)}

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
