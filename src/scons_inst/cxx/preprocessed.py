"""What the preprocessor made of a source, file by file. Here macros and conditions hide nothing."""

import contextlib
import functools
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator

from scons_inst.cxx.declaration import Declaration
from scons_inst.cxx.lexing import blanked
from scons_inst.cxx.outline import Block, Outline, Skimmer, Unbalanced
from scons_inst.cxx.words import cached_identifiers, identifiers
from scons_inst.lazy import cache_until_exit, lazy
from scons_inst.render import decode, encode

Settings = frozenset[tuple[str, str]]
"""Macros, each with what follows its name."""
MAIN = ""
"""Stands for the source itself among the files."""
FIRST_MARK = -1
UNDEFINED = "\n"
"""Stands for an `#undef` among the bodies of a macro."""
_BUILT_IN = "<built-in>"
_MARK = "scons_inst_after_"
_MARKS = re.compile(rf"{_MARK}(\d+)_")
_LINE_MARKER = re.compile(r'\n# \d+ "((?:[^"\\\n]++|\\.)*+)"([ \d]*+)(?=\n)')
_RAW_STRING = re.compile(r'R"(?<![^\W8uUL]R")([^ ()\\\n"]{0,16})\(.*?\)\1"', re.DOTALL)
_NAMESPACE = re.compile(r"namespace\s([^;{=]*)\{")
_INLINE_NAMESPACE = re.compile(r"inline\s+(?:namespace\s+)?(\w+)\s*(?:\{|::\s*\w+\s*\{|__attribute__|\[\[)")
_LITERAL = re.compile(r"""\"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'""")
_INCLUDE = re.compile(r'\n#include ".*')
_PRAGMA = re.compile(r"\n#pragma (.*)")
_START_OF_A_BLOCK = re.compile(r"\)[\w\s]*\{(?:\s|#pragma .*)*$")
_SETTING = re.compile(r"\n#(?:define|undef) (\w+)(.*)")
_DIRECTIVE = re.compile(r"\n#(define|undef|pragma) (\w*)(.*)")
# All of a standard header that can reach code which does not name `std`, or run by itself.
_OF_INTEREST_IN_STANDARD = re.compile(r"\n(?:using std::\w+;|  static [\w:]+::\w+ \w+;)")


def mark(number: int) -> str:
    """A word to put after the source's include of that number, or with FIRST_MARK before all its text."""
    return f"{_MARK}{number - FIRST_MARK}_"


def without_marks(text: str) -> str:
    return _MARKS.sub("", text)


def fragment_name(path: str) -> str:
    """What the #include line in a `FileText` calls the file. No path can upset it."""
    return encode(path).hex()


def unescaped(name: str) -> str:
    """The name of a file, from a line marker."""
    if "\\" not in name:
        return name
    return decode(re.sub(rb"\\([0-7]{3}|.)", lambda m: bytes([int(m[1], 8)]) if m[1][1:] else m[1], encode(name)))


def code_up_to(output: str, paths: Collection[str], path_of: Callable[[str], str]) -> str:
    """The code in the preprocessor's output, as far as the end of these files. It may stop inside a namespace."""
    parts = _LINE_MARKER.split("\n" + output)
    names = {name for name in set(parts[1::3]) if not name.startswith("<") and path_of(unescaped(name)) in paths}
    last = max((number for number, name in enumerate(parts[1::3]) if name in names), default=-1)
    return _MARKS.sub("", _DIRECTIVE.sub("", "".join(parts[3::3][: last + 1]))) + "\n"


def _pragmas_in(text: str) -> list[str]:
    """Without those for floating point at the start of a block, which end with it."""
    pragmas = []
    for found in _PRAGMA.finditer(text):
        head = text[max(found.start() - 200, 0) : found.start()]
        if not (found[1].startswith(("STDC", "clang fp", "float_control")) and _START_OF_A_BLOCK.search(head)):
            pragmas.append(found[1])
    return pragmas


