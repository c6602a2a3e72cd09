"""An object's sections, and what each of them refers to."""

import re
import struct
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from scons_inst.binary.elf import ElfFile
from scons_inst.binary.module import DATA, FUNCTION, LOCAL, THREAD_DATA, WEAK
from scons_inst.binary.reader import read_modules
from scons_inst.errors import BadInput

SHT_SYMTAB, SHT_RELA, SHT_REL = 2, 4, 9
_SHT_NOBITS, _SHT_INIT_ARRAY, _SHT_FINI_ARRAY, _SHT_SYMTAB_SHNDX = 8, 14, 15, 18
_STT_NOTYPE = 0
_SHF_WRITE, _SHF_ALLOC, _SHF_EXECINSTR = 1, 2, 4
_SHN_LORESERVE, _SHN_XINDEX = 0xFF00, 0xFFFF
_RUNS_BY_ITSELF = (b".ctors", b".dtors")
# The loader writes to these, the program never. In .data itself Clang keeps nameless stubs for `catch`.
_CONSTANT = (b".data\0", b".data.rel.ro", b".data.rel.local.DW.ref", b".data.DW.ref", b".gcc_except_table")
_TABLE_OF = ".gcc_except_table."
_X86_BRANCH = re.compile(rb"([\xe8\xe9]|\x0f[\x80-\x8f])\Z")
_X86_RELATIVE = (2, 4)
_CALL_RELOCATIONS = {"EM_AARCH64": (282, 283), "EM_ARM": (10, 28, 29, 30), "EM_RISCV": (18, 19), "EM_PPC64": (10,)}
_CLONE = re.compile(r"\.(constprop|isra|part|specialized)\b.*")


@dataclass(eq=False)
class Piece:
    """A section, or a COMDAT group of them: what a linker keeps or drops as a whole."""

    names: list[str] = field(default_factory=list)
    """The global symbols in it."""
    size: int = 0
    """Of its code."""
    is_shared: bool = False
    """A COMDAT group, of which a link keeps one copy."""
    is_function: bool = False
    is_variable: bool = False
    """The program can write to it."""
    runs_by_itself: bool = False
    uses: set["Piece"] = field(default_factory=set)
    needs: set[str] = field(default_factory=set)
    """The symbols that it refers to and the object lacks."""
    references: Counter[str] = field(default_factory=Counter)
    """How often it names each global symbol."""
    local_uses: set["Piece"] = field(default_factory=set)
    """Those of `uses` that it refers to directly, so that no other object's symbol can take their place."""
    sections: list[int] = field(default_factory=list)
    local_variables: list[str] = field(default_factory=list)
    """The file-local data in it, constant or not."""
    local_functions: list[str] = field(default_factory=list)


