"""The preprocessor's output as something to compile, with the specializations of some files and without them.

    inline int level(int) { return 5; }                           // stays
    template <> struct Width<long> { enum { value = 8 }; };       // goes

A source whose code is the same either way uses none of those.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.lexing import blanked
from scons_inst.cxx.outline import Skimmer
from scons_inst.cxx.preprocessed import unescaped, without_marks
from scons_inst.cxx.words import identifiers

_LINE_MARKER = re.compile(r'^(# \d+ "((?:[^"\\\n]++|\\.)*+)"([ \d]*+))$', re.MULTILINE)
_MACRO = re.compile(r"^#(?:define|undef) .*", re.MULTILINE)
_EMPTY_HEADS = re.compile(r"(?:template\s*<\s*>\s*)+")
_BETWEEN_PARTS = "\n#scons_inst_part\n"


def compilable(output: str) -> str:
    """Its macros have been expanded already."""
    return without_marks(_MACRO.sub("", output))


def _directives_in(text: str) -> str:
    return "\n".join(line if line.startswith("#") else "" for line in text.split("\n"))


@dataclass(frozen=True)
class Removal:
    """Which statements of a file go."""

    new_names: Collection[str]
    """The specializations of these templates always stay, since the source cannot name them."""
    of_specializations: bool
    of_their_users: bool
    """The file's plain code that names them, such as a `static_assert`, and may not compile without them."""

    def _is_a_specialization(self, found: Declaration, classes: set[str]) -> bool:
        """Or a member of one of these specialized classes."""
        if any(name in self.new_names for name in found.qualifier or [found.name]):
            return False
        is_a_member = not found.is_template and not classes.isdisjoint(found.qualifier)
        return found.is_specialization or is_a_member or found.kind is Kind.MACRO_CALL

    def applied_to(self, text: str, known: str) -> str:
        skimmer, known = Skimmer(blanked(text)[0]), "".join(blanked(known)[0].split())
        skimmer.run()
        parts, done, names = [], 0, set[str]()
        for start, end, found in skimmer.statements:
            code = skimmer.code[start:end]
            if any(self._is_a_specialization(each, names) for each in found):
                goes = self.of_specializations
            elif any(each.is_template for each in found) or names.isdisjoint(identifiers(code)):
                continue
            else:
                goes = self.of_their_users
            if "".join(code.split()) in known:
                continue
            names.update(each.name for each in found if not each.qualifier)
            if goes:
                parts += [text[done:start], _directives_in(text[start:end])]
                done = end
        return "".join([*parts, text[done:]])


def _can_be_declared_again(function: Declaration) -> bool:
    """And then be called without its body."""
    needs_its_body = "constexpr" in function.specifiers or function.has_a_deduced_type
    return (function.is_specialization or not function.qualifier) and not needs_its_body


def with_only_templates(text: str, known: str) -> str:
    """And what those name, so that the text instantiates as little as it can. Plain functions lose their bodies."""
    skimmer = Skimmer(blanked(text)[0])
    skimmer.run()
    needed = set[str]()
    for start, end, found in reversed(skimmer.statements):
        words = identifiers(skimmer.code[start:end])
        body = skimmer.bodies.get(found[0]) if found else None
        if text[start:end] in known or any(each.is_template or each.kind is Kind.USING for each in found):
            needed |= words
        elif body and _can_be_declared_again(found[0]):
            needed |= identifiers(skimmer.code[start : body.start])
            text = f"{text[: body.start]};{_directives_in(text[body.start : end])}{text[end:]}"
        elif "enum" in words or any(
            each.is_specialization or (each.name in needed and not each.qualifier) for each in found
        ):
            needed |= words
        else:
            text = text[:start] + _directives_in(text[start:end]) + text[end:]
    return text


def with_unavailable_variables(text: str, known: str) -> str:
    """Any use of a variable that the text specializes is then an error, even a use that leaves no code."""
    skimmer = Skimmer(blanked(text)[0])
    skimmer.run()
    for start, end, found in reversed(skimmer.statements):
        is_meant = any(each.is_specialization and each.kind is Kind.VARIABLE for each in found)
        heads = _EMPTY_HEADS.search(skimmer.code, start, end) if is_meant and text[start:end] not in known else None
        if heads:
            text = f"{text[: heads.end()]} __attribute__((unavailable)) {text[heads.end() :]}"
    return text


def with_files_edited(code: str, known: Callable[[str], str | None], edit: Callable[[str, str], str]) -> str:
    """`known` gives a file's code as the source had it before, which stays, or None if the file is not meant.

    Raises Unbalanced.
    """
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
        text = edit(_BETWEEN_PARTS.join(chunks[number] for number in numbers), old)
        for number, chunk in zip(numbers, text.split(_BETWEEN_PARTS), strict=True):
            chunks[number] = chunk
    return "".join([parts[0], *(marker + chunk for marker, chunk in zip(markers, chunks, strict=True))])
