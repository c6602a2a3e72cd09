"""Whether an edit was of definitions that a source does not read."""

import functools
import os
from collections.abc import Sequence
from pathlib import Path

from scons_inst.cxx import filenames
from scons_inst.cxx.declaration import Kind
from scons_inst.cxx.outline import Outline
from scons_inst.render import decode
from scons_inst.toolchain import process
from scons_inst.toolchain.command import CompileCommand
from scons_inst.toolchain.depfile import files_in_rule


@functools.cache
def _holds_definitions(path: str) -> bool:
    outline = Outline(decode(Path(path).read_bytes()))
    has_classes = any(d.kind is Kind.TYPE and d.is_definition for d in outline.declarations)
    return not filenames.is_header(path) or (bool(outline.template_definitions) and not has_classes)


def are_hidden_definitions(edited: Sequence[str], changed: Sequence[str], source: str, command: CompileCommand) -> bool:
    """The compiler is asked only if the `edited` files look like definitions, so that other edits cost nothing."""
    if not all(map(_holds_definitions, edited)):
        return False
    status, rule = process.run(command.line(source, "-", "-M", "-MT", "x", "-w"), command.environment)
    read = set(map(os.path.realpath, files_in_rule(rule)))
    return not status and bool(read) and read.isdisjoint(map(os.path.realpath, changed))
