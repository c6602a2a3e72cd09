"""Whether the files of one request could change the meaning of another's, were both compiled together.

It goes by names, without a full parser.
"""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.outline import Outline, merged
from scons_inst.cxx.words import BUILTIN_WORDS, identifiers
from scons_inst.engine.context import Context
from scons_inst.engine.effects import Names
from scons_inst.engine.hooks import EVERYTHING, Hook, Way, hook_identities, hook_of, user_types
from scons_inst.engine.in_play import types_in_play
from scons_inst.lazy import cache_until_exit, lazy

_MATH = "abs fabs sqrt pow exp log log10 sin cos tan asin acos atan atan2 sinh cosh tanh floor ceil fmod round"
_GLOBAL_OVERLOADS = {"math.h": _MATH.split(), "stdlib.h": ["abs", "div"]}
_LIBRARY_OVERLOADS = frozenset([*_MATH.split(), "div", "swap", "isnan", "isinf", "operator"])
_FEW_FILES = 60
_STREAM_OPERATORS = ("operator<<", "operator>>")
_UNEVALUATED = re.compile(r"\brequires\b[^{;]*\{[^}]*\}|\b(?:decltype|sizeof|noexcept)\s*\((?=[^;{)]*\()[^;{]*")


def _may_convert(found: Declaration) -> bool:
    is_class = "enum" not in found.specifiers
    return not is_class or bool(re.search(r"\boperator\s+(?!new|delete)\w", found.body))


_words_of_macro = cache(identifiers)


def _is_followed(found: Declaration) -> bool:
    """A plain function means what it meant where it was defined."""
    return found.kind is not Kind.FUNCTION or found.is_template or found.is_specialization


@cache_until_exit
def _converted_from(found: Declaration) -> frozenset[str]:
    """The words in the heads of a class's constructors that are not explicit."""
    statements = (text for text in re.split(r"[;{}]", found.body) if found.name in text and "explicit" not in text)
    heads = (re.match(rf"(.*?)\b{re.escape(found.name)}\s*\(([^)]*)", text, re.DOTALL) for text in statements)
    words = identifiers(" ".join(f"{head[2]} {'template' * ('template' in head[1])}" for head in heads if head))
    return words - (BUILTIN_WORDS - {"template"})


@cache_until_exit
def _detected(outline: Outline) -> frozenset[str]:
    """The names and operators in expressions that a template may merely test."""
    may_test = not outline.used_words.isdisjoint(("requires", "decltype", "sizeof", "noexcept"))
    tested = " ".join(_UNEVALUATED.findall(outline.code)) if may_test else ""
    return identifiers(tested) | frozenset(re.findall(r"<<=?|>>=?|[-+*/%^&|!=<>]=|&&|\|\||[-+*/%^&|!<>~]", tested))


