"""Read a `templates` file, or report all its faults."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from scons_inst.aips import tokens
from scons_inst.aips.entries import Entry, Kind, Line, TemplatesFile
from scons_inst.aips.lines import NEWLINE, Malformed, code_and_remark, joined, load, logical_lines, quoted, text_of

DEEPEST_CONDITION = 63
LONGEST_STEM = 200
"""Bytes; a file system allows 255 for the source's name."""
NAMESPACE = re.compile(r"(?:[^\W\d]\w*(?:::[^\W\d]\w*)*)?")
_DIRECTIVE = re.compile(r"#(if|ifdef|ifndef|elif|else|endif|namespace)(?![\w-])")
_CODE = re.compile(
    r"(?P<FORWARD>template\s*<)|(?P<INSTANTIATION>(?:inline\s+)?template(?!\S))"
    r"|(?P<TYPEDEF>typedef(?!\S))|(?P<MACRO>AIPS_\w*AUX_TEMPLATES\s*\()"
)
_WORD = re.compile(r'"[^"]*"(?![^\s;])|\S+')
_BARE_FILE = re.compile(r'(?!#|//)[^\s<>"(),;=\\]+')
_INCLUDABLE = re.compile(r'[^>"\x00-\x1f\x7f]+')


def file_word(name: str) -> str:
    """A file's name as a `templates` file spells it: in double quotes only where it must be."""
    return name if _BARE_FILE.fullmatch(name) and not _CODE.match(name) and name != "inline" else f'"{name}"'


def _files(text: str) -> tuple[tuple[str, ...], str]:
    """The names that the text starts with, and the declaration or comment after them."""
    names: list[str] = []
    for word in _WORD.finditer(text):
        if _CODE.match(text, word.start()) or word[0].startswith(("#", "//")):
            return tuple(names), text[word.start() :]
        if name := word[0].rstrip(";"):
            is_quoted = name[0] == name[-1] == '"'
            name = name[1:-1] if is_quoted else name
            if not _INCLUDABLE.fullmatch(name) or not (is_quoted or _BARE_FILE.fullmatch(name)):
                raise ValueError(f"{quoted(word[0])} is not a file name, and a declaration starts with 'template'")
            names.append(name)
    return tuple(names), ""


