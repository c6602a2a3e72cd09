"""Whether an object still holds the code of another, unchanged.

A source is compiled once as it is, and once with the definitions. The second object has more in it, at other offsets
and in other sections. So both are cut into blocks, one for each function, variable or constant. Two blocks are the
same if their bytes are, and their relocations lead to blocks that are the same in turn.

A relocation that cannot be matched counts as a difference. The unwinder's frame descriptions follow from the code, and
are not compared.
"""

import bisect
import math
import re
import struct
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from scons_inst.binary.elf import ElfFile
from scons_inst.binary.graph import SHT_RELA, SHT_SYMTAB
from scons_inst.binary.module import LOCAL
from scons_inst.binary.reach import acts_by_being_linked

_SHT_NOBITS, _SHT_SYMTAB_SHNDX = 8, 18
_SHF_ALLOC, _SHF_EXECINSTR = 2, 4
_SHN_LORESERVE, _SHN_XINDEX = 0xFF00, 0xFFFF
_STT_SECTION = 3
_SH_ADDRALIGN = 48
_THUNKS = ("_ZTh", "_ZTv", "_ZTc")
_ELF64_LITTLE_ENDIAN = b"\x7fELF\2\1"
_MACHINES = {62: "x86-64", 183: "AArch64"}
_R_X86_64_PC32, _R_X86_64_PLT32, _R_X86_64_REX_GOTPCRELX = 2, 4, 42
_MOV, _LEA = 0x8B, 0x8D
# An x86 address counts from the end of its instruction, which a constant of up to four bytes may follow.
_TO_THE_END_OF_AN_INSTRUCTION = (4, 5, 6, 8)
# The compiler numbers these, or names them after the file.
_NAMELESS = re.compile(r"\.|\$|GCC_except_table|_GLOBAL__|__tcf_|__cxx_global_|.*__tcf_|[^.]*\.\d+$")


class _Symbol(NamedTuple):
    name: str
    is_global: bool
    section: int
    value: int
    size: int


class _Relocation(NamedTuple):
    type: int
    name: str
    """Of the global symbol that it names, or empty."""
    section: int
    """That of its symbol; zero if the object lacks that."""
    value: int
    addend: int
    has_a_label: bool = False
    """Its symbol is that of a constant, not of a section. The addend may then lead past either end."""


@dataclass(eq=False)
class _Block:
    section: int
    start: int
    end: int
    names: set[str] = field(default_factory=set)
    has_a_size: bool = False
    """If not, it reaches to the next block, and may end in padding."""
    exception_table: "_Block | None" = None


