"""Edits of an object that leave part of it to another object of the link. No offset in the file changes."""

import struct
from collections.abc import Collection

from scons_inst.binary import reach
from scons_inst.binary.elf import ElfFile
from scons_inst.binary.graph import SHT_SYMTAB, Graph, Piece
from scons_inst.binary.module import FUNCTION, GLOBAL, LOCAL, WEAK

_SHT_GROUP, _SHT_SYMTAB_SHNDX = 17, 18
_FILE_SYMBOL = 1
_NAMELESS_DATA = (".data", ".rodata", ".gcc_except_table.")


def _empty_section(elf: ElfFile, data: bytearray, number: int) -> None:
    header = elf.header.e_shoff + number * elf.header.e_shentsize
    layout, offset = ("Q", 32) if elf.is_64 else ("I", 20)
    struct.pack_into(elf.order + layout, data, header + offset, 0)


def _rebind(elf: ElfFile, data: bytearray, bindings: dict[str, int], *, is_undefined: bool) -> None:
    """Give each of the global symbols its binding. If `is_undefined`, each also becomes a reference."""
    table, wide = elf.of_type(SHT_SYMTAB), elf.of_type(_SHT_SYMTAB_SHNDX)
    if not table or not bindings:
        return
    strings = elf.contents(elf.sections[table.link])
    entry = struct.Struct(elf.order + ("IBB18x" if elf.is_64 else "I8xBB2x"))
    for number, (start, info, other) in enumerate(entry.iter_unpack(elf.contents(table))):
        name = strings[start : strings.index(0, start)].decode("utf-8", "surrogateescape")
        if info >> 4 == LOCAL or name not in bindings:
            continue
        offset, new_info = table.offset + number * entry.size, bindings[name] << 4 | info & 15
        if not is_undefined:
            data[offset + (4 if elf.is_64 else 12)] = new_info
            continue
        # Its value, size and section become zero.
        entry.pack_into(data, offset, start, new_info, other)
        if wide:
            struct.pack_into("I", data, wide.offset + 4 * number, 0)


def with_weak_definitions(data: bytes, symbols: Collection[str]) -> bytes:
    edited = bytearray(data)
    _rebind(ElfFile(data), edited, dict.fromkeys(symbols, WEAK), is_undefined=False)
    return bytes(edited)


def without_definitions(data: bytes, symbols: Collection[str]) -> bytes:
    """The object with references in place of these definitions."""
    edited = bytearray(data)
    _rebind(ElfFile(data), edited, dict.fromkeys(symbols, GLOBAL), is_undefined=True)
    return bytes(edited)


def _discard_groups(graph: Graph, data: bytearray, pieces: set[Piece]) -> None:
    """Give them all one signature, the file's name. The linker keeps the first, and takes no other group for it."""
    elf, sections = graph.elf, {number for piece in pieces for number in piece.sections}
    for number, section in enumerate(elf.sections) if pieces else ():
        if section.type == _SHT_GROUP and not sections.isdisjoint(elf.members_of(section)):
            header = elf.header.e_shoff + number * elf.header.e_shentsize
            struct.pack_into(elf.order + "I", data, header + (44 if elf.is_64 else 28), _FILE_SYMBOL)


def _drop_local_names(elf: ElfFile, data: bytearray, sections: set[int]) -> None:
    """Of the functions in these sections, so that no tool takes the dead copy for the one that runs."""
    table = elf.of_type(SHT_SYMTAB)
    entry = struct.Struct(elf.order + ("4xBxH16x" if elf.is_64 else "12xBxH"))
    for number, (info, section) in enumerate(entry.iter_unpack(elf.contents(table)) if table else ()):
        if table and info == LOCAL << 4 | FUNCTION and section in sections:
            struct.pack_into("I", data, table.offset + number * entry.size, 0)


def only_instances(graph: Graph, wanted: Collection[str] | None = None) -> bytes:
    """The object without its plain definitions, its start-up code, and the groups that the `wanted` do not need.

    Plain code stays in the file, since the unwinder's tables describe it, but refers to nothing.
    """
    elf, edited = graph.elf, bytearray(graph.elf.data)
    kept = reach.reached(graph, reach.needed_groups(graph, wanted))
    _discard_groups(graph, edited, {piece for piece in graph.pieces if piece.is_shared and piece not in kept})
    in_use = {name for piece in kept for name in piece.references}
    bindings: dict[str, int] = {}
    for piece in graph.pieces:
        if piece.is_shared and piece in kept:
            continue
        # A weak reference neither draws an archive member into the link nor fails it.
        bindings |= {name: GLOBAL if name in in_use else WEAK for name in piece.names}
        is_data = piece.names or piece.local_variables or graph.section_names(piece)[0].startswith(_NAMELESS_DATA)
        if piece in kept or not (piece.is_shared or reach.is_collected(graph, piece) or piece.size or is_data):
            continue
        bindings |= dict.fromkeys(piece.needs - in_use, WEAK)
        for number in piece.sections:
            if number in graph.relocations:
                _empty_section(elf, edited, graph.relocations[number])
            if reach.acts_by_being_linked(elf, number) or (piece.is_variable and not piece.is_shared):
                _empty_section(elf, edited, number)
    _drop_local_names(elf, edited, {number for piece in graph.pieces if piece not in kept for number in piece.sections})
    _rebind(elf, edited, bindings, is_undefined=True)
    return bytes(edited)
