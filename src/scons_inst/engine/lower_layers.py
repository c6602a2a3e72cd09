"""Definitions that rely on those of a header below their own, although they call no template of that.

    #include <math.h>                                                     // scalar.tpp
    template <class T> T Vec<T>::norm() const { return abs(x); }          // vec.tpp; vec.h includes scalar.h

Their author always had both files, and so `abs(double)`. The lower file is read too if it brings an overload or a macro
of a name that the upper one uses. That is a use of it, although no symbol shows one.
"""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace

from scons_inst.cache.compiles import Task
from scons_inst.cache.reads import Reads
from scons_inst.cxx import filenames
from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.outline import Outline
from scons_inst.cxx.preprocessed import MAIN, FileText
from scons_inst.cxx.signatures import is_announced
from scons_inst.cxx.words import identifiers
from scons_inst.engine.locate import Context, Locator, placed_after
from scons_inst.engine.records import Definitions, Plan, Scan
from scons_inst.engine.scanner import DoesNotPreprocess, Scanner

_log = logging.getLogger(__name__)


def _defines_a_template(found: Declaration) -> bool:
    return found.is_template and found.is_definition and found.kind is not Kind.TYPE


def unread_below(locator: Locator, context: Context, upper: Iterable[Definitions]) -> Iterator[Definitions]:
    """The definitions of the project's headers that these files, or their own headers, include."""
    roots = tuple(path for each in upper for path in (each.header, each.path) if path != MAIN)
    for header in context.includes.possible(roots):
        if header in context.scan.after and filenames.is_header(header) and not header.startswith("/usr/"):
            files = locator.completing(header, None, context, _defines_a_template)
            yield from placed_after(header, files if len(files) == 1 and header not in roots else (), context.scan)


def _has_more_than_members(outline: Outline, file: Definitions, context: Context) -> bool:
    included = context.includes.targets(file.path)
    if any(path not in context.scan.after for path in included) or outline.macros.keys() - {outline.guard}:
        return True
    return any(not (found.qualifier or is_announced(found, context.scan.after)) for found in outline.declarations)


def _tested_in(outline: Outline) -> frozenset[str]:
    conditions = [each.rest for each in outline.directives if each.keyword.startswith(("if", "elif"))]
    return identifiers(" ".join(conditions))


def _names_brought(text: FileText, scan: Scan) -> Iterator[str]:
    """Those to which the text gives a further meaning."""
    for found in text.outline.declarations:
        if found.kind is Kind.USING or (found.kind is Kind.FUNCTION and not text.is_standard and not found.qualifier):
            is_known = found.name in scan.after.words or found.name in scan.after.installed_words
            if (is_known or found.name.startswith("operator")) and not is_announced(found, scan.after):
                yield found.name


def relied_on(
    reads: Reads, scanner: Scanner, locator: Locator, plan: Plan, context: Context
) -> Task[list[Definitions]]:
    """The unread files below the plan's inserted ones that may change what those mean."""
    scan, source = context.scan, plan.owner.source
    if not plan.owned and not (source and source.rescued_with):
        return []
    inserted = {each.path for each in scan.layout.insertions}
    upper = [each for each in plan.definitions if each.path in inserted and not each.path.startswith("/usr/")]
    lower = [
        each
        for each in unread_below(locator, context, upper)
        if _has_more_than_members(reads.outline(each.path), each, context)
    ]
    if not lower:
        return []
    try:
        whole = yield from scanner.scan(replace(plan, extra=(*plan.extra, *lower)))
    except DoesNotPreprocess:
        return []
    added = [text for text in scan.after.beyond(scan.before) if text.path != MAIN and not text.is_installed]
    used = frozenset[str]().union(*(text.words for text in added))
    called = frozenset[str]().union(*(text.outline.free_words for text in added))
    tested = frozenset[str]().union(*(_tested_in(reads.outline(text.path)) for text in added))
    found = []
    for text in (each for each in whole.after.texts if each.path not in scan.after):
        names = [name for name, _ in text.macros if name in tested and not text.is_standard]
        for name in _names_brought(text, scan):
            names += [name] if name in (called if text.is_standard else used) or name.startswith("operator") else []
        for each in (each for each in lower if names and each.path in whole.after.ancestors(text.path)):
            _log.info("%s: its definitions may use %s from %s", plan.owner.name, names[0], text.path)
            found.append(each)
    return list(dict.fromkeys(found))
