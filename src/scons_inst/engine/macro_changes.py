"""What definitions leave behind in the preprocessor: macros and pragmas that reach the text after them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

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
_OPTIMISER_PRAGMA = re.compile(r"GCC (optimize|target)|STDC|float_control(?!\(pop)|clang (fp|optimize)")
_OPTIMISER_MACROS = (b"__OPTIMIZE__", b"__OPTIMIZE_SIZE__", b"__NO_INLINE__")
_PUSH, _POP = (re.compile(rf"\b{word}(_options)?\b") for word in ("push", "pop"))
_POP_MACRO = re.compile(r'pop_macro\s*\(\s*"(\w+)')
_PASTE = re.compile(r"(\w+)\s*##\s*(?=(\w+))")


def mentioned(owner: Owner, words: Collection[str], reads: Reads) -> Use:
    """Those of the words that the source's own text holds, cut bodies included."""
    return Use(*reads.mentions(owner.source.path, words)) if owner.source else Use(frozenset(), frozenset())


def _with_other_values(old: Preprocessed, new: Preprocessed) -> set[str]:
    """The macros that are set several times, and end up otherwise where the source has code."""
    found = set[str]()
    for number, values in old.changing_macros.items():
        found.update(name for name, _ in values - new.changing_macros.get(number, values))
    return found


def _restored(text: FileText, reads: Reads) -> list[str]:
    """Clang's output does not show a `#pragma pop_macro`."""
    return _POP_MACRO.findall(" ".join(each.text for each in reads.outline(text.path).directives))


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


def _may_be_made_of_words(names: Collection[str], owner: Owner, seen: Preprocessed, reads: Reads) -> bool:
    """By `a##b`: whether the source or a macro has both the start and the end of one of the names."""
    cuts = {name: [(name[:at], name[at:]) for at in range(1, len(name))] for name in names}
    pieces = {piece for each in cuts.values() for cut in each for piece in cut}
    in_macros = (text.words_in_macros & pieces for text in seen.texts if not text.is_standard)
    known = mentioned(owner, pieces, reads).words.union(*in_macros, filter(str.isdigit, pieces))
    return any(
        any(start in known for start, _ in each) and any(end in known for _, end in each) for each in cuts.values()
    )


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
            changed.update(name for name in ([] if text.is_installed else _restored(text, reads)) if settings[name])
    changed |= _with_other_values(earlier, scan.after)
    # The lines that set a switch in the source itself are not a use of it.
    changed -= {each.macro for each in owner.text.directives if each.keyword in ("define", "undef")} & {
        switch.macro for switch in scan.layout.switches
    }
    own = changed & {name for text in scan.after.texts if not text.is_installed for name, _ in text.macros}
    pasting = pasting_macros(earlier)
    may_make_any = bool(pasting and own) and _may_be_made_of_words(own, owner, earlier, reads)
    changed |= {name for name, body in pasting if may_make_any or _may_paste(body, changed)}
    for name in sorted(mentioned(owner, earlier.macros_leading_to(changed), reads).words):
        return f"the macro {name} changes in {owner.name}"
    return ""


def macros_with_lasting_pragmas(seen: Preprocessed) -> set[str]:
    """Those that may write a pragma which changes the layout or the code of what follows."""
    writing = seen.macros_leading_to({"_Pragma"})
    lasting = {name for name, body in seen.macros if name in writing and _LASTING_PRAGMA.search(body)}
    return seen.macros_leading_to(lasting)


def pragmas_in_force(pragmas: Iterable[str]) -> list[str]:
    """Without each push and its pop, and what those undo between them."""
    left: list[str] = []
    for pragma in (each for each in pragmas if not _PASSING_PRAGMA.match(each)):
        family = _family(pragma)
        pushes = [at for at, each in enumerate(left) if _PUSH.search(each) and _family(each) == family]
        if pragma.startswith("GCC reset_options") and not pushes:
            left = [each for each in left if _family(each) != family]
        elif pragma.startswith("clang optimize on"):
            left = [each for each in left if not each.startswith("clang optimize")]
        elif _POP.search(pragma) and pushes:
            left[pushes[-1] :] = [each for each in left[pushes[-1] :] if _family(each) != family]
        else:
            left.append(pragma)
    return left


def under_an_optimiser_pragma(seen: Preprocessed) -> str:
    """Why a source must make its own instances, if one is in force at an include or at its end.

    GCC applies such a pragma to an explicit instantiation, and no comparison without optimisation shows it.
    """
    in_headers = [each for text in seen.texts[1:] if not text.is_standard for each in text.pragmas]
    for pragmas in (in_headers, *seen.own_pragmas_at_marks):
        for pragma in filter(_OPTIMISER_PRAGMA.match, pragmas_in_force(pragmas)):
            # GCC ignores the others.
            if pragma.startswith("GCC") or seen.is_on("__clang__"):
                return f"`#pragma {pragma.strip()}` is in force in it"
    return ""


def asking_about_the_optimiser(seen: Preprocessed, reads: Reads) -> str:
    """Why a compile at -O0 may not show the code of another level, as with `#ifdef __OPTIMIZE__`. Empty if it will."""
    for text in seen.texts:
        if text.path != MAIN and not text.is_installed:
            content = reads.read(text.path)
            for macro in _OPTIMISER_MACROS:
                if macro in content:
                    return f"{text.path} depends on {macro.decode()}"
    return ""


def _family(pragma: str) -> str:
    """The same for all pragmas that one pop undoes."""
    if re.match(r"GCC (optimize|target|\w+_options)", pragma):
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
    return "".join(pragmas_in_force(each for text in added for each in text.pragmas)[:1])