class Graph:
    def __init__(self, data: bytes) -> None:
        self.elf = elf = ElfFile(data)
        self.defined: dict[str, Piece] = {}
        self.cloned: set[str] = set()
        """Functions of which the optimiser made a copy for one caller."""
        self._of_section: dict[int, Piece] = {}
        self._places: dict[str, tuple[int, int]] = {}
        table = elf.of_type(SHT_SYMTAB)
        self._read_sections(elf.groups(table) if table else {})
        self.relocations: dict[int, int] = {}
        """For a section's number, that of the section which holds its relocations."""
        self._targets = self._read_symbols() if table else []
        self._read_relocations(self._targets)
        self.pieces = list(dict.fromkeys(self._of_section.values()))
        self.owned_tables = self._link_exception_tables()

    def _link_exception_tables(self) -> set[Piece]:
        """No code refers to them, but one that serves a single function has its name."""
        plain = [piece for piece in self.pieces if not piece.is_shared]
        functions = {name: piece for piece in plain for name in [*piece.names, *piece.local_functions]}
        owned = set()
        for table in plain:
            section = self.section_names(table)[0]
            if section.startswith(_TABLE_OF) and (function := functions.get(section.removeprefix(_TABLE_OF))):
                function.uses.add(table)
                function.local_uses.add(table)
                owned.add(table)
        return owned

    def _read_sections(self, groups: dict[int, str]) -> None:
        elf = self.elf
        of_group: dict[str, Piece] = defaultdict(lambda: Piece(is_shared=True))
        for number, section in enumerate(elf.sections):
            if not section.flags & _SHF_ALLOC or elf.names.startswith(b".eh_frame", section.name):
                continue
            piece = self._of_section[number] = of_group[groups[number]] if number in groups else Piece()
            piece.sections.append(number)
            piece.size += section.size if section.flags & _SHF_EXECINSTR else 0
            piece.runs_by_itself |= runs_by_itself(elf, number)
            if section.flags & _SHF_WRITE:
                piece.is_variable |= section.size > 0 and not elf.names.startswith(_CONSTANT, section.name)

    def _read_symbols(self) -> list[tuple[Piece | None, str]]:
        """For each entry of the symbol table: its piece if it is defined, and its name if it is global."""
        elf = self.elf
        table, wide = elf.of_type(SHT_SYMTAB), elf.of_type(_SHT_SYMTAB_SHNDX)
        assert table
        strings, wide_indexes = elf.contents(elf.sections[table.link]), elf.contents(wide) if wide else b""
        layout = elf.order + ("IBBH16x" if elf.is_64 else "I8xBBH")
        targets: list[tuple[Piece | None, str]] = []
        for number, (start, info, other, index) in enumerate(struct.iter_unpack(layout, elf.contents(table))):
            if index == _SHN_XINDEX:
                (index,) = struct.unpack_from(elf.order + "I", wide_indexes, 4 * number)
            elif index >= _SHN_LORESERVE:
                index = -1
            name = strings[start : strings.index(0, start)].decode("utf-8", "surrogateescape")
            piece = self._of_section.get(index)
            targets.append((piece, name if info >> 4 != LOCAL else ""))
            # A label in an `asm` statement has no type.
            is_label = info & 15 == _STT_NOTYPE and name[:1] not in ("", ".", "$") and bool(piece and not piece.size)
            if piece and (info & 15 == DATA or is_label) and elf.names.startswith(b".data\0", elf.sections[index].name):
                piece.is_variable = True
            if piece and info >> 4 == LOCAL and info & 15 == FUNCTION:
                piece.local_functions.append(name)
            elif piece and info >> 4 == LOCAL and (is_label or info & 15 in (DATA, THREAD_DATA)) and name[:2] != ".L":
                piece.local_variables.append(name)
            if piece and info >> 4 != LOCAL:
                self.defined[name] = piece
                piece.names.append(name)
                piece.is_function |= info & 15 == FUNCTION and info >> 4 == WEAK
                self._places[name] = (index, other & 3)
            elif "." in name and _CLONE.search(name):
                self.cloned.add(_CLONE.sub("", name))
        for piece in self.defined.values():
            piece.names.sort()
        return targets

    def _read_relocations(self, targets: list[tuple[Piece | None, str]]) -> None:
        elf = self.elf
        shift = self._shift
        for index, section in enumerate(elf.sections):
            piece = self._of_section.get(section.info) if section.type in (SHT_REL, SHT_RELA) else None
            if not piece:
                continue
            self.relocations[section.info] = index
            numbers = Counter(row[1] >> shift for row in self._rows(index))
            for number, count in numbers.items():
                target, name = targets[number]
                if name:
                    piece.references[name] += count
                if name and not target:
                    piece.needs.add(name)
                elif target and target is not piece:
                    piece.uses.add(target)
                    if not name:
                        piece.local_uses.add(target)

    @property
    def _shift(self) -> int:
        """A relocation's second word holds its symbol above this bit, and its type below."""
        return 32 if self.elf.is_64 else 8

    def _rows(self, index: int) -> Iterator[tuple[int, ...]]:
        section = self.elf.sections[index]
        word = "Q" if self.elf.is_64 else "I"
        layout = self.elf.order + word * (3 if section.type == SHT_RELA else 2)
        return struct.iter_unpack(layout, self.elf.contents(section))

    def takes_address(self, user: Piece, function: Piece) -> bool:
        """Whether it does more with the function than call it. On an unknown machine, it always may."""
        machine = str(self.elf.header.e_machine)
        for number in filter(self.relocations.__contains__, user.sections):
            section = self.elf.sections[number]
            for offset, info, *_ in self._rows(self.relocations[number]):
                if self._targets[info >> self._shift][0] is not function:
                    continue
                if not section.flags & _SHF_EXECINSTR:
                    return True
                if machine in ("EM_X86_64", "EM_386"):
                    before = self.elf.data[section.offset + offset - 2 : section.offset + offset]
                    is_call = info % (1 << self._shift) in _X86_RELATIVE and bool(_X86_BRANCH.search(before))
                else:
                    is_call = info % (1 << self._shift) in _CALL_RELOCATIONS.get(machine, ())
                if not is_call:
                    return True
        return False

    def size_of(self, piece: Piece) -> int:
        """Of its code and data."""
        return sum(self.elf.sections[number].size for number in piece.sections)

    def is_zero(self, piece: Piece) -> bool:
        sections = [self.elf.sections[number] for number in piece.sections]
        return all(each.type == _SHT_NOBITS or not any(self.elf.contents(each)) for each in sections)

    def section_names(self, piece: Piece) -> list[str]:
        return [self.elf.name_of(self.elf.sections[number]) for number in piece.sections]

    def visibility(self, name: str) -> int:
        return self._places[name][1]

    @cached_property
    def guards(self) -> set[str]:
        """One for each variable of a template that code initialises, before main or on a thread's first use."""
        return {name for name in self.defined if re.match(r"_ZGV(?!Z).*I.*E", name)}


def graph_of(path: str) -> Graph:
    """Raises BadInput for a file that is damaged, or not ELF."""
    try:
        return Graph(Path(path).read_bytes())
    except (ValueError, LookupError, struct.error) as error:
        read_modules(path)
        raise BadInput(f"{path} is not an ELF object, so its code cannot be examined") from error


def runs_by_itself(elf: ElfFile, number: int) -> bool:
    section = elf.sections[number]
    return section.type in (_SHT_INIT_ARRAY, _SHT_FINI_ARRAY) or elf.names.startswith(_RUNS_BY_ITSELF, section.name)
