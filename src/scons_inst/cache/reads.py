"""Everything that the engine learns from the disk, noted so that a later run can tell whether it still holds.

A note is a question and its answer:

    file:Stack.tpp         the file's digest
    exists:impl/Stack.h    yes, or empty
    skeleton:main.cpp      the file's digest / the digest of the part that matters

An edit that changes only the first half of the last kind leaves the instances alone. A read that bypasses this module
is a stale build waiting to happen.
"""

import logging
import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import filterfalse
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from scons_inst.cache.digests import FileDigests, digest_of, is_own_file
from scons_inst.cache.disk import Disk
from scons_inst.cxx import filenames
from scons_inst.cxx.words import may_hold_templates
from scons_inst.errors import BadInput
from scons_inst.render import decode, encode

# A build in which nothing has changed is spared these imports.
if TYPE_CHECKING:
    from scons_inst.binary.module import Module
    from scons_inst.cxx.outline import Outline
    from scons_inst.cxx.source_text import SourceText
    from scons_inst.toolchain.identity import Toolchain

BODIES, NEEDS = "bodies:", "needs:"
"""The notes whose change may leave the instances alone. `engine.edited` looks into that."""
LARGEST_SOURCE = 32 << 20
"""Bytes. A larger file is data, and is not searched."""
# A macro may give the name to #include or __has_include, or stand for the latter.
_INCLUDE = re.compile(
    r'(?:#[ \t]*include|__has_include[ \t]*\(|#[ \t]*(?:define|if|elif)\b[^\n<"]*+(?=.[\w./-]+\.[hit]\w*[>"]))'
    r'[ \t]*([<"])([^>"\r\n]+)'
)
_CONDITION = re.compile(rb"#[ \t]*(?:el)?if.*")
_STRING_OR_COMMENT = re.compile(rb"""("(?:[^"\\\n]|\\.)*+")|//[^\n]*+|/\*[^*]*+\*++(?:[^/][^*]*+\*++)*+/""")
_log = logging.getLogger(__name__)


class RunCache:
    """What has been read in this run. All targets share it, since a finished file does not change again."""

    def __init__(self) -> None:
        self.digests = FileDigests()
        self.outlines: dict[str, Outline] = {}
        self.included_names: dict[str, list[tuple[str, bool]]] = {}
        self.has_a_section: dict[str, bool] = {}
        self.source_texts: dict[str, SourceText] = {}
        self.modules: dict[tuple[str, str], list[Module]] = {}
        self.by_stem: dict[str, dict[str, list[str]]] = {}
        self.by_folder: dict[str, dict[str, list[str]]] = {}
        self.confirmed: set[tuple[str, str]] = set()
        """Notes that have been found to hold."""
        self.compiled: dict[str, str] = {}
        """Where the outcome of a compile lies, under the name that its text and command give it."""
        self.toolchains: dict[object, Toolchain] = {}

    def forget_contents(self) -> None:
        self.outlines.clear()
        self.modules.clear()


