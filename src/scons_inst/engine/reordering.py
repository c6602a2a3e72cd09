"""Doubts about a header that the source has anyway, and that the definitions make it read earlier.

    #include "Box.h"        // Box.tpp includes log.h
    #include "plugin.h"
    #include "log.h"

With the definitions, log.h overtakes plugin.h. Each sees other declarations than before, and their variables are set up
in the other order.
"""

from collections import defaultdict
from collections.abc import Iterator

from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.effects import may_start_something
from scons_inst.cxx.preprocessed import FileText
from scons_inst.cxx.signatures import types_in
from scons_inst.engine.macro_changes import pragmas_in_force
from scons_inst.engine.records import Scan
from scons_inst.engine.relevance import Doubt


def swapped(scan: Scan) -> dict[FileText, list[FileText]]:
    """For each header, those that come to their end on its other side. Two installed ones do not count."""
    before, after = scan.before.finished, scan.after.finished
    texts = [text for text in scan.before.texts if text.code.strip() and text.path in before and text.path in after]
    texts.sort(key=lambda text: before[text.path])
    found, latest = defaultdict(list), -1
    for number, text in enumerate(texts):
        for earlier in texts[:number] if after[text.path] < latest else ():
            if after[earlier.path] > after[text.path] and not (earlier.is_installed and text.is_installed):
                found[text].append(earlier)
                found[earlier].append(text)
        latest = max(latest, after[text.path])
    return found


def _may_see(text: FileText, found: Declaration) -> bool:
    """Whether it could matter to the file on which side of it the declaration stands."""
    return found.name.startswith("operator") or found.name in text.outline.free_words


def _about_declaration(found: Declaration, text: FileText, others: list[FileText]) -> Iterator[Doubt]:
    if found.qualifier or found.is_specialization or not found.name:
        return
    names = types_in(found) if found.name.startswith("operator") else frozenset([found.name])
    is_directive = found.kind is Kind.USING and found.arguments[:1] == ("namespace",)
    if not (other := next((each for each in others if is_directive or _may_see(each, found)), None)):
        return
    message = f"{text.path} and {other.path} change places, and the first declares {found.name}"
    if is_directive:
        yield Doubt(message, frozenset(found.namespace))
    elif found.kind is Kind.TYPE:
        if found.is_definition:
            yield Doubt(message, names if ":" in found.body.partition("{")[0] else names | {"delete"})
    elif found.kind in (Kind.FUNCTION, Kind.USING) and not found.name.startswith("operator"):
        yield Doubt(message, function=found.name)
    else:
        yield Doubt(message, names)


def past_own_code(scan: Scan) -> str:
    """How a header overtakes code of the source itself. Empty if none does."""
    before, after = scan.before, scan.after
    for path in before.headers:
        earlier = after.anchors.get(path, before.anchors[path])
        if earlier < before.anchors[path] and before.has_code_between(earlier, before.anchors[path]):
            return f"{path} is read before code of the source that it used to follow"
    return ""


def about_order(scan: Scan) -> Iterator[Doubt]:
    for text, others in swapped(scan).items():
        if not text.is_standard and pragmas_in_force(text.pragmas):
            yield Doubt(f"{text.path} leaves a pragma in force, and changes places with {others[0].path}")
        if not text.is_standard and may_start_something(text.outline):
            for other in (each for each in others if not each.is_standard and may_start_something(each.outline)):
                yield Doubt(f"{text.path} and {other.path} would set up their variables in the other order")
        for found in text.outline.declarations if text.is_standard or not text.is_installed else ():
            yield from _about_declaration(found, text, [each for each in others if not each.is_standard])
