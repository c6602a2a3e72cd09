"""The preprocessor's output as something to compile, to tell whether a source uses the templates of some files.

    inline int level(int) { return Width<long>::value; }          // becomes a declaration
    static Banner banner;                                         // and so does this
    template <> struct Width<long> { enum { value = 8 }; };       // is in one text, and not in the other

The files' plain code then uses nothing. So a difference between the two objects is the source's doing.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.effects import may_run_code
from scons_inst.cxx.lexing import blanked
from scons_inst.cxx.outline import Skimmer
from scons_inst.cxx.preprocessed import unescaped, without_marks

_LINE_MARKER = re.compile(r'^(# \d+ "((?:[^"\\\n]++|\\.)*+)"([ \d]*+))$', re.MULTILINE)
_MACRO = re.compile(r"^#(?:define|undef) .*", re.MULTILINE)
_TEMPLATE = re.compile(r"\btemplate\b")
_NEEDED_WHOLE = frozenset({"auto", "constexpr", "consteval"})
_BETWEEN_PARTS = "\n#scons_inst_part\n"


def _declaration_of(found: Declaration, head: str) -> str | None:
    """What stands for plain code, whose text up to its first brace is `head`. None if it stays whole."""
    if not found.is_definition or not _NEEDED_WHOLE.isdisjoint(found.specifiers):
        return None
    if found.kind is Kind.FUNCTION:
        return "" if found.qualifier else f"{head};" if "{" in found.body else None
    if found.kind is not Kind.VARIABLE or not may_run_code(found) or "[" in found.arguments:
        return None
    words = [word for word in found.specifiers if word not in ("static", "inline", "extern")]
    return "" if found.qualifier else f"extern {' '.join(words)} {found.name};"


@dataclass(frozen=True)
class _Rewriter:
    new_names: Collection[str]
    keeps_templates: bool

    def _replacement(self, code: str, found: list[Declaration]) -> str | None:
        head = code.partition("{")[0]
        if not _TEMPLATE.search(head):
            return _declaration_of(found[0], head) if len(found) == 1 else None
        if not found:
            # An explicit instantiation.
            return ""
        if all(any(name in self.new_names for name in each.qualifier or [each.name]) for each in found):
            return None
        # A specialized variable is set up whoever uses it. Without it, a use instantiates the generic one.
        is_plain = found[0].kind is Kind.VARIABLE and not found[0].is_template
        is_set_up_anyway = is_plain and {"const", "constexpr", "&"}.isdisjoint(found[0].specifiers)
        return None if self.keeps_templates and not is_set_up_anyway else ""

    def rewritten(self, text: str, known: str) -> str:
        skimmer, known = Skimmer(blanked(text)[0]), "".join(blanked(known)[0].split())
        skimmer.run()
        parts, done = [], 0
        for start, end, found in skimmer.statements:
            code = skimmer.code[start:end]
            if "".join(code.split()) not in known and (new := self._replacement(code, found)) is not None:
                lines = [line if line.startswith("#") else "" for line in text[start:end].split("\n")]
                parts += [text[done:start], "\n".join(lines), " ".join(new.split())]
                done = end
        return "".join([*parts, text[done:]])


def with_templates_and_without(
    output: str, known: Callable[[str], str | None], new_names: Collection[str]
) -> list[str]:
    """Raises Unbalanced.

    `known` gives a file's code as the source had it before, which stays, or None if the file is not meant. Templates
    with `new_names` stay too, since only those that go could lead the source to them.
    """
    code = without_marks(_MACRO.sub("", output))
    return [_with_each_file(code, known, _Rewriter(new_names, keeps)) for keeps in (True, False)]


def _with_each_file(code: str, known: Callable[[str], str | None], rewriter: _Rewriter) -> str:
    parts = _LINE_MARKER.split(code)
    markers, chunks = parts[1::4], parts[4::4]
    readings: list[tuple[list[int], str]] = []
    open_files: list[list[int]] = [[]]
    for number, (name, flags) in enumerate(zip(parts[2::4], parts[3::4], strict=True)):
        if flags.startswith(" 1"):
            open_files.append([])
            if (old := known(unescaped(name))) is not None:
                readings.append((open_files[-1], old))
        elif flags.startswith(" 2") and len(open_files) > 1:
            open_files.pop()
        open_files[-1].append(number)
    for numbers, old in readings:
        text = rewriter.rewritten(_BETWEEN_PARTS.join(chunks[number] for number in numbers), old)
        for number, chunk in zip(numbers, text.split(_BETWEEN_PARTS), strict=True):
            chunks[number] = chunk
    return "".join([parts[0], *(marker + chunk for marker, chunk in zip(markers, chunks, strict=True))])
