"""Whether a file that a header includes under a condition may be read after that header instead.

    #if BOX_INLINE_LEVEL >= 2
    #include "Box.tpp"
    #endif
    #undef BOX_CHECKS                   // which Box.tpp tests

Where the condition cannot be turned, the file is inserted. If the text shows that it would mean something else there,
the build stops.
"""

from collections.abc import Iterator
from itertools import zip_longest

from scons_inst.cache.include_graph import IncludeGraph
from scons_inst.cache.reads import Reads
from scons_inst.cxx.declaration import Kind
from scons_inst.cxx.outline import Include, Outline
from scons_inst.cxx.signatures import signature_of
from scons_inst.engine.records import Scan, Unit


def _later_changes(header: Outline, include: Include, file: Outline, scan: Scan) -> Iterator[str]:
    """What the header does to names that the file uses, after the conditional around the include."""
    later = header.directives[header.directives.index(include.directive) :]
    end = next((each for each in later if each.keyword == "endif" and each.depth == 0), later[-1])
    for directive in later[later.index(end) :]:
        if directive.keyword in ("define", "undef") and directive.macro in file.words - file.macros.keys():
            yield f"changes the macro {directive.macro} after that"
    functions = [each for each in header.declarations if each.kind is Kind.FUNCTION and not each.qualifier]
    for found in (each for each in functions if each.offset > end.offset and each.name in file.free_words):
        is_repeated = signature_of(found) in [signature_of(each) for each in functions if each.offset < end.offset]
        if not is_repeated and len(scan.before.declarations(found.name)) > 1 and found.name not in file.by_name:
            yield f"overloads {found.name} after that"


def _left_out(path: str, include: Include, scan: Scan, reads: Reads, includes: IncludeGraph) -> Iterator[str]:
    """Other files of definitions in the same branch, under a further condition."""
    header = reads.outline(path)
    own = header.conditions[include.directive]
    for other in header.includes:
        conditions, target = header.conditions[other.directive], includes.target(other, path)
        is_nested = conditions[: len(own)] == own and "".join(conditions[len(own) : len(own) + 1]).startswith("#if")
        if not (is_nested and target) or target in scan.after or includes.is_standard(target):
            continue
        if any(found.is_specialization for found in reads.outline(target).declarations):
            yield f"may include {target} with it"


def alternatives_to(path: str, header: str, reads: Reads, includes: IncludeGraph) -> list[str]:
    """The files that the header includes in the other branches of a conditional around this one."""
    outline, found = reads.outline(header), []
    nested = [each for each in outline.includes if each.directive.depth]
    for own in (outline.conditions[each.directive] for each in nested if includes.target(each, header) == path):
        for include in nested:
            pairs = zip_longest(own, outline.conditions[include.directive], fillvalue="")
            first_difference = next((pair for pair in pairs if pair[0] != pair[1]), ())
            target = includes.target(include, header)
            if target and not includes.is_standard(target) and any(each.startswith("#el") for each in first_difference):
                found.append(target)
    return found


def against_inserting(unit: Unit, reads: Reads, includes: IncludeGraph) -> str:
    """Why one of the unit's files must be read where its header includes it. Empty if none must."""
    # Without `uses_switches`, it did not compile there, or each file is to be compiled by itself.
    inserted = {each.path for each in unit.scan.layout.insertions if unit.plan.uses_switches and unit.plan.attempts}
    for each in (each for each in unit.plan.definitions if each.path in inserted and each.header):
        header = reads.outline(each.header)
        for include in header.includes:
            if not include.directive.depth or includes.target(include, each.header) != each.path:
                continue
            effects = [
                *_later_changes(header, include, reads.outline(each.path), unit.scan),
                *_left_out(each.header, include, unit.scan, reads, includes),
            ]
            if effects:
                condition = " ".join(header.conditions[include.directive])
                return f"{each.header} includes {each.path} under `{condition}`, and {effects[0]}"
    return ""
