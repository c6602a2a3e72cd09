"""ELF symbol tables. pyelftools reads the file header; the tables are unpacked in bulk, which is 30 times faster."""

import functools
import io
import struct
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

from scons_inst.binary.module import DATA, FUNCTION, GLOBAL, WEAK, Dynamic, Kind, Module, Names, Symbol, names_of

MAGIC = b"\x7fELF"
_SHT_SYMTAB, _SHT_DYNSYM, _SHT_INIT_ARRAY, _SHT_GROUP, _SHT_SYMTAB_SHNDX = 2, 11, 14, 17, 18
_SHN_LORESERVE, _SHN_XINDEX = 0xFF00, 0xFFFF
_SHT_RELA, _SHT_FINI_ARRAY = 4, 15
_SHF_WRITE, _SHF_EXECINSTR = 1, 4
_STT_SECTION, _STT_FILE = 3, 4
_STV_INTERNAL, _STV_HIDDEN = 1, 2
_GRP_COMDAT = 1
_PT_LOAD, _PT_DYNAMIC = 1, 2
_DT_NEEDED, _DT_STRTAB, _DT_SYMTAB, _DT_STRSZ, _DT_SONAME = 1, 5, 6, 10, 14
_DT_RPATH, _DT_DEBUG, _DT_RUNPATH, _DT_FLAGS_1 = 15, 21, 29, 0x6FFFFFFB
_DF_1_PIE = 0x08000000
_DT_VERSYM, _VERSYM_HIDDEN = 0x6FFFFFF0, 0x8000
_LTO_VARIABLE = 2
_IOSTREAM = frozenset({"_ZNSt8ios_base4InitC1Ev", "_ZNSt8ios_base4InitD1Ev"})
_AT_EXIT = frozenset({"__cxa_atexit", "__aeabi_atexit", "__dso_handle", "_GLOBAL_OFFSET_TABLE_"})


class _Section(NamedTuple):
    name: int
    type: int
    flags: int
    address: int
    offset: int
    size: int
    link: int
    info: int


class _Segment(NamedTuple):
    type: int
    offset: int
    address: int
    size: int


@functools.cache
def _header_parser(is_64: bool, little_endian: bool) -> Any:
    from elftools.elf.structs import ELFStructs

    structs = ELFStructs(little_endian=little_endian, elfclass=64 if is_64 else 32)
    structs.create_basic_structs()
    return structs.Elf_Ehdr


def _string(table: bytes, start: int) -> str:
    return table[start : table.index(0, start)].decode("utf-8", "surrogateescape")


