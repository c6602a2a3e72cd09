"""A target's share of a section's object: the instances that its own objects would have held, and no others."""

import os
import struct
from collections.abc import Collection, Sequence
from pathlib import Path

from scons_inst.binary.elf import ElfFile
from scons_inst.binary.graph import SHT_REL, SHT_RELA, SHT_SYMTAB, runs_by_itself
from scons_inst.binary.module import GLOBAL, WEAK
from scons_inst.binary.reader import read_modules
from scons_inst.errors import InstError
from scons_inst.features.hoist.flags import bare_driver
from scons_inst.render import encode, write_atomically
from scons_inst.toolchain import process
from scons_inst.toolchain.command import CompileCommand

_SHF_ALLOC = 2


def without_initializers(data: bytes) -> bytes:
    """With the lists of start-up and exit functions emptied: the sources run those of the headers, as they did."""
    elf, changed = ElfFile(data), bytearray(data)
    lists = {number for number in range(len(elf.sections)) if runs_by_itself(elf, number)}
    entry, at, width = (64, 32, 8) if elf.is_64 else (40, 20, 4)
    for number, section in enumerate(elf.sections):
        if number in lists or (section.type in (SHT_REL, SHT_RELA) and section.info in lists):
            start = elf.header.e_shoff + number * entry + at
            changed[start : start + width] = bytes(width)
    return bytes(changed)


def _without_idle_needs(data: bytes) -> bytes:
    """The linker keeps the undefined symbols of the code that it drops. Made weak, they pull in no archive member."""
    elf, changed = ElfFile(data), bytearray(data)
    word, shift, entry, info_at = ("Q", 32, 24, 4) if elf.is_64 else ("I", 8, 16, 12)
    used: set[int] = set()
    for section in elf.sections:
        if section.type in (SHT_REL, SHT_RELA) and elf.sections[section.info].flags & _SHF_ALLOC:
            layout = elf.order + word * (3 if section.type == SHT_RELA else 2)
            used.update(row[1] >> shift for row in struct.iter_unpack(layout, elf.contents(section)))
    table = elf.of_type(SHT_SYMTAB)
    for number, start in enumerate(range(table.offset + info_at, table.offset + table.size, entry) if table else ()):
        if number not in used and data[start] >> 4 == GLOBAL and data[start + 2 : start + 4] == b"\0\0":
            changed[start] = WEAK << 4 | data[start] & 15
    return bytes(changed)


def wanted(unit_object: str, mark: str, objects: Sequence[str]) -> set[str]:
    """`objects` are in link order. What one without the mark lacks may be a specialization, and is not ours to give."""
    modules = read_modules(unit_object) if os.path.getsize(unit_object) else None
    supplied = {name for module in modules or [] for name in module.defined - module.strong}
    found: set[str] = set()
    for path in objects if supplied else ():
        for module in read_modules(path) or []:
            if any(symbol.name == mark for symbol in module.symbols):
                found |= module.undefined & supplied
            # A link takes the first copy, and must go on taking it.
            supplied -= module.defined
    return found


def write_share(target: str, unit_object: str, roots: Collection[str], command: CompileCommand) -> None:
    driver = bare_driver(command)
    options, scratch = Path(f"{target}.roots"), Path(f"{target}.tmp")
    try:
        if roots:
            write_atomically(options, encode("".join(f"-Wl,-u,{name}\n" for name in sorted(roots))))
            flags = ["-r", "-nostdlib", "-Wl,--gc-sections,--build-id=none", f"@{options}"]
            line = driver.line(unit_object, str(scratch), *flags)
        else:
            line = driver.line(os.devnull, str(scratch), "-c", "-x", "c++")
        status, output = process.run(line, command.environment)
        if status:
            raise InstError(
                f"inst: cannot make {target}; turn INST_HOIST off for this toolchain\n  it ran     {line}\n{output}"
            )
        write_atomically(target, _without_idle_needs(scratch.read_bytes()))
    finally:
        options.unlink(missing_ok=True)
        scratch.unlink(missing_ok=True)
