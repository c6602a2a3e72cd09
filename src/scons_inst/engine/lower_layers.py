"""Definitions that rely on those of a header below their own, although they call no template of that.

    #include <math.h>                                                     // scalar.tpp
    template <class T> T Vec<T>::norm() const { return abs(x); }          // vec.tpp; vec.h includes scalar.h

Their author always had both files, and so `abs(double)`. The lower file is read too if it brings an overload or a macro
of a name that the upper one uses. That is a use of it, although no symbol shows one.
"""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse

from scons_inst.cache.compiles import Task
from scons_inst.cache.reads import Reads
from scons_inst.cxx import filenames
from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.effects import may_have_variables
from scons_inst.cxx.outline import Outline
from scons_inst.cxx.preprocessed import MAIN, FileText
from scons_inst.cxx.signatures import is_announced, types_in
from scons_inst.engine.declaring import placed_after
from scons_inst.engine.locate import Context, Locator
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
            files = locator.completing(header, None, context, _defines_a_template) if header not in roots else []
            # Several that lie elsewhere are rivals. A source that is compiled by itself keeps its helpers private.
            if len(files) == 1 or {os.path.dirname(path) for path in files} == {os.path.dirname(header)}:
                yield from placed_after(header, filterfalse(locator.is_compiled, files), context.scan)


def _has_more_than_members(outline: Outline, file: Definitions, context: Context) -> bool:
    included = context.includes.targets(file.path)
    if any(path not in context.scan.after for path in included) or outline.macros.keys() - {outline.guard}:
        return True
    return any(not (found.qualifier or is_announced(found, context.scan.after)) for found in outline.declarations)


@dataclass(frozen=True)
class _Upper:
    """The code that the inserted files have brought."""

    scan: Scan
    texts: Sequence[FileText]
    argument_words: frozenset[str]
    """Of the instances to be made."""

    def _may_apply(self, operator: Declaration) -> bool:
        sign, types = operator.name.removeprefix("operator").strip(), types_in(operator)
        is_written = any(sign in text.code for text in self.texts)
        return is_written and any(types & (text.words | self.argument_words) for text in self.texts)

    def may_use(self, found: Declaration, text: FileText) -> bool:
        """Whether the declaration gives a further meaning to a name in it."""
        after = self.scan.after
        if found.kind is Kind.USING and found.arguments[:1] == ("namespace",):
            return not text.is_installed and not may_have_variables(text.outline)
        if found.kind is not Kind.USING and (found.kind is not Kind.FUNCTION or text.is_standard or found.qualifier):
            return False
        if found.name.startswith("operator"):
            is_used = self._may_apply(found)
        else:
            is_used = any(found.name in (t.outline.free_words if text.is_standard else t.words) for t in self.texts)
            is_used = is_used and (found.name in after.words or found.name in after.installed_words)
        return is_used and not is_announced(found, after)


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
    code = _Upper(scan, added, frozenset[str]().union(*(each.instance.argument_words for each in plan.attempts)))
    readings = {(text.path, text.code) for text in whole.after.texts}
    reads_differently = any((text.path, text.code) not in readings for text in added if text.path in inserted)
    found = []
    for text in (each for each in whole.after.texts if each.path not in scan.after):
        has_its_macros = reads_differently and not text.is_standard and text.macros
        if has_its_macros or any(code.may_use(each, text) for each in text.outline.declarations):
            _log.info("%s: its definitions may rely on %s", plan.owner.name, text.path)
            found += [each for each in lower if each.path in whole.after.ancestors(text.path)]
    return list(dict.fromkeys(found))
