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
_NO_WARNINGS = re.compile(r",(-w|--?no-warnings)(?=,|$)")
_FOLDER_FLAGS = ("-iquote", "-I", "-isystem", "-idirafter")


def unquoted(words: Sequence[str]) -> list[str]:
    """What the shell would make of the words, expansions aside."""
    if not any(character in word for word in words for character in "\"'\\ "):
        return list(words)
    try:
        return shlex.split(" ".join(words))
    except ValueError:
        return list(words)


def is_system_library(path: str) -> bool:
    return bool(re.match(r"(/usr)?/lib(32|64|x32)?/", path))


def values_of(arguments: Sequence[str], flag: str) -> list[str]:
    """The values of an option, whether joined to it or given as the next argument."""
    following = [*arguments[1:], ""]
    return [a[len(flag) :] or after for a, after in zip(arguments, following, strict=False) if a.startswith(flag)]


@dataclass(frozen=True)
class CompileCommand:
    words: tuple[str, ...]
    """Quoted for the shell, with INPUT and OUTPUT in the places of the source and the object."""
    environment: Mapping[str, str] = field(hash=False)
    origin: "CompileCommand | None" = field(default=None, compare=False)
    """The user's command, if this one was made from it."""
    reported: tuple[str, ...] = field(default=(), compare=False)
    """The options that the compiler says it gets. The words may not show them all."""

    state: str = field(default="", compare=False)
    """Changes with what the object rests on beyond its words and includes, such as a file that it embeds."""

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
        words = [given.get(word, word) for word in self.words]
        # A side file may be named after the object, as in -Wa,-adhln=$TARGET.lst.
        return " ".join(word.replace(OUTPUT, given[OUTPUT]) for word in words)

    def with_flags(self, *flags: str) -> "CompileCommand":
        at = self.words.index(INPUT)
        return replace(self, words=(*self.words[:at], *map(shlex.quote, flags), *self.words[at:]), origin=self.users)

    @property
    def users(self) -> "CompileCommand":
        """Without the tool's own options."""
        return self.origin or self

    @lazy
    def arguments(self) -> list[str]:
        return unquoted([word for word in self.words if word not in (INPUT, OUTPUT)])

    @lazy
    def substitutions(self) -> str:
        """What the shell makes of flags such as `pkg-config --cflags` in backticks. Empty if there are none."""
        words = [word for word in self.words if word not in (INPUT, OUTPUT)]
        if not any("`" in word or "$(" in word for word in words):
            return ""
        from scons_inst.toolchain import process

        return process.run(" ".join(["echo", *words]).replace(OUTPUT, ""), self.environment).output

    @lazy
    def folder_flags(self) -> tuple[tuple[str, str], ...]:
        return tuple((flag, folder) for flag in _FOLDER_FLAGS for folder in values_of(self.arguments, flag))

    @lazy
    def forced_includes(self) -> list[str]:
        arguments = [argument for argument in self.arguments if argument not in ("-include-pch", "-Xclang")]
        return values_of(arguments, "-imacros") + values_of(arguments, "-include")

    @lazy
    def macros(self) -> dict[str, str | None]:
        """For each macro that it sets, what would follow `#define`; None if its last word is -U."""
        found: dict[str, str | None] = {}
        for argument, following in zip(self.arguments, [*self.arguments[1:], ""], strict=True):
            name, sign, value = (argument[2:] or following).partition("=")
            if argument.startswith("-D"):
                found[name.partition("(")[0]] = f"{name} {value if sign else 1}".rstrip()
            elif argument.startswith("-U"):
                found[name] = None
        return found

    @lazy
    def without_macros(self) -> "CompileCommand":
        return replace(self, words=tuple(word for word in self.words if not re.match(r"-D\w+(=[\w.]*)?$", word)))

    @lazy
    def is_cxx98(self) -> bool:
        standards = [argument for argument in self.arguments if argument.startswith("-std=") or argument == "-ansi"]
        return bool(standards) and standards[-1].endswith(("98", "03", "ansi"))

    @lazy
    def level(self) -> str:
        """The -O option that counts."""
        return ["-O0", *self.options(re.compile("-O.*"))][-1]

    @property
    def is_optimised(self) -> bool:
        return self.level != "-O0"

    @lazy
    def hides_symbols(self) -> bool:
        levels = self.options(re.compile("-fvisibility=.*"))
        return bool(levels) and levels[-1] != "-fvisibility=default"

    def without_a_precompiled_header(self) -> "CompileCommand":
        """Clang refuses one that was made with other options. CMake names its text too, with -include."""
        if "-include-pch" not in self.words or not self.forced_includes:
            return self
        at = self.words.index("-include-pch")
        start, end = (at - 1, at + 3) if self.words[at - 1] == "-Xclang" else (at, at + 2)
        return replace(self, words=(*self.words[:start], *self.words[end:]), origin=self.users)

    def without_forced_includes(self) -> "CompileCommand":
        words = list(self.without_a_precompiled_header().words)
        for at in reversed(range(len(words))):
            if words[at] in ("-include", "-imacros"):
                is_passed_on = words[at - 1] == "-Xclang"
                del words[at - is_passed_on : at + 2 + is_passed_on]
        return replace(self, words=tuple(words), origin=self.users)

    def options(self, pattern: re.Pattern[str]) -> list[str]:
        return [argument for argument in [*self.arguments, *self.reported] if pattern.fullmatch(argument)]

    def without(self, pattern: re.Pattern[str]) -> "CompileCommand":
        kept = tuple(word for word in self.words if not pattern.fullmatch(word.strip("\"'")))
        reported = tuple(option for option in self.reported if not pattern.fullmatch(option))
        return replace(self, words=kept, origin=self.users, reported=reported)


