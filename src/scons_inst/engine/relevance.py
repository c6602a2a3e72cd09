"""Which doubts concern one source.

Definitions may bring hundreds of overloads with the headers that they include. One for `Complex` matters only to a
source whose code comes to use that name. What counts as its code is taken from its object as well as from its text, so
that a function is seen even if nothing names it.
"""

from dataclasses import dataclass

from scons_inst.cache.reads import Reads
from scons_inst.cxx.declaration import Kind
from scons_inst.cxx.preprocessed import Preprocessed
from scons_inst.cxx.usage import Usage, Use
from scons_inst.engine.macro_changes import mentioned, pastes_names
from scons_inst.engine.placement import names_in, symbols_of, words_in
from scons_inst.engine.records import Owner, Scan

_LEAVES_NO_CALL = frozenset({"constexpr", "consteval", "always_inline", "__always_inline__"})


@dataclass(frozen=True)
class Doubt:
    text: str
    """Such as `Name.tpp specializes text`."""
    words: frozenset[str] = frozenset()
    """It stands only if the source comes to use all these names."""
    function: str = ""
    """And only if that may call a function of this name that is not a member."""
    is_by_instantiation: bool = False
    """Code that is compiled and then dropped counts too, as an inline constructor that nothing calls."""

    @property
    def names(self) -> frozenset[str]:
        return (self.words | {self.function}) - {""}


def _would_show(function: str, before: Preprocessed) -> bool:
    """Whether an unoptimised object that calls a function of this name has a symbol for it."""
    rivals = [found for _, found in before.declarations(function) if found.kind is Kind.FUNCTION]
    words = {word for found in rivals for word in (*found.specifiers, *found.body.partition("{")[0].split())}
    return bool(rivals) and words.isdisjoint(_LEAVES_NO_CALL)


def concerning(doubts: list[Doubt], owner: Owner, scan: Scan, reads: Reads) -> list[Doubt]:
    """Those about names that the source uses, itself or through the project's headers."""
    before, names = scan.before, {name for doubt in doubts for name in doubt.names}
    if not names:
        return doubts
    # Without optimisation, the object shows each member that a library's template calls.
    called_by_libraries = before.installed_words if owner.command.is_optimised else frozenset[str]()
    usage = Usage([text for text in before.texts if not text.is_installed], called_by_libraries)
    written = mentioned(owner, before.macros_leading_to(usage.leading_to(names)), reads)
    own = written | Use.of(" ".join(before.macro_bodies(written.words)))
    if pastes_names(owner, before, reads):
        own |= Use(frozenset(names), frozenset(names))
    defined, undefined = symbols_of(owner, reads)
    emitted = usage.of(own | Use(usage.declared & words_in(defined), frozenset()))

    def has_symbol(function: str) -> bool:
        # A hoisted object lacks the calls that its instances make.
        is_hoisted = bool(owner.source and owner.source.extern_templates)
        return is_hoisted or any(names_in(each)[-1:] == [function] for each in defined | undefined if function in each)

    def may_call(function: str) -> bool:
        if function not in emitted.free_words:
            return False
        if function in own.free_words or function in emitted.unevaluated or owner.command.is_optimised:
            return True
        return has_symbol(function) or not _would_show(function, before)

    def stands(doubt: Doubt) -> bool:
        use = compiled if doubt.is_by_instantiation else emitted
        return doubt.words <= use.words and (not doubt.function or may_call(doubt.function))

    compiled = usage.of(emitted | usage.plain_code) if any(each.is_by_instantiation for each in doubts) else emitted
    return list(filter(stands, doubts))