class ElfFile:
    """Raises ValueError, LookupError or struct.error where the data is cut short or damaged."""

    def __init__(self, data: bytes) -> None:
        if len(data) < 64 or data[4] not in (1, 2) or data[5] not in (1, 2):
            raise ValueError("no valid header")
        self.data = data
        self.is_64 = data[4] == 2
        self.order = "<" if data[5] == 1 else ">"
        self.header = _header_parser(self.is_64, data[5] == 1).parse(data[:64])
        self.sections = self._sections() if self.header.e_shoff else []
        names = self.header.e_shstrndx
        self.names = b""
        if self.sections:
            self.names = self.contents(self.sections[self.sections[0].link if names == _SHN_XINDEX else names])

    def _slice(self, offset: int, size: int) -> bytes:
        if offset + size > len(self.data):
            raise ValueError("a table lies past the end")
        return self.data[offset : offset + size]

    def _sections(self) -> list[_Section]:
        layout = struct.Struct(self.order + ("IIQQQQII16x" if self.is_64 else "IIIIIIII8x"))
        start = self.header.e_shoff
        count = self.header.e_shnum or _Section(*layout.unpack(self._slice(start, layout.size))).size
        return list(map(_Section._make, layout.iter_unpack(self._slice(start, count * layout.size))))

    def contents(self, section: _Section) -> bytes:
        return self._slice(section.offset, section.size)

    def name_of(self, section: _Section) -> str:
        return _string(self.names, section.name)

    def named(self, prefix: bytes) -> list[_Section]:
        if prefix not in self.names:
            return []
        return [section for section in self.sections if self.names.startswith(prefix, section.name)]

    def of_type(self, section_type: int) -> _Section | None:
        return next((section for section in self.sections if section.type == section_type), None)

    @property
    def machine(self) -> str:
        order = ", big-endian" * (self.order == ">")
        return f"{str(self.header.e_machine).removeprefix('EM_')} ({64 if self.is_64 else 32}-bit{order})"

    @property
    def _symbol_size(self) -> int:
        return 24 if self.is_64 else 16

    @functools.cached_property
    def _segments(self) -> list[_Segment]:
        layout = struct.Struct(self.order + ("I4xQQ8xQ16x" if self.is_64 else "III4xI12x"))
        table = self._slice(self.header.e_phoff, self.header.e_phnum * layout.size)
        return list(map(_Segment._make, layout.iter_unpack(table)))

    def _loaded(self, address: int, size: int) -> bytes:
        for segment in self._segments:
            if segment.type == _PT_LOAD and 0 <= address - segment.address < segment.size:
                return self._slice(segment.offset + address - segment.address, size)
        raise ValueError("an address lies in no segment")

    @functools.cached_property
    def tags(self) -> dict[int, list[int]]:
        """The values of each tag in the dynamic segment."""
        tags: dict[int, list[int]] = {}
        segment = next((segment for segment in self._segments if segment.type == _PT_DYNAMIC and segment.size), None)
        table = self._slice(segment.offset, segment.size) if segment else b""
        for tag, value in struct.iter_unpack(self.order + ("QQ" if self.is_64 else "II"), table):
            if not tag:
                break
            tags.setdefault(tag, []).append(value)
        return tags

    @functools.cached_property
    def _dynamic_strings(self) -> bytes:
        return self._loaded(self.tags[_DT_STRTAB][0], self.tags[_DT_STRSZ][0])

    def dynamic(self) -> Dynamic:
        def texts(tag: int) -> tuple[str, ...]:
            return tuple(_string(self._dynamic_strings, start) for start in self.tags.get(tag, ()))

        folders = [folder for path in texts(_DT_RUNPATH) or texts(_DT_RPATH) for folder in path.split(":") if folder]
        return Dynamic(next(iter(texts(_DT_SONAME)), None), texts(_DT_NEEDED), tuple(folders))

    @functools.cached_property
    def _dynamic_symbol_count(self) -> int:
        """Without section headers, only the hash table knows."""
        from elftools.common.exceptions import ELFError
        from elftools.construct.core import ConstructError
        from elftools.elf.elffile import ELFFile

        try:
            dynamic: Any = next(ELFFile(io.BytesIO(self.data)).iter_segments("PT_DYNAMIC"))
            return int(dynamic.num_symbols())
        except (ELFError, ConstructError, OverflowError) as error:
            raise ValueError("no valid hash table") from error

    def symbols_without_sections(self) -> list[Symbol]:
        """The dynamic symbols of a file that has lost its section headers."""
        for segment in self._segments:
            self._slice(segment.offset, segment.size)
        if _DT_SYMTAB not in self.tags:
            return []
        entries = self._loaded(self.tags[_DT_SYMTAB][0], self._dynamic_symbol_count * self._symbol_size)
        return self._unpack(entries, self._dynamic_strings)

    def only_in_old_versions(self) -> set[str]:
        """What a shared library defines as `name@V0` and in no default version, so that no new link can use it."""
        if _DT_VERSYM not in self.tags or _DT_SYMTAB not in self.tags:
            return set()
        table = self.of_type(_SHT_DYNSYM)
        if self.sections and not table:
            return set()
        count = table.size // self._symbol_size if table else self._dynamic_symbol_count
        versions = struct.unpack(f"{self.order}{count}H", self._loaded(self.tags[_DT_VERSYM][0], 2 * count))
        if max(versions, default=0) < _VERSYM_HIDDEN:
            return set()
        entries = self._loaded(self.tags[_DT_SYMTAB][0], count * self._symbol_size)
        rows = struct.iter_unpack(self.order + ("I2xH16x" if self.is_64 else "I10xH"), entries)
        old, current = set[str](), set[str]()
        for (name, section), version in zip(rows, versions, strict=True):
            if section:
                (old if version & _VERSYM_HIDDEN else current).add(_string(self._dynamic_strings, name))
        return old - current

    def group_sections(self) -> Iterator[tuple[_Section, int, list[int]]]:
        """Each with its flags and the numbers of its members."""
        for section in self.sections:
            if section.type == _SHT_GROUP:
                (flags,) = struct.unpack_from(self.order + "I", self.contents(section))
                yield section, flags, self.members_of(section)

    def members_of(self, group: _Section) -> list[int]:
        return list(struct.unpack(f"{self.order}{group.size // 4}I", self.contents(group))[1:])

    def groups(self, table: _Section) -> dict[int, str]:
        entries, strings = self.contents(table), self.contents(self.sections[table.link])
        groups = {}
        for section, flags, members in self.group_sections():
            (name,) = struct.unpack_from(self.order + "I", entries, section.info * self._symbol_size)
            if flags & _GRP_COMDAT and name:
                groups.update(dict.fromkeys(members, _string(strings, name)))
        return groups

    def symbols(self, table: _Section, *, only_data: bool = False) -> list[Symbol]:
        return self._unpack(self.contents(table), self.contents(self.sections[table.link]), only_data=only_data)

    def global_names(self, table: _Section) -> Names:
        strings = self.contents(self.sections[table.link])
        rows = struct.iter_unpack(self.order + ("IBxH16x" if self.is_64 else "I8xBxH"), self.contents(table))
        own = [row for row in rows if row[1] >> 4]
        joined = b"\0".join([strings[name : strings.index(0, name)].partition(b"@")[0] for name, _, _ in own])
        # Many objects name the same symbols.
        names = map(sys.intern, joined.decode("utf-8", "surrogateescape").split("\0"))
        return Names.of(zip(names, [row[1] >> 4 for row in own], [row[2] for row in own], strict=False))

    def _unpack(self, entries: bytes, strings: bytes, *, only_data: bool = False) -> list[Symbol]:
        if self.is_64:
            rows = list(struct.iter_unpack(self.order + "IBBHQQ", entries))
        else:
            narrow = struct.iter_unpack(self.order + "IIIBBH", entries)
            rows = [(name, info, other, index, value, size) for name, value, size, info, other, index in narrow]
        wide = self.of_type(_SHT_SYMTAB_SHNDX)
        wide_indexes = self.contents(wide) if wide else b""
        writable = [
            bool(section.flags & _SHF_WRITE) and not self.names.startswith(b".data.rel.ro", section.name)
            for section in self.sections
        ]
        symbols = []
        for number, (name, info, other, index, value, size) in enumerate(rows):
            if not name or info & 15 in (_STT_SECTION, _STT_FILE) or (only_data and info & 15 != DATA):
                continue
            in_section = bool(writable) and (index < _SHN_LORESERVE or index == _SHN_XINDEX)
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

    def _called_at_start(self, table: _Section) -> set[str]:
        """What optimised start-up code refers to, apart from its own variables."""
        word, shift = ("Q", 32) if self.is_64 else ("I", 8)
        entries, strings = self.contents(table), self.contents(self.sections[table.link])
        found = set()
        for section in [*self.named(b".rela.text.startup"), *self.named(b".rel.text.startup")]:
            layout = self.order + word * (3 if section.type == _SHT_RELA else 2)
            for number in {row[1] >> shift for row in struct.iter_unpack(layout, self.contents(section))}:
                symbol = self.order + ("I2xH" if self.is_64 else "I10xH")
                name, index = struct.unpack_from(symbol, entries, number * self._symbol_size)
                is_code = index and index < len(self.sections) and self.sections[index].flags & _SHF_EXECINSTR
                found.update([_string(strings, name)] if not index or (is_code and index != section.info) else [])
        return found

    def has_own_start_up(self, table: _Section, names: Names) -> bool:
        lists = [section for section in self.sections if section.type in (_SHT_INIT_ARRAY, _SHT_FINI_ARRAY)]
        count = sum(section.size for section in lists + self.named(b".ctors")) // (8 if self.is_64 else 4)
        # At -O1, GCC drops unused variables and leaves their initialisers among the other code.
        is_apart = count == 1 and (
            b".text.startup" in self.names or b"__static_init" in self.contents(self.sections[table.link])
        )
        is_iostream = is_apart and not names.undefined.isdisjoint(_IOSTREAM)
        return bool(count) and not (is_iostream and self._called_at_start(table) <= _IOSTREAM | _AT_EXIT)

    def gcc_lto_symbols(self) -> list[Symbol]:
        """The table that GCC keeps for the linker plugin: two strings, then kind, visibility, size and slot."""
        symbols: list[Symbol] = []
        # Since GCC 10 each table has an extension: a version, then two bytes a symbol, of which the first is its type.
        extensions = map(self.contents, self.named(b".gnu.lto_.ext_symtab"))
        for section in self.named(b".gnu.lto_.symtab"):
            table, at = self.contents(section), 0
            types = iter(next(extensions, b"")[1::2])
            while at < len(table):
                name = _string(table, at)
                at = table.index(0, table.index(0, at) + 1) + 1
                kind, visibility, size = struct.unpack_from(self.order + "BBQ", table, at)
                at += 14
                binding = WEAK if kind in (1, 3) else GLOBAL
                section_index = 0 if kind in (2, 3) else 1
                what = DATA if next(types, None) == _LTO_VARIABLE or size else FUNCTION
                symbols.append(Symbol(name, binding, what, visibility >= 2, section_index, len(symbols), 0, False))
        return symbols