class _Reader:
    """Its methods raise ValueError with the cause of a fault."""

    def __init__(self, repeats_allowed: bool) -> None:
        self.repeats_allowed = repeats_allowed
        self.preamble: list[Line] = []
        self.entries: list[Entry] = []
        self.faults: list[tuple[int, str]] = []
        self.openings: dict[str, int] = {}
        self.namespace: str | None = None
        self.branches: list[tuple[int, int]] = []
        self.else_lines: set[int] = set()

    def read(self, number: int, parts: list[str]) -> None:
        text = joined(parts)
        if directive := _DIRECTIVE.match(text):
            self._directive(number, directive[1], *code_and_remark(text[1:]))
        elif not text or text.startswith("#"):
            self._add(number, Kind.COMMENT, "\n".join(parts))
        elif text[0].isdigit():
            self._opening(number, text)
        elif text.startswith("="):
            files, rest = _files(text[1:])
            if not files:
                raise ValueError("'=' names no header")
            self._with_files(number, Kind.HEADERS, files, rest)
        else:
            self._code(number, text)

    def end_entry(self) -> None:
        self.faults += [(line, "#if has no #endif in its entry") for line, _ in self.branches]
        self.branches, self.namespace = [], None

    def _add(self, number: int, kind: Kind, text: str = "", files: tuple[str, ...] = (), remark: str = "") -> None:
        if not self.entries and kind is not Kind.COMMENT:
            raise ValueError("this line belongs to no entry; open one with an identifier and a file")
        lines = self.entries[-1].lines if self.entries else self.preamble
        lines.append(Line(number, kind, text, files, remark, self.namespace, tuple(self.branches[:DEEPEST_CONDITION])))

    def _with_files(self, number: int, kind: Kind, files: tuple[str, ...], rest: str) -> None:
        is_code = bool(_CODE.match(rest))
        self._add(number, kind, files=files, remark="" if is_code else rest)
        if is_code:
            self._code(number, rest)

    def _opening(self, number: int, text: str) -> None:
        self.end_entry()
        # Even a faulty opening starts an entry, so that the lines below it are not blamed.
        self.entries.append(entry := Entry(number, 0, ""))
        identifier = text.split(maxsplit=1)[0]
        if not re.fullmatch(r"[0-9]{4}", identifier):
            raise ValueError(f"an identifier has four digits, and {quoted(identifier)} has not")
        files, rest = _files(text[4:])
        if not files:
            raise ValueError(f"entry {identifier} names no implementation file")
        entry.identifier, entry.implementation = int(identifier), files[0]
        if not PurePosixPath(files[0]).suffix:
            raise ValueError(f"the implementation file {quoted(files[0])} has no suffix such as .cc or .h")
        if len(entry.stem.encode(errors="replace")) > LONGEST_STEM:
            raise ValueError(f"the name {quoted(entry.stem)} is longer than {LONGEST_STEM} bytes")
        first = self.openings.setdefault(entry.name, number)
        if first != number and not self.repeats_allowed:
            cause = f"identifier {identifier} is repeated for {entry.stem} (first at line {first})"
            self.faults.append((number, f"{cause}; `scons-inst reident` gives it a free one"))
        self._with_files(number, Kind.OPENING, files, rest)

    def _code(self, number: int, text: str) -> None:
        start = _CODE.match(text)
        if not start:
            raise ValueError(f"{quoted(text)} is not an entry, '= header', a declaration or a '#' comment")
        code, remark = code_and_remark(text)
        words = tokens.split(code)
        if ";" in words:
            raise ValueError("text follows a ';'; write one declaration a line")
        if all(word in tokens.KEYWORDS or not tokens.is_word(word) for word in words):
            raise ValueError(f"{quoted(code)} names nothing")
        self._add(number, Kind[str(start.lastgroup)], code, remark=remark)

    def _directive(self, number: int, word: str, code: str, remark: str) -> None:
        argument = code[len(word) :].strip()
        if word == "namespace":
            if not NAMESPACE.fullmatch(argument):
                raise ValueError(f"{quoted(argument)} is not the name of a namespace")
            self.namespace = argument
            self._add(number, Kind.NAMESPACE, f"#{code}", remark=remark)
            return
        is_opening = word.startswith("if")
        if not is_opening and not self.branches:
            raise ValueError(f"#{word} has no #if in its entry")
        start, branch = (number, number) if is_opening else self.branches.pop()
        try:
            self._add(number, Kind.CONDITION, f"#{code}", remark=remark)
        finally:
            if word != "endif":
                self.branches.append((start, number))
        if word == "else":
            self.else_lines.add(number)
        if word in ("else", "elif") and branch in self.else_lines:
            raise ValueError(f"#{word} follows the #else of line {branch}")
        if word not in ("else", "endif") and not argument:
            raise ValueError(f"#{word} has no condition")
        if is_opening and len(self.branches) == DEEPEST_CONDITION + 1:
            raise ValueError(f"conditions nest more than {DEEPEST_CONDITION} deep")


def read(data: bytes, path: str, *, repeats_allowed: bool = False) -> TemplatesFile:
    """`path` names the file in messages. Raises Malformed."""
    text = text_of(data, path)
    reader = _Reader(repeats_allowed)
    for number, parts in logical_lines(text):
        try:
            reader.read(number, parts)
        except ValueError as error:
            reader.faults.append((number, str(error)))
    reader.end_entry()
    if reader.faults:
        raise Malformed([f"{path}:{number}: {cause}" for number, cause in sorted(reader.faults)])
    newline = NEWLINE.search(text)
    return TemplatesFile(path, reader.preamble, reader.entries, newline[0] if newline else "\n")


def read_all(contents: Iterable[tuple[str, bytes]], *, repeats_allowed: bool = False) -> list[TemplatesFile]:
    """Read each (path, data), where `-` is standard input. Raises Malformed with the faults of all."""
    files, faults = [], []
    for path, data in contents:
        try:
            files.append(read(data, "<stdin>" if path == "-" else path, repeats_allowed=repeats_allowed))
        except Malformed as error:
            faults += error.faults
    if faults:
        raise Malformed(faults)
    return files


def read_paths(paths: Iterable[str], *, repeats_allowed: bool = False) -> list[TemplatesFile]:
    return read_all(((path, load(path)) for path in paths), repeats_allowed=repeats_allowed)
