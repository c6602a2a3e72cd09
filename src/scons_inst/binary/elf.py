"""ELF symbol tables. pyelftools reads the file header; the tables are unpacked in bulk, which is 30 times faster."""

import functools
import struct
from typing import Any, NamedTuple

from scons_inst.binary.module import DATA, FUNCTION, GLOBAL, WEAK, Kind, Module, Symbol

MAGIC = b"\x7fELF"
_SHT_SYMTAB, _SHT_DYNSYM, _SHT_INIT_ARRAY, _SHT_SYMTAB_SHNDX = 2, 11, 14, 18
_SHN_LORESERVE, _SHN_XINDEX = 0xFF00, 0xFFFF
_SHF_WRITE = 1
_STT_SECTION, _STT_FILE = 3, 4
_STV_INTERNAL, _STV_HIDDEN = 1, 2


class _Section(NamedTuple):
    name: int
    type: int
    flags: int
    address: int
    offset: int
    size: int
    link: int


@functools.cache
def _header_parser(is_64: bool, little_endian: bool) -> Any:
    from elftools.elf.structs import ELFStructs

    structs = ELFStructs(little_endian=little_endian, elfclass=64 if is_64 else 32)
    structs.create_basic_structs()
    return structs.Elf_Ehdr


def _string(table: bytes, start: int) -> str:
    return table[start : table.index(0, start)].decode("utf-8", "surrogateescape")


class _File:
    """Raises ValueError, IndexError or struct.error where the data is cut short or damaged."""

    def __init__(self, data: bytes) -> None:
        if len(data) < 64:
            raise ValueError("no room for a header")
        self.data = data
        self.is_64 = data[4] == 2
        self.order = "<" if data[5] == 1 else ">"
        self.header = _header_parser(self.is_64, data[5] == 1).parse(data[:64])
        self.sections = self._sections() if self.header.e_shoff else []
        names = self.header.e_shstrndx
        if self.sections:
            self.names = self.contents(self.sections[self.sections[0].link if names == _SHN_XINDEX else names])

    def _slice(self, offset: int, size: int) -> bytes:
        if offset + size > len(self.data):
            raise ValueError("a table lies past the end")
        return self.data[offset : offset + size]

    def _sections(self) -> list[_Section]:
        layout = struct.Struct(self.order + ("IIQQQQI20x" if self.is_64 else "IIIIIII12x"))
        start = self.header.e_shoff
        count = self.header.e_shnum or _Section(*layout.unpack(self._slice(start, layout.size))).size
        return list(map(_Section._make, layout.iter_unpack(self._slice(start, count * layout.size))))

    def contents(self, section: _Section) -> bytes:
        return self._slice(section.offset, section.size)

    def named(self, prefix: bytes) -> list[_Section]:
        if not self.sections or prefix not in self.names:
            return []
        return [section for section in self.sections if self.names.startswith(prefix, section.name)]

    def of_type(self, section_type: int) -> _Section | None:
        return next((section for section in self.sections if section.type == section_type), None)

    def symbols(self, table: _Section) -> list[Symbol]:
        strings = self.contents(self.sections[table.link])
        if self.is_64:
            rows = list(struct.iter_unpack(self.order + "IBBHQQ", self.contents(table)))
        else:
            narrow = struct.iter_unpack(self.order + "IIIBBH", self.contents(table))
            rows = [(name, info, other, index, value, size) for name, value, size, info, other, index in narrow]
        wide = self.of_type(_SHT_SYMTAB_SHNDX)
        wide_indexes = self.contents(wide) if wide else b""
        writable = [
            bool(section.flags & _SHF_WRITE) and not self.names.startswith(b".data.rel.ro", section.name)
            for section in self.sections
        ]
        symbols = []
        for number, (name, info, other, index, value, size) in enumerate(rows):
            if not name or info & 15 in (_STT_SECTION, _STT_FILE):
                continue
            in_section = index < _SHN_LORESERVE or index == _SHN_XINDEX
            if index == _SHN_XINDEX:
                (index,) = struct.unpack_from(self.order + "I", wide_indexes, 4 * number)
            symbols.append(
                Symbol(
                    _string(strings, name).partition("@")[0],
                    info >> 4,
                    info & 15,
                    other & 3 in (_STV_INTERNAL, _STV_HIDDEN),
                    index,
                    value,
                    size,
                    in_section and writable[index],
                )
            )
        return symbols

    def gcc_lto_symbols(self) -> list[Symbol]:
        """The table that GCC keeps for the linker plugin: two strings, then kind, visibility, size and slot."""
        symbols = []
        for section in self.named(b".gnu.lto_.symtab"):
            table, at = self.contents(section), 0
            while at < len(table):
                name = _string(table, at)
                at = table.index(0, table.index(0, at) + 1) + 1
                kind, visibility, size = struct.unpack_from(self.order + "BBQ", table, at)
                at += 14
                binding = WEAK if kind in (1, 3) else GLOBAL
                section_index = 0 if kind in (2, 3) else 1
                what = DATA if size else FUNCTION
                symbols.append(Symbol(name, binding, what, visibility >= 2, section_index, len(symbols), 0, False))
        return symbols


def read(data: bytes, path: str, member: str | None, *, everything: bool) -> Module:
    elf = _File(data)
    if elf.header.e_type == "ET_REL":
        kind = Kind.OBJECT
    else:
        # Some shared libraries can be run, and so name an interpreter too.
        is_program = elf.header.e_type == "ET_EXEC" or (elf.named(b".interp") and ".so" not in path)
        kind = Kind.PROGRAM if is_program else Kind.SHARED
    full, dynamic = elf.of_type(_SHT_SYMTAB), elf.of_type(_SHT_DYNSYM)
    table = dynamic if kind is Kind.SHARED and not everything else full or dynamic
    symbols = elf.symbols(table) if table else []
    if len(symbols) < 9 and any(symbol.name == "__gnu_lto_slim" for symbol in symbols):
        return Module(path, member, kind, elf.gcc_lto_symbols(), is_lto=True)
    return Module(path, member, kind, symbols, bool(elf.of_type(_SHT_INIT_ARRAY) or elf.named(b".ctors")))