class Reads:
    """The tracked reads of one target."""

    def __init__(self, disk: Disk, run: RunCache) -> None:
        self.disk = disk
        self.run = run
        self.notes: dict[str, str] = {}

    def exists(self, path: str) -> bool:
        found = self.disk.real(path) is not None
        # Every include misses in most of the compiler's own folders, and SCons does not watch those either.
        if found or not path.startswith("/usr/"):
            self.notes[f"exists:{path}"] = "yes" if found else ""
        return found

    def peek(self, path: str) -> str:
        """The file's digest, empty if it is absent, without a note."""
        real = self.disk.real(path)
        try:
            return self.run.digests.of(real) if real else ""
        except OSError:
            return ""

    def digest(self, path: str) -> str:
        self.notes[f"file:{path}"] = self.peek(path)
        return self.notes[f"file:{path}"]

    def has_digest_of(self, path: str) -> bool:
        return f"file:{path}" in self.notes

    def digests(self, paths: Iterable[str]) -> dict[str, str]:
        return {path: self.digest(path) for path in paths}

    def read(self, path: str) -> bytes:
        return self._bytes(path) if self.digest(path) else b""

    def _bytes(self, path: str, most: int | None = LARGEST_SOURCE) -> bytes:
        real = self.disk.real(path)
        try:
            return Path(real).read_bytes() if real and (not most or os.path.getsize(real) <= most) else b""
        except OSError:
            return b""

    def _note_part(self, key: str, path: str, part: object) -> None:
        self.notes[key] = f"{self.peek(path)}/{digest_of(part)}"

    def _outline(self, path: str) -> "Outline":
        from scons_inst.cxx.outline import Outline

        key = self.peek(path)
        if key not in self.run.outlines:
            self.run.outlines[key] = Outline(decode(self._bytes(path)))
        return self.run.outlines[key]

    def outline(self, path: str) -> "Outline":
        self.digest(path)
        return self._outline(path)

    def included_names(self, path: str) -> list[tuple[str, bool]]:
        """All that looks like an include, each with whether it is in quotes. Those in comments do no harm."""
        key = self.peek(path)
        if key not in self.run.included_names:
            found = _INCLUDE.findall(decode(self._bytes(path)))
            self.run.included_names[key] = [(name, opener == '"') for opener, name in found]
        self._note_part(f"includes:{path}", path, self.run.included_names[key])
        return self.run.included_names[key]

    def source_text(self, path: str) -> "SourceText":
        """For a caller that uses only its skeleton. One that uses more must ask for `digest` or `mentions` too."""
        from scons_inst.cxx.source_text import SourceText

        key = self.peek(path)
        if key not in self.run.source_texts:
            self.run.source_texts[key] = SourceText(decode(self._bytes(path, most=None)))
        text = self.run.source_texts[key]
        self._note_part(f"skeleton:{path}", path, text.without_bodies)
        return text

    def note_bodies(self, path: str) -> None:
        """An edit of its functions' bodies may leave the instances alone, but someone must look at it."""
        self.notes[BODIES + path] = self.peek(path)

    def mentions(self, path: str, words: Collection[str]) -> tuple[frozenset[str], frozenset[str]]:
        """Those of the words that the file holds, and those of them that might name a function of one's own there."""
        if not words:
            return frozenset(), frozenset()
        outline = self._outline(path)
        found, free = outline.words.intersection(words), outline.free_words.intersection(words)
        self._note_part(f"mentions:{' '.join(sorted(words))}/{path}", path, (sorted(found), sorted(free)))
        return found, free

    def defined_templates(self, path: str) -> list[str]:
        names = []
        if may_hold_templates(self._bytes(path)):
            names = sorted({found.name for found in self._outline(path).template_definitions})
        self._note_part(f"templates:{path}", path, names)
        return names

    def may_have_a_section(self, header: str) -> bool:
        """Of templates' definitions, as under `#ifdef BOX_IMPLEMENTATION`."""
        key = self.peek(header)
        if key not in self.run.has_a_section:
            text = self._bytes(header)
            tested = decode(b" ".join(_CONDITION.findall(text))) if may_hold_templates(text) else ""
            self.run.has_a_section[key] = any(map(filenames.SECTION_MACRO.search, re.findall(r"\w+", tested)))
        self._note_part(f"section:{header}", header, self.run.has_a_section[key])
        return self.run.has_a_section[key]

    def modules(self, path: str, *, noted: bool = True) -> "list[Module]":
        from scons_inst.binary.reader import read_modules

        key = (path, self.peek(path))
        if key not in self.run.modules:
            real = self.disk.real(path)
            try:
                self.run.modules[key] = (read_modules(real, briefly=True) if real else None) or []
            except OSError as error:
                raise BadInput(f"cannot read {error.filename}: {error.strerror}") from error
        modules = self.run.modules[key]
        if noted and os.path.isabs(path):
            self.digest(path)
        elif noted:
            self._note_symbols(f"symbols:{path}", path, modules)
        return modules

    def _note_symbols(self, key: str, path: str, modules: "list[Module]") -> None:
        if key not in self.notes:
            tables = [
                (m.member, m.has_initializer, sorted(m.strong), sorted(m.defined), sorted(m.undefined)) for m in modules
            ]
            self._note_part(key, path, tables)

    def linked_object(self, path: str) -> "list[Module]":
        """For a caller that uses only what `engine.needs` takes from its symbols."""
        modules = self.modules(path, noted=False)
        self._note_symbols(NEEDS + path, path, modules)
        return modules

    def _local_symbols(self, path: str) -> frozenset[str]:
        from scons_inst.binary.module import LOCAL
        from scons_inst.binary.reader import read_modules

        real = self.disk.real(path)
        modules = (read_modules(real) if real else None) or []
        return frozenset(each.name for module in modules for each in module.symbols if each.binding == LOCAL)

    def local_symbols(self, path: str) -> frozenset[str]:
        """The file-local functions and variables of an object."""
        names = self._local_symbols(path)
        self._note_part(f"locals:{path}", path, sorted(name for name in names if not name.startswith(".L")))
        return names

    def has_local_vtables(self, path: str) -> bool:
        found = any(name.startswith("_ZTV") for name in self._local_symbols(path))
        self._note_part(f"vtables:{path}", path, found)
        return found

    def defined_among(self, path: str, symbols: Collection[str]) -> frozenset[str]:
        """Those that an object defines, as local ones too."""
        if not symbols:
            return frozenset()
        defined = self._local_symbols(path).union(*(module.defined for module in self.modules(path, noted=False)))
        found = defined.intersection(symbols)
        names = " ".join(quote(symbol, safe="", errors="surrogateescape") for symbol in sorted(set(symbols)))
        self._note_part(f"defines:{names}/{path}", path, sorted(found))
        return found

    def _files_by_stem(self, folder: str) -> dict[str, list[str]]:
        if folder not in self.run.by_stem:
            stems = defaultdict(list)
            for path in self.disk.files_under(folder):
                stems[filenames.stem(path)].append(path)
            self.run.by_stem[folder] = dict(stems)
        return self.run.by_stem[folder]

    def named(self, folder: str, stem: str) -> list[str]:
        """The files under a folder whose names have this stem."""
        found = self._files_by_stem(folder).get(stem, [])
        self.notes[f"named:{stem}/{folder}"] = digest_of(found)
        return found

    def possible_definitions(self, folder: str) -> list[str]:
        """The files under a folder whose names suggest that they hold a header's definitions."""
        found = []
        for paths in self._files_by_stem(folder).values():
            by_suffix = defaultdict(list)
            for path in filter(filenames.is_header, paths):
                by_suffix[os.path.splitext(path)[1]].append(path)
            # Two of each suffix leave every file one other than itself, however many folders have a config.h.
            headers_of_the_stem = [path for headers in by_suffix.values() for path in headers[:2]]
            found += [path for path in paths if filenames.may_hold_definitions(path, headers_of_the_stem)]
        self.notes[f"definitions:{folder}"] = digest_of(found)
        return found

    def without_a_header(self, folder: str) -> list[str]:
        """The files under a folder that have a suffix for definitions, and no header there with their stem."""
        groups = [paths for paths in self._files_by_stem(folder).values() if not any(map(filenames.is_header, paths))]
        found = [path for paths in groups for path in paths if filenames.is_for_definitions(path)]
        self.notes[f"headerless:{folder}"] = digest_of(found)
        return found

    def beside(self, folder: str, stem: str) -> list[str]:
        """The files in a folder whose names are the stem, a separator, and anything."""
        if folder not in self.run.by_folder:
            initials = defaultdict(list)
            for path in self.disk.files_under(folder):
                head, _, name = path.rpartition("/")
                if (head or ".") == folder:
                    initials[name[:1].lower()].append(path)
            self.run.by_folder[folder] = dict(initials)
        starts = tuple(os.path.join(folder, stem + mark).removeprefix("./").lower() for mark in "-_.")
        found = [path for path in self.run.by_folder[folder].get(stem[:1], []) if path.lower().startswith(starts)]
        self.notes[f"beside:{stem}/{folder}"] = digest_of(found)
        return found

    def _holding(self, paths: Iterable[str], words: Collection[str]) -> list[str]:
        found, wanted = [], list(map(encode, words))
        for path in paths:
            text = self._bytes(path)
            if text and all(word in text for word in wanted):
                code = _STRING_OR_COMMENT.sub(rb"\1", text)
                if all(word in code for word in wanted):
                    found.append(path)
        return found

    def can_be_searched(self, path: str) -> bool:
        """Not if reading it would run a program that is built here, or the generator of another target's source."""
        disk = self.disk
        return not disk.is_generated(path) or not (path in disk.compiled_sources() or disk.needs_a_program(path))

    def containing(self, folder: str, *words: str) -> list[str]:
        """The files under a folder whose text holds all the words outside comments."""
        found = self._holding(filter(self.can_be_searched, self.disk.files_under(folder)), words)
        self.notes[f"containing:{' '.join(words)}/{folder}"] = digest_of(found)
        return found

    def written_containing(self, folder: str, *words: str) -> list[str]:
        """The same, of the files that no generator has to make."""
        found = self._holding(filterfalse(self.disk.is_generated, self.disk.files_under(folder)), words)
        self.notes[f"written:{' '.join(words)}/{folder}"] = digest_of(found)
        return found

    def installed_from(self, path: str) -> str:
        found = self.disk.installed_from(path)
        if self.disk.is_generated(path):
            self.notes[f"installed:{path}"] = digest_of(found)
        return found

    def roots(self, folders: Iterable[str], known: Collection[str] = (".",)) -> list[str]:
        """The known folders, and those of the others that a search of them leaves out, such as ../ext and .deps."""
        roots = list(known)
        variants = [variant for variant, _ in self.disk.variants() if not os.path.isabs(variant)]
        for folder in dict.fromkeys(folders):
            # What a variant holds is found as a generated file, or by its original.
            is_built = any(filenames.is_under(f"{folder}/", each) for each in variants) or is_own_file(f"{folder}/")
            if not is_built and not any(filenames.is_walked(folder, root) for root in known):
                roots.append(folder)
        return roots

    def compiled_sources(self) -> Collection[str]:
        """Those of all targets."""
        found = self.disk.compiled_sources()
        self.notes["sources:"] = digest_of(sorted(found))
        return found

    def is_compiled(self, path: str) -> bool:
        """Whether it is a source of any target."""
        found = path in self.disk.compiled_sources()
        self.notes[f"compiled:{path}"] = "yes" if found else ""
        return found

    def _ask_again(self, question: str, subject: str) -> None:
        word, _, rest = subject.partition("/")
        match question:
            case "exists":
                self.exists(subject)
            case "compiled":
                self.is_compiled(subject)
            case "installed":
                self.installed_from(subject)
            case "sources":
                self.compiled_sources()
            case "written":
                self.written_containing(rest, *word.split())
            case "file":
                self.digest(subject)
            case "bodies":
                self.note_bodies(subject)
            case "includes":
                self.included_names(subject)
            case "skeleton":
                self.source_text(subject)
            case "templates":
                self.defined_templates(subject)
            case "symbols":
                self.modules(subject)
            case "needs":
                self.linked_object(subject)
            case "defines":
                self.defined_among(rest, [unquote(symbol, errors="surrogateescape") for symbol in word.split()])
            case "section":
                self.may_have_a_section(subject)
            case "vtables":
                self.has_local_vtables(subject)
            case "locals":
                self.local_symbols(subject)
            case "definitions":
                self.possible_definitions(subject)
            case "headerless":
                self.without_a_header(subject)
            case "mentions":
                self.mentions(rest, word.split())
            case "named":
                self.named(rest, word)
            case "beside":
                self.beside(rest, word)
            case "containing":
                self.containing(rest, *word.split())

    def confirm(self, notes: Mapping[str, str]) -> bool:
        """Whether earlier notes still hold. They are checked in their order, so nothing outdated gets generated."""
        self.notes.update(notes)
        for key, answer in [note for note in notes.items() if note not in self.run.confirmed]:
            question, _, subject = key.partition(":")
            path = subject.partition("/")[2] if question in ("mentions", "defines") else subject
            of_file, has_part, _ = answer.partition("/")
            if not (has_part and self.peek(path) == of_file):
                del self.notes[key]
                self._ask_again(question, subject)
                if self.notes.get(key, "?").rpartition("/")[2] != answer.rpartition("/")[2]:
                    _log.info("looking again, because of a change in %s (%s)", path, question)
                    return False
            if not is_own_file(subject):
                self.run.confirmed.add((key, self.notes[key]))
        return True
