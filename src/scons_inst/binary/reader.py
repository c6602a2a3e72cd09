"""Read any linker input, or say why it cannot be read."""

import struct
from pathlib import Path

from scons_inst.binary import archive, bitcode, elf
from scons_inst.binary.module import Module
from scons_inst.errors import BadInput

_MACH_O = (b"\xfe\xed\xfa\xce", b"\xfe\xed\xfa\xcf", b"\xce\xfa\xed\xfe", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_COFF = (b"\x64\x86", b"\x4c\x01", b"\x64\xaa", b"\x00\x00\xff\xff", b"MZ\x90\x00", b"MZ\x78\x00")
SUPPORTED = "only ELF toolchains (GCC or Clang on Linux and the like) are supported"


def _damaged(label: str) -> BadInput:
    return BadInput(f"{label} is truncated or damaged; delete it and build or fetch it again")


def _module(data: bytes, path: str, member: str | None, everything: bool) -> Module | None:
    label = f"{path}({member})" if member else path
    if data.startswith(_MACH_O):
        raise BadInput(f"{label} is a Mach-O file; {SUPPORTED}")
    if data.startswith(_COFF):
        raise BadInput(f"{label} is a COFF file, as MSVC and MinGW write; {SUPPORTED}")
    try:
        if data.startswith(elf.MAGIC):
            return elf.read(data, path, member, everything=everything)
        if data.startswith(bitcode.MAGIC):
            return bitcode.read(data, path, member)
    except (ValueError, IndexError, struct.error) as error:
        raise _damaged(label) from error
    if member is None and (elf.MAGIC.startswith(data) or archive.MAGIC.startswith(data)):
        raise _damaged(label)
    return None


def read_modules(path: str, *, everything: bool = False) -> list[Module] | None:
    """The modules in an object, archive, shared library or program; None for other files, such as linker scripts.

    With `everything`, a shared library gives its whole symbol table, if it still has one.
    """
    data = Path(path).read_bytes()
    if not data.startswith((archive.MAGIC, archive.THIN_MAGIC)):
        module = _module(data, path, None, everything)
        return [module] if module else None
    try:
        members = list(archive.members(data, path))
    except ValueError as error:
        raise _damaged(path) from error
    return [module for name, contents in members if (module := _module(contents, path, name, everything))]
