"""A command line of the launcher, taken apart.

--path ../impl  ccache g++  -O2 -c main.cpp -o main.o
settings        driver      words
"""

import os

USAGE = "usage: scons-inst run [--path FOLDER] [--impl NAME=FILE] COMPILER ARGUMENTS"
STAMP_NAME = "stamp"
_SETTINGS = ("--path", "--impl", "--top", "--folder", "--list-folder")
_COMPILERS = frozenset({"g++", "c++", "clang++", "gcc", "cc", "clang"})
_WRAPPERS = ("ccache", "sccache", "distcc", "icecc", "buildcache")
_CXX_SUFFIXES = (".cpp", ".cc", ".cxx", ".C", ".c++", ".cp", ".CPP")
_OTHER_SOURCE_SUFFIXES = (".c", ".s", ".S")
_MAKE_NO_OBJECT = frozenset({"-E", "-S", "-M", "-MM", "-fsyntax-only", "-###", "--precompile", "-r", "-"})
_TAKE_A_VALUE = frozenset(
    "-o -x -I -D -U -L -l -T -B -u -e -z -MF -MT -MQ -MJ -include -imacros -include-pch -isystem -iquote -idirafter"
    " -isysroot -iprefix -iwithprefix --sysroot -Xlinker -Xassembler -Xpreprocessor -Xclang -mllvm -target -arch"
    " --param -dumpbase -dumpdir -aux-info -specs -wrapper -rpath".split()
)


def _expanded(words: list[str], depth: int = 0) -> list[str]:
    """With the words of each response file in its place."""
    result = []
    for word in words:
        if word.startswith("@") and os.path.isfile(word[1:]) and depth < 20:
            import shlex

            with open(word[1:], errors="surrogateescape") as file:
                result += _expanded(shlex.split(file.read()), depth + 1)
        else:
            result.append(word)
    return result


def _length_of_driver(command: list[str]) -> int:
    """Launchers, such as ccache or `cmake -E env A=b`, stand before the compiler."""
    for number, word in enumerate(command):
        if word in ("-c", "-o", "-x") or word.endswith((*_CXX_SUFFIXES, ".o")):
            break
        names = os.path.basename(word).split("-")
        if not word.startswith("-") and "=" not in word and not _COMPILERS.isdisjoint(names):
            return number + 1
    is_wrapped = os.path.basename(command[0]) in _WRAPPERS and not "".join(command[1:2]).startswith("-")
    return 2 if is_wrapped else 1


class Invocation:
    def __init__(self, given: list[str]) -> None:
        """Raises ValueError."""
        self.settings: dict[str, list[str]] = {name: [] for name in _SETTINGS}
        at = 0
        while given[at : at + 1] and given[at] in _SETTINGS and given[at + 1 : at + 2]:
            self.settings[given[at]].append(given[at + 1])
            at += 2
        if not given[at:] or given[at].startswith("-") or not all("=" in each for each in self.settings["--impl"]):
            raise ValueError(USAGE)
        self.prefix = given[:at]
        # Make puts all of a target's prerequisites into $^.
        self.command = [word for word in given[at:] if not word.endswith(f".inst/{STAMP_NAME}")]
        """What the build would run without the launcher."""
        length = _length_of_driver(self.command)
        self.driver = self.command[:length]
        self.items: list[list[str]] = []
        """Each file by itself, and each option with its value."""
        self.languages: dict[str, str] = {}
        """For each source, what -x would call it."""
        self._read(_expanded(self.command[length:]))

    def _read(self, words: list[str]) -> None:
        language, at = "none", 0
        while at < len(words):
            item = words[at : at + 1 + (words[at] in _TAKE_A_VALUE)]
            at += len(item)
            if item[0][:2] in ("-o", "-x") and len(item[0]) > 2:
                item = [item[0][:2], item[0][2:]]
            self.items.append(item)
            word = item[0]
            if word == "-x":
                language = item[-1]
            elif word.startswith("-"):
                continue
            elif language != "none":
                self.languages[word] = language
            elif word.endswith(_CXX_SUFFIXES) or (word.endswith(".c") and "++" in self.driver[-1]):
                self.languages[word] = "c++"
            elif word.endswith(_OTHER_SOURCE_SUFFIXES):
                self.languages[word] = "none"

    @property
    def in_full(self) -> list[str]:
        """All of it, with the words of its response files, which the build may delete."""
        return [*self.prefix, *self.driver, *(word for item in self.items for word in item)]

    def setting(self, name: str) -> str:
        return "".join(self.settings[name][-1:])

    def value(self, option: str) -> str:
        return "".join([item[-1] for item in self.items if item[0] == option][-1:])

    def has(self, *options: str) -> bool:
        return any(item[0] in options for item in self.items)

    @property
    def files(self) -> list[str]:
        return [item[0] for item in self.items if not item[0].startswith("-")]

    @property
    def top(self) -> str:
        """The project's folder, which is searched for definitions."""
        return os.path.abspath(self.setting("--top") or ".")

    @property
    def makes_something(self) -> bool:
        """An object or a linked file, as against text, a precompiled header or nothing."""
        is_for_a_header = all(
            self.languages.get(name, "").endswith("header") or name.endswith((".h", ".hh", ".hpp", ".hxx"))
            for name in self.files
        )
        is_discarded = self.value("-o").startswith("/dev/") or self.value("-o") == "-"
        return bool(self.files) and not (self.has(*_MAKE_NO_OBJECT) or is_for_a_header or is_discarded)

    def compile_of(self, source: str, output: str, options: list[list[str]]) -> "Invocation":
        """For one of its sources."""
        kept = [word for item in options if item[0][0] == "-" and item[0] not in ("-o", "-x", "-c") for word in item]
        language = ["-x", self.languages[source]] if self.has("-x") else []
        return Invocation([*self.prefix, *self.driver, *kept, "-c", "-o", output, *language, source])
