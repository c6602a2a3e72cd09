"""The preprocessor's output as something to compile, with the templates of some files or without them.

    inline int level(int) { return 5; }                           // stays
    template <> struct Width<long> { enum { value = 8 }; };       // goes

A source whose code is the same either way uses none of those templates.
"""

import re
from collections.abc import Callable

from scons_inst.cxx.declaration import Declaration
from scons_inst.cxx.lexing import blanked
from scons_inst.cxx.outline import Skimmer
from scons_inst.cxx.preprocessed import unescaped, without_marks

_LINE_MARKER = re.compile(r'^(# \d+ "((?:[^"\\\n]++|\\.)*+)"([ \d]*+))$', re.MULTILINE)
_MACRO = re.compile(r"^#(?:define|undef) .*", re.MULTILINE)
_TEMPLATE = re.compile(r"\btemplate\b")
_BETWEEN_PARTS = "\n#scons_inst_part\n"


def compilable(output: str) -> str:
    """Its macros have been expanded already."""
    return without_marks(_MACRO.sub("", output))


def _blanked_out(text: str, stays: Callable[[Declaration], bool]) -> str:
    skimmer = Skimmer(blanked(text)[0])
    skimmer.run()
    parts, done = [], 0
    for start, end, found in skimmer.statements:
        is_a_template = _TEMPLATE.search(skimmer.code[start:end].partition("{")[0])
        if is_a_template and not (found and all(map(stays, found))):
            lines = text[start:end].split("\n")
            parts += [text[done:start], "\n".join(line if line.startswith("#") else "" for line in lines)]
            done = end
    return "".join([*parts, text[done:]])


def without_templates(code: str, is_meant: Callable[[str], bool], stays: Callable[[Declaration], bool]) -> str:
    """Those of the files that are meant, by the compiler's name for them. Raises Unbalanced."""
    parts = _LINE_MARKER.split(code)
    markers, chunks = parts[1::4], parts[4::4]
    readings: list[list[int]] = []
    open_files: list[list[int]] = [[]]
    for number, (name, flags) in enumerate(zip(parts[2::4], parts[3::4], strict=True)):
        if flags.startswith(" 1"):
            open_files.append([])
            if is_meant(unescaped(name)):
                readings.append(open_files[-1])
        elif flags.startswith(" 2") and len(open_files) > 1:
            open_files.pop()
        open_files[-1].append(number)
    for numbers in readings:
        text = _blanked_out(_BETWEEN_PARTS.join(chunks[number] for number in numbers), stays)
        for number, chunk in zip(numbers, text.split(_BETWEEN_PARTS), strict=True):
            chunks[number] = chunk
    return "".join([parts[0], *(marker + chunk for marker, chunk in zip(markers, chunks, strict=True))])
