"""The user's compile and link commands, as shell words that can be run on other files."""

import os
import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from scons_inst.lazy import lazy

INPUT, OUTPUT = "\0input", "\0output"
_DEPENDENCY_FLAG = re.compile(r"-(M{1,2}D|MP|M[FTQ].+|Wp,-M.*)")
_FOLDER_FLAGS = ("-iquote", "-I", "-isystem", "-idirafter")
_MEANINGFUL_FLAG = re.compile(
    r"-f(no-)?((un)?signed-char|short-enums|short-wchar|fast-math|finite-math-only|pack-struct.*|wrapv|trapv"
    r"|exceptions|rtti|openmp|char8_t|exec-charset=.*)|-Ofast"
)


def unquoted(words: Sequence[str]) -> list[str]:
    """What the shell would make of the words, expansions aside."""
    if not any(character in word for word in words for character in "\"'\\ "):
        return list(words)
    try:
        return shlex.split(" ".join(words))
    except ValueError:
        return list(words)


def values_of(arguments: Sequence[str], flag: str) -> list[str]:
    """The values of an option, whether joined to it or given as the next argument."""
    following = [*arguments[1:], ""]
    return [a[len(flag) :] or after for a, after in zip(arguments, following, strict=False) if a.startswith(flag)]


@dataclass(frozen=True)
class CompileCommand:
    words: tuple[str, ...]
    """Quoted for the shell, with INPUT and OUTPUT in the places of the source and the object."""
    environment: Mapping[str, str] = field(hash=False)

    @staticmethod
    def of(words: Sequence[str], environment: Mapping[str, str]) -> "CompileCommand":
        """Without the options that would overwrite the user's own dependency files."""
        kept = [
            word
            for before, word in zip(["", *words], words, strict=False)
            if not _DEPENDENCY_FLAG.fullmatch(word) and not {before, word} & {"-MF", "-MT", "-MQ"}
        ]
        return _shared(tuple(map(str, kept)), tuple(environment.items()))

    def line(self, source: str, output: str, *flags: str) -> str:
        given = {INPUT: shlex.join([*flags, source]), OUTPUT: shlex.quote(output)}
        return " ".join(given.get(word, word) for word in self.words)

    def with_flags(self, *flags: str) -> "CompileCommand":
        at = self.words.index(INPUT)
        return replace(self, words=(*self.words[:at], *map(shlex.quote, flags), *self.words[at:]))

    @lazy
    def arguments(self) -> list[str]:
        return unquoted([word for word in self.words if word not in (INPUT, OUTPUT)])

    @lazy
    def folder_flags(self) -> tuple[tuple[str, str], ...]:
        return tuple((flag, folder) for flag in _FOLDER_FLAGS for folder in values_of(self.arguments, flag))

    @lazy
    def forced_includes(self) -> list[str]:
        arguments = [argument for argument in self.arguments if argument != "-include-pch"]
        return values_of(arguments, "-imacros") + values_of(arguments, "-include")

    @lazy
    def macros(self) -> dict[str, str]:
        """For each macro that it defines, what would follow `#define`."""
        pairs = [value.partition("=") for value in values_of(self.arguments, "-D")]
        defined = {name.partition("(")[0]: f"{name} {value if sign else 1}".rstrip() for name, sign, value in pairs}
        return {name: text for name, text in defined.items() if name not in values_of(self.arguments, "-U")}

    @lazy
    def without_macros(self) -> "CompileCommand":
        return replace(self, words=tuple(word for word in self.words if not re.match(r"-D\w+(=[\w.]*)?$", word)))

    @lazy
    def is_cxx98(self) -> bool:
        standards = [argument for argument in self.arguments if argument.startswith("-std=") or argument == "-ansi"]
        return bool(standards) and standards[-1].endswith(("98", "03", "ansi"))

    @property
    def is_lto(self) -> bool:
        return any(argument.startswith("-flto") for argument in self.arguments)

    def differences(self, other: "CompileCommand", words: frozenset[str]) -> list[str]:
        """The options in which two commands would give another meaning to code with these words."""

        def meaningful(command: CompileCommand) -> set[str]:
            macros = {f"{flag}{value}" for flag in ("-D", "-U") for value in values_of(command.arguments, flag)}
            used = {macro for macro in macros if re.split(r"[=(]", macro[2:])[0] in words}
            asserts = macros & {"-DNDEBUG"} if "assert" in words else set()
            forced = {f"-include {name}" for name in command.forced_includes}
            return used | asserts | forced | set(filter(_MEANINGFUL_FLAG.fullmatch, command.arguments))

        return sorted(meaningful(self) ^ meaningful(other))


@cache
def _shared(words: tuple[str, ...], environment: tuple[tuple[str, str], ...]) -> CompileCommand:
    """Most sources have the same command, which is then taken apart once."""
    return CompileCommand(words, dict(environment))


@dataclass(frozen=True)
class LinkCommand:
    words: tuple[str, ...]
    """Quoted for the shell, with INPUT in the place of all the inputs and OUTPUT in that of the target."""
    cxx_words: tuple[str, ...]
    """The command once the inputs hold C++, which a C program's do only after instances are added."""
    environment: Mapping[str, str]
    is_shared: bool

    def line(self, inputs: Sequence[str], output: str, flags: Sequence[str], *, has_instances: bool) -> str:
        paths = [os.path.join(".", path) if path.startswith(("-", "@")) else path for path in inputs]
        given = {INPUT: shlex.join(paths), OUTPUT: shlex.quote(output)}
        words = self.cxx_words if has_instances else self.words
        return " ".join([*(given.get(word, word) for word in words), *map(shlex.quote, flags)])

    @lazy
    def arguments(self) -> list[str]:
        return unquoted([word for word in self.words if word not in (INPUT, OUTPUT)])

    @lazy
    def drops_unused_code(self) -> bool:
        """If so, an undefined symbol in an object does not show that the link needs it."""
        return any("gc-sections" in argument or argument.startswith("-flto") for argument in self.arguments)
