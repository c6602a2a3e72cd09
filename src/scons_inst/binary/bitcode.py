"""The symbol table that Clang stores beside the IR in an LTO object (LLVM's irsymtab)."""

import re
import struct

from scons_inst.binary.module import DATA, FUNCTION, GLOBAL, LOCAL, THREAD_DATA, WEAK, Kind, Module, Symbol, names_of

MAGIC = b"BC\xc0\xde"
_STRTAB_BLOCK, _SYMTAB_BLOCK = 23, 25
_UNDEFINED, _WEAK, _TLS, _GLOBAL, _FORMAT_SPECIFIC, _EXECUTABLE = (1 << bit for bit in (3, 4, 8, 10, 11, 13))
_SYMBOLS_RANGE_OFFSET, _TARGET_OFFSET = 28, 44
_NOT_ELF = re.compile(r"apple|darwin|windows|mingw|cygwin|wasm|aix")


class UnsupportedTarget(Exception):
    """The bitcode is for a platform that does not use ELF."""


def _blob(block: bytes) -> bytes:
    """The one blob in a block: an abbreviation and a record id take 24 bits, then comes its length as a VBR6."""
    bits, at, length, shift = int.from_bytes(block[:12], "little"), 24, 0, 0
    while True:
        chunk = bits >> at & 63
        length |= (chunk & 31) << shift
        at, shift = at + 6, shift + 5
        if chunk < 32:
            start = (at + 31) // 32 * 4
            return block[start : start + length]


def _blocks(data: bytes) -> dict[int, bytes]:
    blocks, at = {}, len(MAGIC)
    while at + 8 <= len(data):
        head, words = struct.unpack_from("<II", data, at)
        at += 8 + 4 * words
        if at > len(data):
            raise ValueError("a block lies past the end")
        blocks[head >> 2 & 0xFF] = data[at - 4 * words : at]
    return blocks


def read(data: bytes, path: str, member: str | None) -> Module:
    blocks = _blocks(data)
    if _SYMTAB_BLOCK not in blocks or _STRTAB_BLOCK not in blocks:
        raise ValueError("no symbol table")
    table, strings = _blob(blocks[_SYMTAB_BLOCK]), _blob(blocks[_STRTAB_BLOCK])
    start, length = struct.unpack_from("<II", table, _TARGET_OFFSET)
    target = strings[start : start + length].decode("ascii")
    if _NOT_ELF.search(target):
        raise UnsupportedTarget(target)
    start, count = struct.unpack_from("<II", table, _SYMBOLS_RANGE_OFFSET)
    symbols: list[Symbol] = []
    has_initializer = False
    for offset, size, flags in struct.iter_unpack("<II12xI", table[start : start + 24 * count]):
        name = strings[offset : offset + size].decode("utf-8", "surrogateescape")
        has_initializer |= name == "llvm.global_ctors"
        if not flags & _FORMAT_SPECIFIC:
            binding = WEAK if flags & _WEAK else GLOBAL if flags & _GLOBAL else LOCAL
            what = FUNCTION if flags & _EXECUTABLE else THREAD_DATA if flags & _TLS else DATA
            section = 0 if flags & _UNDEFINED else 1
            symbols.append(Symbol(name, binding, what, flags & 3 == 1, section, len(symbols), 0, False))
    return Module(path, member, Kind.OBJECT, symbols, names_of(symbols), has_initializer, is_lto=True)