class _Object:
    def __init__(self, data: bytes) -> None:
        self.elf = elf = ElfFile(data)
        self.is_x86_64 = elf.header.e_machine == "EM_X86_64"
        self.loaded = [n for n, section in enumerate(elf.sections) if section.flags & _SHF_ALLOC and section.size]
        self.named: dict[str, _Block] = {}
        self.linkage: dict[str, tuple[int, int]] = {}
        """Each symbol's binding and visibility."""
        self.with_local_functions: set[int] = set()
        self._blocks: dict[int, list[_Block]] = defaultdict(list)
        self._relocations: dict[int, dict[int, _Relocation]] = defaultdict(dict)
        self._offsets: dict[int, list[int]] = {}
        symbols = self._symbols()
        self.undefined = {name for name, is_global, section, _, _ in symbols if is_global and not section}
        self._read_relocations(symbols)
        self._cut(symbols)
        self._find_exception_tables()

    def _symbols(self) -> list[_Symbol]:
        elf = self.elf
        table, wide = elf.of_type(SHT_SYMTAB), elf.of_type(_SHT_SYMTAB_SHNDX)
        assert table
        strings, symbols = elf.contents(elf.sections[table.link]), []
        rows = struct.iter_unpack(elf.order + "IBBHQQ", elf.contents(table))
        for number, (start, info, visibility, index, value, size) in enumerate(rows):
            if index == _SHN_XINDEX and wide:
                (index,) = struct.unpack_from(elf.order + "I", elf.data, wide.offset + 4 * number)
            elif index >= _SHN_LORESERVE:
                index = 0
            name = "" if info & 15 == _STT_SECTION else strings[start : strings.index(0, start)].decode("latin-1")
            self.linkage[name] = (info >> 4, visibility & 3)
            symbols.append(_Symbol(name, info >> 4 != LOCAL, index, value, size))
        return symbols

    def _read_relocations(self, symbols: list[_Symbol]) -> None:
        elf = self.elf
        for section in elf.sections:
            if section.type != SHT_RELA or not elf.sections[section.info].flags & _SHF_ALLOC:
                continue
            found = self._relocations[section.info]
            for offset, info, addend in struct.iter_unpack(elf.order + "QQq", elf.contents(section)):
                name, is_global, index, value, _ = symbols[info >> 32]
                found[offset] = _Relocation(
                    info & 0xFFFFFFFF, name if is_global else "", index, value, addend, name.startswith(".L")
                )

    def is_code(self, section: int) -> bool:
        return bool(self.elf.sections[section].flags & _SHF_EXECINSTR)

    def is_relative(self, section: int, relocation: _Relocation) -> bool:
        kinds = (_R_X86_64_PC32, _R_X86_64_PLT32, _R_X86_64_REX_GOTPCRELX)
        return self.is_x86_64 and relocation.type in kinds and self.is_code(section)

    def _cut(self, symbols: list[_Symbol]) -> None:
        sized: dict[int, dict[int, _Block]] = defaultdict(dict)
        for name, is_global, section, value, size in symbols:
            if section and size:
                block = sized[section].setdefault(value, _Block(section, value, value + size, has_a_size=True))
                if is_global or not _NAMELESS.match(name):
                    block.names.add(name)
                    self.named[name] = block
                if not is_global and not _NAMELESS.match(name) and self.is_code(section):
                    self.with_local_functions.add(section)
        # A constant has no symbol. It starts where something points.
        pointed_at: dict[int, set[int]] = defaultdict(set)
        for section, relocations in self._relocations.items():
            for each in relocations.values():
                if not each.name and each.section and not self.is_code(each.section):
                    offset = 0 if each.has_a_label else each.addend + 4 * self.is_relative(section, each)
                    pointed_at[each.section].add(each.value + offset)
        for section in self.loaded:
            size, own, blocks = self.elf.sections[section].size, sized[section], self._blocks[section]
            starts = sorted({0, *own, *(block.end for block in own.values()), *pointed_at[section]})
            for start, end in zip(starts, [*starts[1:], size], strict=True):
                is_inside = bool(blocks) and blocks[-1].has_a_size and start < blocks[-1].end
                if 0 <= start < size and not is_inside:
                    blocks.append(own.get(start) or _Block(section, start, min(end, size)))

    def _find_exception_tables(self) -> None:
        """In the unwinder's tables, the address of a function is followed by that of its handlers' table."""
        for section in self.loaded:
            if self.section_name(section) != ".eh_frame":
                continue
            function = None
            for _, each in sorted(self._relocations[section].items()):
                block = self.block_at(each.section, each.value + each.addend)
                if block and self.is_code(block.section):
                    function = block
                elif function and block and self.section_name(block.section).startswith(".gcc_except_table"):
                    function.exception_table = block

    def section_name(self, section: int) -> str:
        return self.elf.name_of(self.elf.sections[section])

    def block_at(self, section: int, offset: int) -> _Block | None:
        blocks = self._blocks.get(section, [])
        at = bisect.bisect_right(blocks, offset, key=lambda block: block.start) - 1
        return blocks[at] if at >= 0 and offset < blocks[at].end else None

    def alignment(self, block: _Block) -> int:
        """That which its address is sure to have."""
        header = self.elf.header.e_shoff + block.section * self.elf.header.e_shentsize
        of_section: int = struct.unpack_from("<Q", self.elf.data, header + _SH_ADDRALIGN)[0] or 1
        return math.gcd(of_section, block.start)

    def nameless_functions(self) -> list[_Block]:
        blocks = [block for section in self.loaded if self.is_code(section) for block in self._blocks[section]]
        return [block for block in blocks if block.has_a_size and not block.names]

    def bytes_of(self, block: _Block) -> bytearray:
        section = self.elf.sections[block.section]
        if section.type == _SHT_NOBITS:
            return bytearray()
        return bytearray(self.elf.data[section.offset + block.start : section.offset + block.end])

    def relocations_of(self, block: _Block) -> dict[int, _Relocation]:
        """By their offsets in the block."""
        every = self._relocations.get(block.section, {})
        if block.section not in self._offsets:
            self._offsets[block.section] = sorted(every)
        offsets = self._offsets[block.section]
        own = offsets[bisect.bisect_left(offsets, block.start) : bisect.bisect_left(offsets, block.end)]
        return {offset - block.start: every[offset] for offset in own}

    def collected(self) -> dict[str, list[_Block]]:
        """The sections that act by merely being linked, such as the lists of start-up functions."""
        found: dict[str, list[_Block]] = defaultdict(list)
        for section in self.loaded:
            if acts_by_being_linked(self.elf, section):
                found[self.section_name(section)] += self._blocks[section]
        return found