class FileText:
    """What one #include of a file gave. Sources that read it alike share the instance, and so parse it once."""

    def __init__(self, path: str, text: str, *, is_standard: bool) -> None:
        """`text` has an #include line wherever it entered a file that is not a standard header."""
        self.path = path
        self.is_standard = is_standard
        self.is_installed = is_standard or path.startswith("/usr/")
        self.macros: set[tuple[str, str]] = set()
        """Each macro that it sets, with what follows the name."""
        self._without: dict[tuple[Block, ...], str] = {}
        self.pragmas = _pragmas_in(text)
        for keyword, name, rest in _DIRECTIVE.findall(text):
            if keyword != "pragma":
                self.macros.add((name, rest if keyword == "define" else UNDEFINED))
        self._text = text if is_standard else _DIRECTIVE.sub("", text)
        self.code = "".join(_OF_INTEREST_IN_STANDARD.findall(text)) if is_standard else _INCLUDE.sub("", self._text)

    @lazy
    def outline(self) -> Outline:
        return Outline(self.code if self.is_standard else self._text)

    @lazy
    def words(self) -> frozenset[str]:
        return identifiers(self.code)

    @property
    def literals(self) -> list[str]:
        return _LITERAL.findall(self.code)

    @lazy
    def all_code(self) -> str:
        """Of a standard header too. That is slow to outline, so `code` leaves most of it out."""
        return _DIRECTIVE.sub("", self._text) if self.is_standard else self.code

    @lazy
    def all_words(self) -> frozenset[str]:
        return identifiers(self.all_code) if self.is_standard else self.words

    @lazy
    def whole_outline(self) -> Outline:
        return Outline(self.all_code) if self.is_standard else self.outline

    @lazy
    def _exact_bodies(self) -> dict[Block, Block]:
        """For each function's body in the outline, whose code has no strings, its place in the text."""
        skimmer = Skimmer(blanked(self._text)[0])
        with contextlib.suppress(Unbalanced, RecursionError):
            skimmer.run()
        # A literal's prefix or suffix may make the two readings differ.
        if [found.name for found in skimmer.bodies] != [found.name for found in self.outline.bodies]:
            return {}
        return dict(zip(self.outline.bodies.values(), skimmer.bodies.values(), strict=True))

    def without(self, bodies: tuple[Block, ...]) -> str:
        """Its code without these bodies of its outline, and without empty lines."""
        if bodies not in self._without:
            parts, end = [], 0
            for body in (self._exact_bodies[each] for each in bodies if each in self._exact_bodies):
                parts.append(self._text[end : body.start])
                end = body.end
            self._without[bodies] = re.sub(r"\s*\n\s*", " ", " ".join([*parts, self._text[end:]]))
        return self._without[bodies]

    @lazy
    def namespaces(self) -> frozenset[str]:
        return identifiers(" ".join(_NAMESPACE.findall(self._text)))

    @lazy
    def words_in_macros(self) -> frozenset[str]:
        return identifiers(" ".join([body for _, body in self.macros]))

    @lazy
    def identity(self) -> tuple[str, int]:
        """Equal for the same code from the same file."""
        return self.path, hash(("".join(self.code.split()), *_LITERAL.findall(self.code)))


@cache_until_exit
def _file_text(key: tuple[str, str, bool]) -> FileText:
    path, text, is_standard = key
    return FileText(path, text, is_standard=is_standard)


@cache_until_exit
def _shared(settings: Settings) -> Settings:
    """One copy for all the sources that have the same."""
    return settings


def _without_directives(raw_string: re.Match[str]) -> str:
    """A line in it may look like a directive or a line marker."""
    return raw_string[0].replace("\n#", "\n\\#")


def _has_code(text: str) -> bool:
    return bool(re.sub(r"\n#(?!pragma).*", "", _MARKS.sub("", text)).strip())


