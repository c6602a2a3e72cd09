"""Instances as a careful person would declare them: real return types, and no library internals.

The engine has the compiler work out a return type: `template decltype(...)::type Box<int>::get() const;`. To learn
it, a source is compiled that only names the type in a symbol, `tell<1, decltype(...)::type>`.
"""

import functools
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from scons_inst.cache.compiles import Compiled, Task
from scons_inst.engine import probe
from scons_inst.engine.main import Engine
from scons_inst.engine.records import Layout, Owner
from scons_inst.engine.scanner import DoesNotPreprocess
from scons_inst.features.word_size import LONG, WrittenTypes
from scons_inst.names import demangler as ast
from scons_inst.names.instance import Instance, instance_of
from scons_inst.names.spelling import HELPERS, Spelling
from scons_inst.names.typenames import declared, spaced, spell, tidy

_INTERNAL = re.compile(r"\b(?:std::(?:\w+::)*_[_A-Z]|__gnu_cxx)|\(anonymous|'lambda|'unnamed")


def tell(engine: Engine, owner: Owner, types: Sequence[str], flags: Sequence[str] = ()) -> Task[Compiled]:
    """Compile the owner's headers with one line for each type. Access is not checked in them."""
    lines = [f"template void {HELPERS}::tell<{number}, {text} >();" for number, text in enumerate(types)]
    flags = ["-w", "-fno-lto", "-O0", "-g0", *flags]
    return (yield engine.copier.compilation(owner, owner.text, Layout(), numbering=None, flags=flags, lines=lines))


def told(engine: Engine, compiled: Compiled) -> dict[int, ast.Node]:
    """The types in the object of such a source, by their number."""
    types = {}
    for module in [] if compiled.status else engine.reads.modules(compiled.path, noted=False):
        for symbol in module.defined:
            instance = instance_of(symbol) if f"{HELPERS}4tell" in symbol else None
            if instance and isinstance(name := instance.parts[-1], ast.Template):
                types[int(spell(name.arguments[0]))] = name.arguments[1]
    return types


def _types_of(engine: Engine, owner: Owner, names: Sequence[str]) -> Task[dict[str, str]]:
    """Of those names that stand for a type."""
    outcome = yield from probe.without_failing_lines(names, functools.partial(tell, engine, owner))
    return {outcome[0][number]: spell(node) for number, node in told(engine, outcome[1]).items()} if outcome else {}


def _needs_telling(spelling: Spelling) -> bool:
    return spelling.is_explicit and bool(re.search(r"decltype|::type$|\(", spelling.result))


def _plain(old: Spelling, instance: Instance, told_type: ast.Node | None, *, is_cxx98: bool) -> Spelling:
    def tidied(text: str) -> str:
        text = tidy(text)
        return spaced(text) if is_cxx98 else text.replace("__decltype", "decltype")

    if told_type is None:
        return Spelling(tidied(old.declarator), tidied(old.result), old.frame)
    if isinstance(told_type, ast.Function) and told_type.returns:
        # One spelling gives the type of the whole function, and leaves the parameters out of the declarator.
        parameters = Instance("", instance.form, instance.parts, told_type).parameters
        declarator = f"{old.declarator}({', '.join(parameters)}){told_type.suffix}"
        return Spelling(declared(tidied(spell(told_type.returns)), tidied(declarator)))
    return Spelling(declared(tidied(spell(told_type)), tidied(old.declarator)))


class PlainSpellings:
    """For each spelling that has worked, the plainest that the compiler has not rejected."""

    def __init__(self, *, may_name_internals: bool = False) -> None:
        self._may_name_internals = may_name_internals
        self._choices: dict[Spelling, list[Spelling]] = {}
        self._sized: set[Spelling] = set()
        self._rejections: Counter[Spelling] = Counter()

    def learn(self, engine: Engine, owner: Owner, worked: Sequence[tuple[Spelling, Instance]]) -> Task[None]:
        """The owner's text must declare all that they name. If it does not compile, nothing is learnt."""
        new = {spelling: instance for spelling, instance in worked if spelling not in self._choices}
        asked = list(filter(_needs_telling, new))
        types = told(engine, (yield from tell(engine, owner, [each.result for each in asked]))) if asked else {}
        results = {asked[number]: node for number, node in types.items()}
        is_cxx98 = owner.command.is_cxx98
        for old, instance in new.items():
            if old in results or old not in asked:
                result = results.get(old)
                if result is not None and not self._may_name_internals and _INTERNAL.search(tidy(spell(result))):
                    result = None
                plain = [_plain(old, instance, told_type, is_cxx98=is_cxx98) for told_type in (result, None)]
                self._choices[old] = list(dict.fromkeys([*plain, old]))

    def learn_word_sizes(
        self, engine: Engine, owner: Owner, askers: Mapping[Spelling, tuple[Instance, str]]
    ) -> Task[None]:
        """After `learn`. Each spelling that has worked comes with its instance and the code of its owner."""
        new = [each for each in askers if each not in self._sized and LONG.search(self.of(each).declaration)]
        if not new:
            return
        try:
            seen = yield from engine.scanner.read(owner)
        except DoesNotPreprocess:
            return
        written = {each: WrittenTypes(askers[each][0], seen, askers[each][1]) for each in new}
        names = sorted({name for each in written.values() for name in each.names})
        types = yield from _types_of(engine, owner, names)
        for each in filter(self._choices.__contains__, new):
            self._sized.add(each)
            sized = written[each].respelt(self._choices[each][0], types)
            self._choices[each] = list(dict.fromkeys([sized, *self._choices[each]]))

    def forget_rejections(self) -> None:
        self._rejections.clear()

    def choices(self, worked: Spelling) -> list[Spelling]:
        return self._choices.get(worked, [worked])

    def of(self, worked: Spelling) -> Spelling:
        return self.choices(worked)[self._rejections[worked]]

    def reject(self, worked: Spelling) -> bool:
        """Go back towards the spelling that has worked. False if that is the one in use."""
        if self.of(worked) == worked:
            return False
        self._rejections[worked] += 1
        return True