class _Side:
    """One block of a pair, in the form that does not depend on where its targets are defined."""

    def __init__(self, holder: _Object, block: _Block) -> None:
        self.block = block
        self.bytes = holder.bytes_of(block)
        self.relocations = holder.relocations_of(block)
        self._is_x86_code = holder.is_x86_64 and holder.is_code(block.section)
        for offset, each in self.relocations.items() if self._is_x86_code else ():
            if each.type == _R_X86_64_REX_GOTPCRELX and self.bytes[offset - 2] == _MOV:
                # As the linker does, once it knows that the symbol is in the program.
                self.bytes[offset - 2] = _LEA
                self.relocations[offset] = each._replace(type=_R_X86_64_PC32)
            elif each.type == _R_X86_64_PLT32:
                self.relocations[offset] = each._replace(type=_R_X86_64_PC32)

    def unresolve(self, offset: int) -> bool:
        """The assembler itself fills in an address within one section. Make that a relocation again."""
        if not self._is_x86_code or offset + 4 > len(self.bytes):
            return False
        (distance,) = struct.unpack_from("<i", self.bytes, offset)
        self.bytes[offset : offset + 4] = bytes(4)
        target = self.block.start + offset + distance
        self.relocations[offset] = _Relocation(_R_X86_64_PC32, "", self.block.section, 0, target)
        return True


class _Comparison:
    def __init__(self, own: _Object, other: _Object) -> None:
        self._own, self._other = own, other
        self._seen: set[tuple[_Block, _Block]] = set()

    def _targets(self, block: _Block, offset: int, old: _Relocation, new: _Relocation) -> tuple[_Block, _Block] | None:
        """The blocks to which both lead, at the same place in each."""
        # The entries of a jump table count from its start.
        guesses = _TO_THE_END_OF_AN_INSTRUCTION if self._own.is_relative(block.section, old) else (0, -offset, -1)
        old_place, new_place = old.value + old.addend, new.value + new.addend
        for guess in (-old.addend,) if old.has_a_label and new.has_a_label else guesses:
            first = self._own.block_at(old.section, old_place + guess)
            second = self._other.block_at(new.section, new_place + guess)
            is_alike = first and second and first.names <= second.names and first.has_a_size == second.has_a_size
            if first and second and is_alike and old_place - first.start == new_place - second.start:
                return first, second
        return None

    def _next_pairs(self, first: _Block, second: _Block) -> list[tuple[_Block, _Block]] | None:
        """Those that must be the same too. None if these two differ."""
        old, new = _Side(self._own, first), _Side(self._other, second)
        for offset in old.relocations.keys() ^ new.relocations.keys():
            if not (new if offset in old.relocations else old).unresolve(offset):
                return None
        if first.has_a_size and first.end - first.start != second.end - second.start:
            return None
        if old.bytes.rstrip(b"\0") != new.bytes.rstrip(b"\0"):
            return None
        is_variable = second.names and not self._other.is_code(second.section)
        if is_variable and self._own.alignment(first) < self._other.alignment(second):
            return None
        pairs = []
        if first.exception_table and second.exception_table:
            pairs.append((first.exception_table, second.exception_table))
        elif first.exception_table or second.exception_table:
            return None
        for offset, each in old.relocations.items():
            other = new.relocations[offset]
            if each.type != other.type:
                return None
            if each.name and other.name:
                if (each.name, each.addend) != (other.name, other.addend):
                    return None
            elif targets := self._targets(first, offset, each, other):
                pairs.append(targets)
            else:
                return None
        return pairs

    def is_same(self, first: _Block, second: _Block) -> bool:
        waiting = [(first, second)]
        while waiting:
            pair = waiting.pop()
            if pair not in self._seen:
                self._seen.add(pair)
                if (more := self._next_pairs(*pair)) is None:
                    return False
                waiting += more
        return True

    def unreached_difference(self) -> _Block | None:
        """Among the nameless functions to which no relocation has led, since their callers are in the same section."""
        for block in self._own.nameless_functions():
            neighbours = [pair for pair in self._seen if pair[0].section == block.section]
            if any(first is block for first, _ in neighbours):
                continue
            places = {(second.section, block.start + second.start - first.start) for first, second in neighbours}
            partners = [self._other.block_at(*place) for place in places]
            if not partners or not all(partner and self.is_same(block, partner) for partner in partners):
                return block
        return None