class Preprocessed:
    def __init__(self, output: str, path_of: Callable[[str], str], is_standard: Callable[[str], bool]) -> None:
        """`output` is that of `-E -dD` on a text with marks. `path_of` gives each file one name."""
        self.characters = len(output)
        output = _RAW_STRING.sub(_without_directives, output)
        self.includers: dict[str, list[str]] = {}
        """For each file, in the order of reading, those whose #include entered it."""
        self.anchors: dict[str, int] = {}
        """For each file, the number of the source's include that first brought it in."""
        self.marks: list[int] = []
        """FIRST_MARK, and the source's includes that no condition skipped."""
        self.finished: dict[str, int] = {}
        """The order in which the files first came to their end."""
        self.texts: list[FileText] = []
        """The source's own comes first."""
        self._marked = ""
        for path, chunks in self._split(output, path_of, is_standard):
            text = "".join(chunks)
            if path == MAIN:
                self._marked, text = text, _MARKS.sub("", text)
            if path == MAIN or not text.isspace():
                self.texts.append(_file_text((path, text, path == _BUILT_IN or (path != MAIN and is_standard(path)))))
        self.headers = [path for path in self.includers if path != _BUILT_IN and not is_standard(path)]
        """The files that it read, apart from the standard library."""
        self._declarations: dict[str, list[tuple[str, Declaration]]] = {}
        self.changing_macros = self._changing_macros(output)
        """For each mark that the source's code follows, the values there of the macros that have more than one."""

    def _changing_macros(self, output: str) -> dict[int, Settings]:
        steps = [_SETTING.findall(part) for part in _MARKS.split(output)[::2]]
        counts = Counter(name for name, _ in set().union(*steps))
        changing = {name for name, count in counts.items() if count > 1}
        found, values = {}, dict[str, str]()
        for number, before, text in zip(self.marks, steps, _MARKS.split(self._marked)[2::2], strict=False):
            values.update(step for step in before if step[0] in changing)
            if _has_code(text):
                found[number] = _shared(frozenset(values.items()))
        return found

    def _split(
        self, output: str, path_of: Callable[[str], str], is_standard: Callable[[str], bool]
    ) -> list[tuple[str, list[str]]]:
        entries: list[tuple[str, list[str]]] = [(MAIN, []), (_BUILT_IN, ["\n"])]
        open_entries, unanchored = entries[:1], []
        parts = _LINE_MARKER.split("\n" + output)
        for name, flags, chunk in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            if flags.startswith(" 1"):
                path = _BUILT_IN if name.startswith("<") else path_of(unescaped(name))
                includer = open_entries[-1][0]
                self.includers.setdefault(path, []).append(MAIN if includer == _BUILT_IN else includer)
                if path != _BUILT_IN and not is_standard(path):
                    open_entries[-1][1].append(f'\n#include "{fragment_name(path)}"\n')
                entries.append((path, ["\n"]))
                open_entries.append(entries[-1])
                unanchored.append(path)
            elif flags.startswith(" 2") and len(open_entries) > 1:
                self.finished.setdefault(open_entries.pop()[0], len(self.finished))
            # GCC neither enters nor leaves <built-in> and <command-line>.
            current, chunks = entries[1] if name.startswith("<") else open_entries[-1]
            chunks.append(chunk)
            for number in _MARKS.findall(chunk) if current == MAIN else ():
                self.marks.append(int(number) + FIRST_MARK)
                for path in unanchored:
                    self.anchors.setdefault(path, self.marks[-1])
                unanchored = []
        return entries

    def __contains__(self, path: str) -> bool:
        return path in self.includers

    @lazy
    def words(self) -> frozenset[str]:
        return frozenset[str]().union(*(text.words for text in self.texts))

    @lazy
    def namespaces(self) -> frozenset[str]:
        return frozenset[str]().union(*(text.namespaces for text in self.texts))

    @lazy
    def installed_words(self) -> frozenset[str]:
        """Those of the standard library and other installed ones, whose templates may call the project's code."""
        return frozenset[str]().union(*(text.all_words for text in self.texts if text.is_installed))

    @lazy
    def inline_namespaces(self) -> frozenset[str]:
        return identifiers(" ".join(name for text in self.texts for name in _INLINE_NAMESPACE.findall(text.code)))

    @property
    def macros(self) -> Settings:
        return _macros_of(self)

    def is_on(self, macro: str) -> bool:
        """Whether it is defined throughout, and not as 0."""
        bodies = {body.strip(" ") for name, body in self.macros if name == macro}
        return bool(bodies) and bodies.isdisjoint({"0", UNDEFINED})

    def ever_turns_on(self, macros: Collection[str]) -> bool:
        return any(name in macros and body.strip(" ") not in ("0", UNDEFINED) for name, body in self.macros)

    def macros_leading_to(self, names: Collection[str]) -> set[str]:
        """These names, and the macros whose expansion may hold one."""
        found, new = set(names), set(names)
        while new:
            macros = [each for text in self.texts if not new.isdisjoint(text.words_in_macros) for each in text.macros]
            new = {name for name, body in macros if name not in found and not new.isdisjoint(cached_identifiers(body))}
            found |= new
        return found

    def macro_bodies(self, names: Collection[str]) -> set[str]:
        """Of the macros among these names, and of those that they use."""
        macros, found = self.macros, set[str]()
        while new := {body for name, body in macros if name in names} - found:
            found |= new
            names = frozenset[str]().union(*map(cached_identifiers, new))
        return found

    def has_code_between(self, first: int, last: int) -> bool:
        """Whether the source has code or a pragma between its includes of these numbers."""
        return _has_code(self._marked.partition(mark(first))[2].partition(mark(last))[0])

    @property
    def own_pragmas_at_marks(self) -> list[list[str]]:
        """For each mark, those that the source has before it."""
        ends = [found.start() for found in _MARKS.finditer(self._marked)] if self.texts[0].pragmas else []
        return [_pragmas_in(self._marked[:end]) for end in ends]

    def texts_after(self, word: str) -> list[FileText]:
        """Those that the source includes after it first has this word."""
        later = {int(number) + FIRST_MARK for number in _MARKS.findall(self._marked.partition(word)[2])}
        return [text for text in self.texts if self.anchors.get(text.path) in later]

    def beyond(self, other: "Preprocessed") -> list[FileText]:
        """The code that the other lacks."""
        known = {text.identity for text in other.texts}
        return [text for text in self.texts if text.identity not in known and text.code.strip()]

    def declarations(self, name: str) -> list[tuple[str, Declaration]]:
        """Those of this name at namespace scope, each with its file."""
        if name not in self._declarations:
            word = "operator" if name.startswith("operator") else name.lstrip("~")
            self._declarations[name] = found = []
            for text in self.texts:
                if word in text.words:
                    found += [(text.path, each) for each in text.outline.by_name.get(name, ())]
        return self._declarations[name]

    def ancestors(self, path: str) -> Iterator[str]:
        """The file, the one that first included it, and so on."""
        while path in self.includers:
            yield path
            path = self.includers[path][0]


@functools.lru_cache(maxsize=4)
def _macros_of(seen: Preprocessed) -> Settings:
    """Too large to keep for every source."""
    return Settings().union(*(text.macros for text in seen.texts))
