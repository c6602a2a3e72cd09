"""What a file is to the source that it is put into: its definitions, an ordinary header, or the lesser of two rivals.

// Box.tpp
#include "box/sorting.tpp"          // a part, whose `static` variables exist once in a program
#include "logger.h"                 // a header, whose `static` variables each source has for itself
"""

from scons_inst.cache.include_graph import IncludeGraph
from scons_inst.cxx import filenames
from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.preprocessed import MAIN, FileText
from scons_inst.cxx.signatures import signature_of
from scons_inst.engine.companions import Companions
from scons_inst.engine.locate import Context, Locator
from scons_inst.engine.records import Scan, Unit
from scons_inst.engine.scanner import has_plain_functions
from scons_inst.names.written import instance_in_message


def _is_a_global(found: Declaration) -> bool:
    if found.kind is not Kind.VARIABLE or not found.is_definition:
        return False
    is_local = found.is_internal or (
        "const" in found.specifiers and not (found.qualifier or "extern" in found.specifiers)
    )
    return not (is_local or found.is_inline or found.is_template or found.is_specialization)


def _defines_for_another_file(text: FileText, scan: Scan) -> bool:
    for found in text.outline.template_definitions:
        if any(path != text.path for path, _ in scan.after.declarations((*found.qualifier, found.name)[0])):
            return True
    return False


def is_definitions(path: str, unit: Unit, companions: Companions, includes: IncludeGraph) -> bool:
    """Whether the file goes into one object of a program, if it has variables."""
    scan = unit.scan
    texts = [text for text in scan.after.texts if text.path == path]
    if any(each.switches for each in unit.plan.definitions if each.path == path):
        return True
    if any(has_plain_functions(text) or any(map(_is_a_global, text.outline.declarations)) for text in texts):
        # No two sources could include it.
        return True
    if not companions.is_definitions(path):
        return False
    if path not in scan.after or any(each.path == path for each in unit.plan.definitions):
        return True
    if filenames.is_header(path) and not any(_defines_for_another_file(text, scan) for text in texts):
        return False
    includer = scan.after.includers[path][0]
    if includer == MAIN or (scan.layout.switches and path in companions.conditional_includes(includer, includes)):
        return True
    return is_definitions(includer, unit, companions, includes)


def outranking(locator: Locator, context: Context, path: str, definitions: list[Declaration]) -> list[str]:
    """The files that the search prefers for the `definitions` of this one, as it does the real code to a mock."""
    rivals = []
    for found in definitions:
        scopes = "".join(f"{name}::" for name in found.namespace) + "".join(f"{name}<T>::" for name in found.qualifier)
        instance = instance_in_message(scopes + found.name + ("" if found.qualifier else "<T>"))
        if not instance or not locator.headers(instance, context):
            continue
        first = locator.next_candidates(instance, context, ()) or ()
        if path in first:
            return []
        for file in first:
            for rival in locator.definitions_in(file, instance):
                if rival.pattern == found.pattern if found.qualifier else signature_of(rival) == signature_of(found):
                    rivals.append(file)
    return rivals