@dataclass(frozen=True)
class Difference:
    changed: str = ""
    """A symbol or section of the first object that is missing from the second, or is other code there."""
    added: str = ""
    """A section that acts by being linked, and of which the second has more."""


def is_comparable(path: str) -> bool:
    """Elsewhere an addend may be part of an instruction, or several relocations may make up one value."""
    with open(path, "rb") as file:
        header = file.read(20)
    return header.startswith(_ELF64_LITTLE_ENDIAN) and int.from_bytes(header[18:], "little") in _MACHINES


def _spelt(name: str) -> str:
    return name.encode("latin-1").decode("utf-8", "surrogateescape")


def _moved(own: _Object, other: _Object) -> str:
    """A call of a file-local function in the same section has no relocation, and is compared by its distance.

    That holds only while their functions are as far apart in both objects. Gives one that is not.
    """
    shifts: dict[tuple[int, int], int] = {}
    for name, block in own.named.items():
        second = other.named[name]
        if block.section in own.with_local_functions:
            shift = second.start - block.start
            if shifts.setdefault((block.section, second.section), shift) != shift:
                return name
    return ""


def _in_the_rest(own: _Object, other: _Object, comparison: _Comparison) -> Difference:
    """In what has no name."""
    old, new = own.collected(), other.collected()
    for name, blocks in old.items():
        if len(blocks) != len(new[name]) or not all(map(comparison.is_same, blocks, new[name])):
            return Difference(changed=name)
    if block := comparison.unreached_difference():
        return Difference(changed=own.section_name(block.section))
    return Difference(added=next((name for name in new if name not in old), ""))


def difference(own_data: bytes, other_data: bytes) -> Difference:
    own, other = _Object(own_data), _Object(other_data)
    comparison = _Comparison(own, other)
    for name, block in own.named.items():
        # A thunk's name says all that it does, and the length of its jump depends on the sections.
        if name not in other.named or not (name.startswith(_THUNKS) or comparison.is_same(block, other.named[name])):
            return Difference(changed=_spelt(name))
        if own.linkage[name] != other.linkage[name]:
            return Difference(changed=_spelt(name))
    for name in sorted(own.undefined & other.undefined):
        if own.linkage[name] != other.linkage[name]:
            return Difference(changed=_spelt(name))
    if name := _moved(own, other):
        return Difference(changed=_spelt(name))
    return _in_the_rest(own, other, comparison)


def changed_among(own_data: bytes, first_data: bytes, second_data: bytes) -> str:
    """A function or variable of the source's own object on which two others differ. Start-up code does not count."""
    own, first, second = _Object(own_data), _Object(first_data), _Object(second_data)
    comparison = _Comparison(first, second)
    for name in own.named:
        if name.startswith(_THUNKS) or "__static_initialization" in name or name not in first.named:
            continue
        if name not in second.named or not comparison.is_same(first.named[name], second.named[name]):
            return _spelt(name)
    return ""


def starts_the_same(own_data: bytes, other_data: bytes) -> bool:
    """Whether both run the same code before main, and add the same to the tables that a linker collects."""
    own, other = _Object(own_data), _Object(other_data)
    return _in_the_rest(own, other, _Comparison(own, other)) == Difference()