@cache
def _shared(words: tuple[str, ...], environment: tuple[tuple[str, str], ...]) -> CompileCommand:
    """Most sources have the same command, which is then taken apart once."""
    return CompileCommand(words, dict(environment))


def redirected(words: Sequence[str], copies: Mapping[str, str]) -> list[str]:
    """A link command that takes copies in place of archives, whether it names them by their paths or with -l.

    A copy has the name of its archive, in a folder that holds no other library.
    """
    if not copies:
        return list(words)
    result, copy_of = [], {os.path.abspath(archive): copy for archive, copy in copies.items()}
    for word in words:
        parts = word.strip("\"'").split(",")
        new = [copy_of.get(os.path.abspath(part), part) if part.endswith(".a") else part for part in parts]
        result.append(shlex.quote(",".join(new)) if new != parts else word)
    folders = dict.fromkeys(shlex.quote(f"-L{os.path.dirname(copy)}") for copy in copies.values())
    at = next((number for number, word in enumerate(result) if word.startswith("-")), len(result))
    return [*result[:at], *folders, *result[at:]]


@dataclass(frozen=True)
class LinkCommand:
    words: tuple[str, ...]
    """Quoted for the shell, with INPUT in the place of all the inputs and OUTPUT in that of the target."""
    cxx_words: tuple[str, ...]
    """The command once the inputs hold C++, which a C program's do only after instances are added."""
    environment: Mapping[str, str]
    is_shared: bool = False

    def line(self, inputs: Sequence[str], output: str, flags: Sequence[str], *, has_instances: bool) -> str:
        paths = [os.path.join(".", path) if path.startswith(("-", "@")) else path for path in inputs]
        given = {INPUT: shlex.join(paths), OUTPUT: shlex.quote(output)}
        words = self.cxx_words if has_instances else self.words
        return " ".join([*(given.get(word, word) for word in words), *map(shlex.quote, flags)])

    def with_warnings(self) -> "LinkCommand":
        """Without the option that would keep the linker from naming the undefined symbols."""

        def kept(words: tuple[str, ...]) -> tuple[str, ...]:
            changed = (_NO_WARNINGS.sub("", word) if word.startswith("-Wl,") else word for word in words)
            return tuple(word for word in changed if word != "-Wl")

        return replace(self, words=kept(self.words), cxx_words=kept(self.cxx_words))

    def with_archives(self, copies: Mapping[str, str]) -> "LinkCommand":
        words, cxx_words = redirected(self.words, copies), redirected(self.cxx_words, copies)
        return replace(self, words=tuple(words), cxx_words=tuple(cxx_words))

    @lazy
    def arguments(self) -> list[str]:
        return unquoted([word for word in self.words if word not in (INPUT, OUTPUT)])

    @property
    def may_leave_undefined(self) -> bool:
        return self.is_shared or any("unresolved-symbols" in argument for argument in self.arguments)

    def takes_whole(self, archive: str, *, is_an_input: bool) -> bool:
        """Whether --whole-archive is in force where the command names the archive."""
        name = os.path.basename(archive)
        spellings = {name, f"-l:{name}", f"-l{name.removeprefix('lib').removesuffix('.a')}"}
        is_on, saved = False, []
        for argument in unquoted(self.words) if any("whole-archive" in word for word in self.words) else ():
            for word in argument.split(","):
                if word.endswith("whole-archive"):
                    is_on = "no-whole" not in word
                elif word == "--push-state":
                    saved.append(is_on)
                elif word == "--pop-state" and saved:
                    is_on = saved.pop()
                elif is_on and (os.path.basename(word) in spellings or (is_an_input and word == INPUT)):
                    return True
        return False

    @lazy
    def scripts(self) -> list[str]:
        """The linker scripts that its options name."""
        words = [word for argument in self.arguments for word in argument.removeprefix("-Wl,").split(",")]
        return [name.removeprefix("=") for flag in ("-T", "--script") for name in values_of(words, flag)]

    @lazy
    def wrapped(self) -> list[str]:
        """The symbols of its --wrap options."""
        return re.findall(r"-wrap[=, ](?:-Wl,|-Xlinker )?([\w.$]+)", " ".join(self.arguments))

    @lazy
    def required(self) -> list[str]:
        """The symbols for which its options, such as -u, have archives searched."""
        options = "-u|--undefined|--require-defined|-e|--entry|--?init|--?fini"
        return re.findall(rf"[ ,](?:{options})[=, ]?(?:-Wl,|-Xlinker )?([\w.$]+)", " ".join(self.arguments))

    @lazy
    def drops_unused_code(self) -> bool:
        """If so, an undefined symbol in an object does not show that the link needs it."""
        return any("gc-sections" in argument or argument.startswith("-flto") for argument in self.arguments)
