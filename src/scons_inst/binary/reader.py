"""Read any linker input, or say why it cannot be read."""

import dataclasses
import struct
import zlib
from pathlib import Path

from scons_inst.binary import archive, bitcode, elf
from scons_inst.binary.module import Module
from scons_inst.errors import BadInput

_MACH_O = tuple(map(bytes.fromhex, ("feedface", "feedfacf", "cefaedfe", "cffaedfe", "cafebabe", "dec0170b")))
_COFF = (b"\x64\x86", b"\x4c\x01", b"\x64\xaa", b"\xc4\x01", b"\x00\x00\xff\xff", b"MZ\x90\x00", b"MZ\x78\x00")
_WEBASSEMBLY = b"\0asm"
_MAGICS = (elf.MAGIC, bitcode.MAGIC, archive.MAGIC, archive.THIN_MAGIC)
SUPPORTED = "only ELF toolchains (GCC or Clang on Linux and the like) are supported"


def _damaged(label: str) -> BadInput:
    return BadInput(f"{label} is truncated or damaged; delete it and build or fetch it again")


def _module(data: bytes, path: str, member: str | None, everything: bool, briefly: bool) -> Module | None:
    label = f"{path}({member})" if member else path
    if data.startswith(_MACH_O):
        raise BadInput(f"{label} is a Mach-O file; {SUPPORTED}")
    if data.startswith(_COFF):
        raise BadInput(f"{label} is a COFF file, as MSVC and MinGW write; {SUPPORTED}")
    if data.startswith(_WEBASSEMBLY):
        raise BadInput(f"{label} is a WebAssembly file; {SUPPORTED}")
    try:
        if data.startswith(elf.MAGIC):
            module = elf.read(data, path, member, everything=everything, briefly=briefly)
        elif data.startswith(bitcode.MAGIC):
            module = bitcode.read(data, path, member)
        elif (data or member is None) and any(magic.startswith(data) for magic in _MAGICS):
            raise _damaged(label)
        else:
            return None
    except bitcode.UnsupportedTarget as target:
        raise BadInput(f"{label} is bitcode for {target}; {SUPPORTED}") from None
    except (ValueError, LookupError, struct.error) as error:
        raise _damaged(label) from error
    return dataclasses.replace(module, checksum=zlib.crc32(data)) if everything else module


def read_modules(path: str, *, everything: bool = False, briefly: bool = False) -> list[Module] | None:
    """The modules in an object, archive, shared library or program; None for other files, such as linker scripts.

    With `everything`, a shared library gives its whole symbol table, if it still has one, and an
    object its groups and checksum. With `briefly`, `symbols` may hold no more than the writable data of an object
    that has an initialiser.
    """
    data = Path(path).read_bytes()
    if not data.startswith((archive.MAGIC, archive.THIN_MAGIC)):
        module = _module(data, path, None, everything, briefly)
        return [module] if module else None
    try:
        members = archive.members(data, path)
        return [module for name, contents in members if (module := _module(contents, path, name, everything, briefly))]
    except (ValueError, KeyError) as error:
        raise _damaged(path) from error
    except FileNotFoundError as error:
        raise BadInput(f"{path} is a thin archive, and its member {error.filename} is missing") from error