def _kind(elf: ElfFile) -> Kind:
    if elf.header.e_type == "ET_REL":
        return Kind.OBJECT
    if elf.header.e_type not in ("ET_EXEC", "ET_DYN"):
        raise ValueError("neither a linker's input nor its output")
    # Older linkers set no flag on a position-independent program, but give only programs a slot for the debugger.
    is_pie = elf.tags.get(_DT_FLAGS_1, [0])[0] & _DF_1_PIE or (_DT_DEBUG in elf.tags and _DT_SONAME not in elf.tags)
    return Kind.PROGRAM if is_pie or elf.header.e_type == "ET_EXEC" else Kind.SHARED


def read(data: bytes, path: str, member: str | None, *, everything: bool, briefly: bool) -> Module:
    elf = ElfFile(data)
    kind = _kind(elf)
    is_linked = kind is not Kind.OBJECT
    full, dynamic = elf.of_type(_SHT_SYMTAB), elf.of_type(_SHT_DYNSYM)
    table = dynamic if kind is Kind.SHARED and not everything else full or dynamic
    has_initializer = bool(elf.of_type(_SHT_INIT_ARRAY) or elf.named(b".ctors"))
    if table and briefly:
        symbols = elf.symbols(table, only_data=True) if has_initializer and not is_linked else []
        symbols, names = [symbol for symbol in symbols if symbol.writable], elf.global_names(table)
    else:
        symbols = elf.symbols(table) if table else []
        symbols = elf.symbols_without_sections() if is_linked and not elf.sections else symbols
        names = names_of(symbols)
    if kind is Kind.SHARED and (old := elf.only_in_old_versions()):
        names = Names(names.defined - old, names.strong - old, names.undefined)
    if "__gnu_lto_slim" in names.defined and elf.named(b".gnu.lto_.symtab"):
        symbols = elf.gcc_lto_symbols()
        return Module(path, member, kind, symbols, names_of(symbols), is_lto=True, machine=elf.machine)
    return Module(
        path,
        member,
        kind,
        symbols,
        names,
        has_initializer=has_initializer,
        has_own_start_up=bool(full and not is_linked and elf.has_own_start_up(full, names)),
        machine=elf.machine,
        dynamic=elf.dynamic() if is_linked else Dynamic(),
        is_stripped=not full,
        groups=elf.groups(full) if everything and full and not is_linked else {},
    )