class Scene:
    """All that some instances are compiled with if they stay by themselves."""

    def __init__(
        self, context: Context, added: Mapping[str, Outline], definitions: Iterable[str], arguments: frozenset[str]
    ) -> None:
        """`added` holds the definitions and all that comes with them; `arguments` the template arguments' words."""
        self.definitions = [added[path] for path in definitions]
        self.context = context
        self.added = added
        self.files = {**context.headers, **added}
        self.arguments = arguments
        self._verdicts: dict[tuple[int, bool], tuple[Hook, bool]] = {}
        self._written: dict[object, list[Hook]] = {}

    @lazy
    def words(self) -> frozenset[str]:
        return self._gather_words()

    def all_words(self) -> frozenset[str]:
        """A small scene does not keep them, for there may be thousands of scenes."""
        return self.words if len(self.files) > _FEW_FILES else self._gather_words()

    def _gather_words(self) -> frozenset[str]:
        guards = [outline.guard for outline in self.files.values() if outline.guard]
        return frozenset().union(
            *(outline.words for outline in self.files.values()), guards, self.arguments, ["operator", EVERYTHING]
        )

    def mentions(self, word: str) -> bool:
        if len(self.files) > _FEW_FILES:
            return word in self.words
        is_in_a_file = any(word in outline.words or word == outline.guard for outline in self.files.values())
        return is_in_a_file or word in self.arguments or word in ("operator", EVERYTHING)

    @lazy
    def by_name(self) -> dict[str, Sequence[Declaration]]:
        return merged(outline.by_name for outline in self.files.values())

    @property
    def names(self) -> Names:
        return Names(lambda name: self.by_name.get(name, ()), lambda name: self._macro_texts.get(name, ()))

    @lazy
    def _macro_texts(self) -> dict[str, Sequence[str]]:
        return merged(outline.macros for outline in self.files.values())

    @lazy
    def template_words(self) -> set[str]:
        """The words that its instances can come to, from name to name through declarations and macros."""
        starts = self.definitions or self.files.values()
        found = {"operator", *self.arguments}.union(*(outline.words for outline in starts))
        # An operator is used without its name.
        waiting = [*found, *(name for name in self.by_name if name.startswith("operator"))]
        for word in waiting:
            bodies = [d.body_words for d in self.by_name.get(word, ()) if _is_followed(d)]
            bodies += map(_words_of_macro, self._macro_texts.get(word, ()))
            new = frozenset[str]().union(*bodies) - found if bodies else ()
            found.update(new)
            waiting += new
        return found

    @lazy
    def words_run(self) -> set[str]:
        """Those of its instances, and of the headers' plain functions that these may call."""
        found, waiting = set(self.template_words), list(self.template_words)
        for word in waiting:
            new = frozenset[str]().union(*(d.body_words for d in self.by_name.get(word, ()) if not _is_followed(d)))
            waiting += new - found
            found |= new
        return found

    @lazy
    def settings(self) -> list[Hook]:
        """The hooks that stand in no header: those among the source's includes, and the standard library's."""
        hooks = [
            Hook(Way.MACRO if line.macro else Way.DIRECTIVE, line.macro, prelude.settings)
            for prelude in self.context.preludes
            for line in prelude.settings
            if line.macro is not None
        ]
        for name in {os.path.basename(p) for p in self.context.standard_headers if "/c++/" in p} & {*_GLOBAL_OVERLOADS}:
            hooks += [Hook(Way.OVERLOAD, function, function) for function in _GLOBAL_OVERLOADS[name]]
        return hooks

    def reached_from(self, words: frozenset[str]) -> set[str]:
        """The words, those of the classes and aliases that they name, and so on."""
        found, waiting = set(words), list(words)
        for word in waiting:
            for declared in self.by_name.get(word, ()):
                new = declared.body_words - found if declared.kind in (Kind.TYPE, Kind.ALIAS) else frozenset()
                found |= new
                waiting += new
        return found

    @lazy
    def _types_in_play(self) -> set[str]:
        words = self.reached_from(self.arguments).union(*(outline.words for outline in self.definitions))
        return types_in_play(words, self.names, self.files.values())

    @lazy
    def _live_words(self) -> set[str]:
        """Without those that stand only in macros which nothing uses."""
        found = {*self.arguments}.union(*(outline.used_words for outline in self.files.values()))
        waiting = list(found & self._macro_texts.keys())
        for name in waiting:
            new = frozenset[str]().union(*map(_words_of_macro, self._macro_texts[name])) - found
            found |= new
            waiting += new & self._macro_texts.keys()
        return found | {outline.guard for outline in self.files.values() if outline.guard}

    def _is_passed(self, overload: Hook, owner: "Scene") -> bool:
        """Whether its classes are all in play."""
        declared = [found for word in overload.types for found in owner.by_name.get(word, ())]
        aliased = frozenset[str]().union(*(found.body_words for found in declared if found.kind is Kind.ALIAS))
        classes = {
            word for word in overload.types | aliased if any(d.kind is Kind.TYPE for d in owner.by_name.get(word, ()))
        }
        return classes <= self._types_in_play

    def has(self, hook: Hook) -> bool:
        word = hook.name.lstrip("~")
        named = (o for o in self.files.values() if word in o.words or word in o.macros or word in (o.guard, EVERYTHING))
        own = map(hook_identities, named)
        return any(hook.identity == each.identity for each in self.settings) or any(hook.identity in ids for ids in own)

    def declared_by(self, call: Declaration) -> list[Declaration]:
        """A call of an unknown macro stands for itself."""
        expansions = self.context.expansions(call, self.added)
        return [found for outline in expansions for found in outline.declarations] if expansions else [call]

    def _is_within_reach(self, hook: Hook, owner: "Scene") -> bool:
        """False if it is for a class that only its owner has, and that no argument converts to."""
        for word in hook.types - self.arguments:
            if self._is_defined(word):
                continue
            own = [d for outline in self.context.code.values() for d in outline.by_name.get(word, ())]
            classes = [d for d in (own if owner is self else owner.by_name.get(word, ())) if d.kind is Kind.TYPE]
            taken = frozenset[str]().union(*map(_converted_from, classes))
            converts = hook.way is Way.OVERLOAD and not taken.isdisjoint(self.arguments | {"template"})
            if classes and not converts:
                return False
        return True

    def _is_named(self, types: frozenset[str]) -> bool:
        return all(any(word in outline.words for outline in self.definitions) for word in types)

    def is_changed_by(self, hook: Hook, owner: "Scene") -> bool:
        key = (id(hook), owner is self)
        if key not in self._verdicts:
            self._verdicts[key] = hook, self._judge(hook, owner)
        return self._verdicts[key][1]

    def _judge(self, hook: Hook, owner: "Scene") -> bool:
        if not self.mentions(hook.name) and not hook.sets_the_library and not hook.is_standard:
            return False
        match hook.way:
            case Way.SPECIALIZATION:
                is_used = hook.name in self.template_words or hook.is_standard
                matters = is_used and self._is_within_reach(hook, owner)
            case Way.USING:
                has_rivals = any(not found.qualifier for found in self.by_name.get(hook.name, ()))
                matters = hook.name in self.template_words and (has_rivals or hook.name in _LIBRARY_OVERLOADS)
            case Way.OVERLOAD:
                matters = self._may_be_called(hook) and self._is_within_reach(hook, owner)
                matters = matters and (owner is self or (self._is_passed(hook, owner) and self._can_do_without(hook)))
            case Way.MACRO:
                matters = hook.sets_the_library or hook.name in self._live_words
            case Way.NAME:
                is_completed = hook.name in self.arguments and not self._is_defined(hook.name)
                matters = is_completed or (hook.name in self.template_words and self._is_defined(hook.name))
            case Way.MACRO_CALL:
                assert isinstance(hook.identity, Declaration)
                matters = self._is_changed_by_macro(hook.identity, owner)
            case _:
                matters = True
        return matters and not self.has(hook)

    def _is_defined(self, name: str) -> bool:
        return any(d.is_definition and not d.qualifier for d in self.by_name.get(name, ()))

    def _can_do_without(self, overload: Hook) -> bool:
        """Whether a call that would pick the overload could compile in its absence, and so mean something else."""
        named = [d for word in overload.types for d in self.by_name.get(word, ())]
        named += [
            d for alias in named if alias.kind is Kind.ALIAS for w in alias.body_words for d in self.by_name.get(w, ())
        ]
        classes = [found for found in named if found.kind is Kind.TYPE]
        if not classes and overload.function in _STREAM_OPERATORS and overload.types and not overload.is_standard:
            # It is for a nested type, or an alias that only its owner has.
            return overload.types <= self._types_in_play
        if not classes or overload.is_standard or any(map(_may_convert, classes)):
            return True
        if any(overload.function.removeprefix("operator") in _detected(outline) for outline in self.files.values()):
            return True
        bases = identifiers(" ".join(found.body.partition("{")[0] for found in classes)) - BUILTIN_WORDS
        if "std" in bases:
            return True
        own = bases | {found.name for found in classes}
        return any(self._accepts_others(rival, own) for rival in self.by_name.get(overload.function, ()))

    def _accepts_others(self, function: Declaration, types: frozenset[str]) -> bool:
        if function.kind is not Kind.FUNCTION or function.qualifier:
            return False
        heads = [[t for t in tokens if t not in ("const", "&", "&&", "*")] for tokens in function.parameter_types]
        generic = [
            len(head) == 1 and head[0] in {*function.template_parameters, "auto", "...", "void"} for head in heads
        ]
        is_stream = function.name in _STREAM_OPERATORS
        if is_stream and any(generic[1:]) and (generic[0] or "stream" in "".join(heads[0])):
            return True
        taken = [d for word in user_types(function) - types for d in self.by_name.get(word, ()) if d.kind is Kind.TYPE]
        converts = any(not types.isdisjoint(_converted_from(found)) for found in taken)
        return converts or (not is_stream and any(generic)) or not types.isdisjoint(function.type_words)

    def _may_be_called(self, overload: Hook) -> bool:
        if overload.name not in self.template_words:
            return overload.is_standard
        has_rivals = overload.name in self.by_name or overload.name in _LIBRARY_OVERLOADS
        return bool(overload.types) or has_rivals or self._is_named(frozenset([overload.name]))

    def _hooks_of(self, call: Declaration) -> list[Hook]:
        """Most calls, such as those that open a namespace, are the same in every header."""
        key = (call.name, call.arguments, call.scope)
        if key not in self._written:
            self._written[key] = [hook for found in self.declared_by(call) if (hook := hook_of(found))]
        return self._written[key]

    def _is_changed_by_macro(self, call: Declaration, owner: "Scene") -> bool:
        return any(
            self.is_changed_by_unknown(hook) if hook.way is Way.MACRO_CALL else self.is_changed_by(hook, owner)
            for hook in owner._hooks_of(call)
        )

    def is_changed_by_unknown(self, call: Hook) -> bool:
        return not call.types.isdisjoint(self.arguments)

    @lazy
    def macro_order(self) -> dict[tuple[str, str], bool]:
        """For a header that tests a macro which it does not bring along: whether the macro came first."""
        definers: dict[str, str] = {}
        for path, outline in reversed(self.files.items()):
            definers.update(dict.fromkeys([*outline.macros, outline.guard or ""], path))
        rank = {path: number for number, path in enumerate(self.files)}
        return {
            (path, name): rank[definers[name]] < rank[path]
            for path, outline in self.files.items()
            for name in outline.tested_macros & definers.keys()
            if definers[name] not in self.context.includes.brought_by(path)
        }
