"""Files of definitions that only the compiler's errors lead to, since no object comes about without them.

    template <class T> int total(List<T>& list) { list.each([&](T item) { ... }); }        // total.tpp

No other object could have `each` for that lambda, so GCC rejects this unless it has read list.tpp.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from scons_inst.cxx import filenames
from scons_inst.cxx.preprocessed import MAIN
from scons_inst.cxx.words import identifiers
from scons_inst.engine.declaring import placed_after
from scons_inst.engine.locate import Context, Locator
from scons_inst.engine.records import Definitions
from scons_inst.names.instance import Instance
from scons_inst.names.written import instance_in_message
from scons_inst.toolchain.diagnostics import Error

NEVER_DEFINED = re.compile(
    r"(?:error|warning): (?:(?:inline )?function |variable )?['‘]([^\n]*?)['’]"
    r"(?:, declared using \w+ type[^\n]*, is)? (?:used but n|is used but not defined|has internal linkage but is not)"
)
_UNKNOWN_NAME = re.compile(
    r"declar|not a member|no (member|template|type) named|not name a|unknown type|incomplete|no match"
)


def undefined_templates(output: str) -> list[Instance]:
    """Those that the compiler misses itself, since no other object could have them."""
    return list(filter(None, map(instance_in_message, dict.fromkeys(NEVER_DEFINED.findall(output)))))


def never_defined(locator: Locator, context: Context, output: str) -> Iterator[Definitions]:
    """For a definition that passes its own lambda or local type to another template."""
    tried = [MAIN, *context.scan.after.includers]
    for instance in undefined_templates(output):
        files = locator.next_candidates(instance, context, tried) or ()
        if files and set(files) <= set(locator.with_siblings(files[:1], instance, context)):
            yield from locator.place(files[:1], instance, context)


def named_by(
    errors: Sequence[Error], named: Collection[str], locator: Locator, context: Context
) -> Iterator[Definitions]:
    """For one that needs another header's nested class, constant or deduced type. The output has `named` some files."""
    scan, words = context.scan, identifiers(" ".join(error.message for error in errors))
    headers = {path for word in words for path, _ in scan.after.declarations(word)}.union(named)
    for header in sorted(each for each in headers if each in scan.after and filenames.is_header(each)):
        files = locator.completing(header, words, context)
        yield from placed_after(header, files if len(files) == 1 else (), scan)


def lacks_a_name(errors: Sequence[Error]) -> bool:
    return any(_UNKNOWN_NAME.search(error.message) for error in errors)
