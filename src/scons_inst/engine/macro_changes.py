"""What definitions leave behind in the preprocessor: macros and pragmas that reach the text after them."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from scons_inst.cache.reads import Reads
from scons_inst.cxx.preprocessed import MAIN, UNDEFINED, FileText, Preprocessed
from scons_inst.cxx.usage import Use
from scons_inst.cxx.words import identifiers
from scons_inst.engine.records import Owner, Scan

_PASSING_PRAGMA = re.compile(
    r"once|message|warning|comment|mark|(end)?region|(push|pop)_macro|(no)?unroll|omp (?!declare|begin|requires)"
    r"|(GCC|clang) (diagnostic|warning|poison|system_header|ivdep|unroll|loop)"
)
_LASTING_PRAGMA = re.compile(r"\b(pack|ms_struct|scalar_storage_order|optimize|target|visibility|STDC|fp)\b")
_PASTE = re.compile(r"(\w+)\s*##\s*(?=(\w+))")


def mentioned(owner: Owner, words: Collection[str], reads: Reads) -> Use:
    """Those of the words that the source's own text holds, cut bodies included."""
    return Use(*reads.mentions(owner.source.path, words)) if owner.source else Use(frozenset(), frozenset())


def _set_in_another_order(old: Preprocessed, new: Preprocessed, unsettled: set[str]) -> set[str]:
    """The macros to which several headers give a value, and now another one last."""

    def last(seen: Preprocessed) -> dict[str, frozenset[str]]:
        found: dict[str, frozenset[str]] = {}
        for text in sorted(seen.texts, key=lambda text: seen.finished.get(text.path, -1)):
            own = [] if text.is_standard else [macro for macro in text.macros if macro[0] in unsettled]
            found |= {name: frozenset(body for each, body in own if each == name) for name, _ in own}
        return found

    now = last(new)
    return {name for name, bodies in last(old).items() if now.get(name) != bodies}


def pasting_macros(seen: Preprocessed) -> list[tuple[str, str]]:
    """Those that make a name of two, as `to_##kind` does."""
    macros = (macro for text in seen.texts if not text.is_standard for macro in text.macros)
    return [(name, body) for name, body in macros if "##" in body and _PASTE.search(body)]


def pastes_names(owner: Owner, before: Preprocessed, reads: Reads) -> bool:
    """With `to_##kind(x)`, a body may use any name."""
    pasting = {name for name, _ in pasting_macros(before)}
    return bool(pasting and mentioned(owner, before.macros_leading_to(pasting), reads).words)


def _may_paste(body: str, names: Collection[str]) -> bool:
    parameters, pieces = identifiers(body.partition(")")[0]), _PASTE.findall(body)
    starts = tuple(left for left, _ in pieces if left not in parameters)
    ends = tuple(right for _, right in pieces if right not in parameters)
    return bool(starts or ends) and any(each.startswith(starts) or each.endswith(ends) for each in names)


def change_by_macros(owner: Owner, scan: Scan, reads: Reads, earlier: Preprocessed | None = None) -> str:
    """How the preprocessor would read the owner's own text and headers otherwise. Empty if it would not.

    What had changed by an `earlier` step does not count.
    """
    earlier = earlier or scan.before
    for text in earlier.beyond(scan.after):
        if not text.is_standard and (text.path == MAIN or text.path in scan.before):
            return f"{text.path or owner.name} reads differently"
    old = earlier.macros
    settings = Counter([name for name, _ in old])
    changed = set()
    for name, body in old ^ scan.after.macros:
        if body != UNDEFINED or settings[name] > ((name, UNDEFINED) in old):
            changed.add(name)
    # An added file may repeat a step that a header has undone since.
    for text in scan.after.texts:
        if text.path != MAIN and not text.is_standard and text.path not in earlier:
            changed.update(name for name, _ in text.macros if settings[name] > 1)
    changed |= _set_in_another_order(earlier, scan.after, {name for name, count in settings.items() if count > 1})
    # The lines that set a switch in the source itself are not a use of it.
    changed -= {each.macro for each in owner.text.directives if each.keyword in ("define", "undef")} & {
        switch.macro for switch in scan.layout.switches
    }
    changed |= {name for name, body in pasting_macros(earlier) if _may_paste(body, changed)}
    for name in sorted(mentioned(owner, earlier.macros_leading_to(changed), reads).words):
        return f"the macro {name} changes in {owner.name}"
    return ""


def macros_with_lasting_pragmas(seen: Preprocessed) -> set[str]:
    """Those that may write a pragma which changes the layout or the code of what follows."""
    writing = seen.macros_leading_to({"_Pragma"})
    lasting = {name for name, body in seen.macros if name in writing and _LASTING_PRAGMA.search(body)}
    return seen.macros_leading_to(lasting)


def pragmas_in_force(texts: Sequence[FileText]) -> list[str]:
    """Without each push and its pop, and what those undo between them."""
    left: list[str] = []
    for pragma in (each for text in texts for each in text.pragmas if not _PASSING_PRAGMA.match(each)):
        family = _family(pragma)
        pushes = [at for at, each in enumerate(left) if "push" in each and _family(each) == family]
        if "pop" in pragma and pushes:
            left[pushes[-1] :] = [each for each in left[pushes[-1] :] if _family(each) != family]
        else:
            left.append(pragma)
    return left


def _family(pragma: str) -> str:
    """The same for all pragmas that one pop undoes."""
    if re.match(r"GCC (optimize|target|p\w+_options)", pragma):
        return "options"
    return re.split(r"\(|\bpush|\bpop", pragma)[0].strip()


def lasting_pragma(scan: Scan) -> str:
    """One that an added file leaves in force. Empty if there is none."""
    own = Counter((text.path, *text.pragmas) for text in scan.before.texts)
    added = []
    for text in scan.after.texts:
        own[text.path, *text.pragmas] -= 1
        if not text.is_standard and own[text.path, *text.pragmas] < 0:
            added.append(text)
    return "".join(pragmas_in_force(added)[:1])
