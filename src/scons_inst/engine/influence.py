"""Whether the files of one request could change the meaning of another's, were both compiled together.

It goes by names, so it errs towards keeping requests apart, which costs time and nothing else.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from scons_inst.engine.context import Context
from scons_inst.lazy import lazy
from scons_inst.source.declaration import Declaration, Kind
from scons_inst.source.outline import Outline
from scons_inst.source.words import BUILTIN_WORDS, identifiers

_MATH = "abs fabs sqrt pow exp log log10 sin cos tan asin acos atan atan2 sinh cosh tanh floor ceil fmod round"
_GLOBAL_OVERLOADS = {"math.h": _MATH.split(), "stdlib.h": ["abs", "div"]}
_LIBRARY_OVERLOADS = frozenset([*_MATH.split(), "div", "swap", "isnan", "isinf", "operator"])
_STANDARD_NAME = re.compile(r"\bstd :: (?:\w+ :: )*(\w+)")
_UNEVALUATED = re.compile(r"\brequires\b[^{;]*\{[^}]*\}|\b(?:decltype|sizeof|noexcept)\s*\((?=[^;{)]*\()[^;{]*")
_EVERYTHING = ""


class Way(Enum):
    MACRO = auto()
    SPECIALIZATION = auto()
    OVERLOAD = auto()
    USING = auto()
    NAME = auto()
    DIRECTIVE = auto()
    MACRO_CALL = auto()


class Hook(NamedTuple):
    """Something in a file that can act on code elsewhere."""

    way: Way
    name: str
    """It acts only on code that has this word. Empty if it needs none."""
    identity: object
    """A scene that has a hook with the same one is not changed by it."""
    types: frozenset[str] = frozenset()
    """It acts only where these types are in play."""
    function: str = ""
    """The full name of an overload, such as `operator<<`."""

    def __str__(self) -> str:
        return {
            Way.MACRO: f"the macro {self.name}",
            Way.SPECIALIZATION: f"a specialization of {self.name}",
            Way.OVERLOAD: f"an overload of {self.name}",
            Way.USING: f"a using-declaration of {self.name}",
            Way.NAME: f"the name {self.name}",
            Way.DIRECTIVE: "a pragma or a using-directive",
            Way.MACRO_CALL: "what a macro declares",
        }[self.way]


def _user_types(found: Declaration) -> frozenset[str]:
    tokens = [t for p in found.parameter_types for t in p] if found.kind is Kind.FUNCTION else found.arguments
    text = " ".join(tokens)
    scopes = re.findall(r"(\w+) ::", text)
    return found.type_words - {"size_t", *scopes, *_STANDARD_NAME.findall(text)}


def _word(name: str) -> str:
    return "operator" if name.startswith("operator") else name


def hook_of(found: Declaration) -> Hook | None:
    shape = (found.scope, found.qualifier, found.name, found.parameter_types)
    if found.kind is Kind.MACRO_CALL:
        types = identifiers(" ".join(found.arguments)) - BUILTIN_WORDS
        return Hook(Way.MACRO_CALL, _EVERYTHING, found, types) if found.name else None
    if found.is_specialization:
        types = _user_types(found) if found.kind is not Kind.FUNCTION or not found.qualifier else frozenset()
        return Hook(Way.SPECIALIZATION, _word(found.name), (shape, found.specifiers[-1:], found.arguments), types)
    if found.kind is Kind.USING:
        is_directive = found.name == "namespace" or found.arguments[:1] == ("namespace",)
        way, name = (Way.DIRECTIVE, _EVERYTHING) if is_directive else (Way.USING, _word(found.name))
        return Hook(way, name, (found.scope, found.arguments))
    if found.qualifier or not found.name:
        return None
    if found.kind is Kind.FUNCTION:
        identity = (shape, found.body) if found.is_internal else shape
        return Hook(Way.OVERLOAD, _word(found.name), identity, _user_types(found), found.name)
    return Hook(Way.NAME, found.name, (shape, found.arguments, found.body)) if found.is_definition else None


@cache
def hooks_in(outline: Outline) -> list[Hook]:
    hooks = [Hook(Way.MACRO, name, (name, texts)) for name, texts in outline.macros.items()]
    if outline.guard:
        hooks.append(Hook(Way.MACRO, outline.guard, outline))
    pragmas = [d.rest for d in outline.directives if d.keyword == "pragma"]
    lasting = tuple(p for p in pragmas if re.match(r"pack|GCC (optimize|target|visibility)|STDC|clang fp", p))
    if sum("push" in p for p in pragmas) == 0 and len(lasting) % 2:
        hooks.append(Hook(Way.DIRECTIVE, _EVERYTHING, outline))
    return hooks + [hook for found in outline.declarations if (hook := hook_of(found))]


@cache
def _hook_identities(outline: Outline) -> frozenset[object]:
    return frozenset(hook.identity for hook in hooks_in(outline))


def _may_convert(found: Declaration) -> bool:
    is_class = found.kind is Kind.TYPE and "enum" not in found.specifiers
    return not is_class or found.body.startswith(":") or bool(re.search(r"\boperator\s+(?!new|delete)\w", found.body))


@cache
def _detected(outline: Outline) -> frozenset[str]:
    """The names and operators in expressions that a template may merely test."""
    tested = " ".join(_UNEVALUATED.findall(outline.code))
    return identifiers(tested) | frozenset(re.findall(r"<<=?|>>=?|[-+*/%^&|!=<>]=|&&|\|\||[-+*/%^&|!<>~]", tested))


class Scene:
    """All that some instances are compiled with if they stay by themselves."""

    def __init__(
        self, context: Context, added: Mapping[str, Outline], definitions: Iterable[str], arguments: frozenset[str]
    ) -> None:
        """`added` holds the definitions and all that comes with them; `arguments` the template arguments' words."""
        self._definitions = [added[path] for path in definitions]
        self.context = context
        self.added = added
        self.files = {**context.headers, **added}
        self._arguments = arguments

    @lazy
    def words(self) -> frozenset[str]:
        guards = [outline.guard for outline in self.files.values() if outline.guard]
        return frozenset().union(*(outline.words for outline in self.files.values()), guards, ["operator", _EVERYTHING])

    @lazy
    def _by_name(self) -> dict[str, list[Declaration]]:
        named: dict[str, list[Declaration]] = defaultdict(list)
        for outline in self.files.values():
            for name, found in outline.by_name.items():
                named[name] += found
        return dict(named)

    @property
    def names(self) -> Iterable[str]:
        """All that it declares."""
        return self._by_name.keys()

    @lazy
    def template_words(self) -> frozenset[str]:
        """The words in templates, whose meaning can depend on what is declared elsewhere."""
        templates = [d for outline in self.files.values() for d in outline.declarations if d.is_template]
        directives = [" ".join(texts) for outline in self.files.values() for texts in outline.macros.values()]
        added = [outline.words for outline in self.added.values()]
        return identifiers(" ".join(directives)).union(*(d.body_words for d in templates), *added, ["operator"])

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

    def has(self, hook: Hook) -> bool:
        own = (_hook_identities(outline) for outline in self.files.values())
        return any(hook.identity == each.identity for each in self.settings) or any(hook.identity in ids for ids in own)

    def declared_by(self, call: Declaration) -> list[Declaration]:
        """A call of an unknown macro stands for itself."""
        expansions = self.context.expansions(call, self.added)
        return [found for outline in expansions for found in outline.declarations] if expansions else [call]

    def _is_within_reach(self, types: frozenset[str], owner: "Scene") -> bool:
        """False if one of the types is a class that only the owner of a hook has, so no code here can come to it."""
        outlines = owner.context.code.values() if owner is self else owner.files.values()
        for word in types - self._arguments:
            if not self._is_defined(word) and any(
                d.kind is Kind.TYPE for o in outlines for d in o.by_name.get(word, ())
            ):
                return False
        return True

    def _is_named(self, types: frozenset[str]) -> bool:
        return all(any(word in outline.words for outline in self._definitions) for word in types)

    def is_changed_by(self, hook: Hook, owner: "Scene") -> bool:
        is_reserved = hook.way is Way.MACRO and isinstance(hook.identity, tuple) and _sets_the_library(hook.name)
        if hook.name not in self.words and not is_reserved and not self._is_standard_hook(hook):
            return False
        match hook.way:
            case Way.SPECIALIZATION:
                matters = self._is_within_reach(hook.types, owner)
            case Way.USING:
                matters = hook.name in self.template_words and (
                    hook.name in self._by_name or hook.name in _LIBRARY_OVERLOADS
                )
            case Way.OVERLOAD:
                matters = self._may_be_called(hook) and self._is_within_reach(hook.types, owner)
                matters = matters and (owner is self or self._can_do_without(hook))
            case Way.NAME:
                matters = hook.name in self.template_words and self._is_defined(hook.name)
            case Way.MACRO_CALL:
                assert isinstance(hook.identity, Declaration)
                matters = self._is_changed_by_macro(hook.identity, owner)
            case _:
                matters = True
        return matters and not self.has(hook)

    def _is_defined(self, name: str) -> bool:
        return any(d.is_definition and not d.qualifier for d in self._by_name.get(name, ()))

    def _is_standard_hook(self, hook: Hook) -> bool:
        """Standard templates call `swap` and use `hash` without the user's code having the word."""
        return hook.name in ("swap", "hash", "less", "equal_to", "begin", "end", "numeric_limits") and bool(hook.types)

    def _can_do_without(self, overload: Hook) -> bool:
        """Whether a call that would pick the overload could compile in its absence, and so mean something else."""
        classes = [d for word in overload.types for d in self._by_name.get(word, ()) if d.kind is not Kind.FUNCTION]
        if not classes or self._is_standard_hook(overload) or any(map(_may_convert, classes)):
            return True
        if any(overload.function.removeprefix("operator") in _detected(outline) for outline in self.files.values()):
            return True
        return any(self._accepts_others(rival, overload.types) for rival in self._by_name.get(overload.function, ()))

    def _accepts_others(self, function: Declaration, types: frozenset[str]) -> bool:
        if function.kind is not Kind.FUNCTION or function.qualifier:
            return False
        heads = [[t for t in tokens if t not in ("const", "&", "&&", "*")] for tokens in function.parameter_types]
        generic = [
            len(head) == 1 and head[0] in {*function.template_parameters, "auto", "...", "void"} for head in heads
        ]
        is_stream = function.name in ("operator<<", "operator>>")
        if is_stream and any(generic[1:]) and (generic[0] or "stream" in "".join(heads[0])):
            return True
        taken = [
            d for word in _user_types(function) - types for d in self._by_name.get(word, ()) if d.kind is Kind.TYPE
        ]
        converts = any(re.search(rf"(?<!explicit )\b{d.name}\s*\([^)]*\b({'|'.join(types)})\b", d.body) for d in taken)
        return converts or (not is_stream and any(generic)) or not types.isdisjoint(function.type_words)

    def _may_be_called(self, overload: Hook) -> bool:
        if overload.name not in self.template_words:
            return self._is_standard_hook(overload)
        has_rivals = overload.name in self._by_name or overload.name in _LIBRARY_OVERLOADS
        return bool(overload.types) or has_rivals or self._is_named(frozenset([overload.name]))

    def _is_changed_by_macro(self, call: Declaration, owner: "Scene") -> bool:
        hooks = [hook for found in owner.declared_by(call) if (hook := hook_of(found))]
        return any(
            self._is_changed_by_unknown(h) if h.way is Way.MACRO_CALL else self.is_changed_by(h, owner) for h in hooks
        )

    def _is_changed_by_unknown(self, call: Hook) -> bool:
        return not call.types.isdisjoint(self._arguments)

    @lazy
    def macro_order(self) -> dict[tuple[str, str], bool]:
        """For a header that tests a macro which it does not bring along: whether the macro came first."""
        definers: dict[str, str] = {}
        for path, outline in self.files.items():
            for name in [*outline.macros, *([outline.guard] if outline.guard else [])]:
                definers.setdefault(name, path)
        rank = {path: number for number, path in enumerate(self.files)}
        return {
            (path, name): rank[definers[name]] < rank[path]
            for path, outline in self.files.items()
            for name in outline.tested_macros & definers.keys()
            if definers[name] not in self.context.includes.brought_by(path)
        }

    def hooks_of_own_code(self) -> Iterator[tuple[str, Hook]]:
        """What the code that asked for the instances declares, and a generated source would lack."""
        for path, outline in self.context.code.items():
            if path in self.files:
                continue
            last_include = outline.includes[-1].directive.offset if outline.includes else 0
            for written in outline.declarations:
                for found in self.declared_by(written) if written.kind is Kind.MACRO_CALL else [written]:
                    hook = hook_of(found)
                    if hook and self._reaches_definitions(found, hook, is_early=written.offset < last_include):
                        yield path, hook

    def _reaches_definitions(self, found: Declaration, hook: Hook, *, is_early: bool) -> bool:
        if found.kind is Kind.USING and not (is_early and found.scope):
            return False
        if hook.way is Way.MACRO_CALL:
            return self._is_changed_by_unknown(hook)
        if hook.way is Way.NAME:
            return is_early and hook.name in self.words
        if hook.way is Way.OVERLOAD and not is_early:
            # After the includes, only argument-dependent lookup finds a function.
            takes_class = found.type_words - {"size_t"} or found.is_template
            if not (takes_class or (self._arguments - BUILTIN_WORDS and hook.function in self._by_name)):
                return False
        if hook.way is Way.SPECIALIZATION and self._is_held_back(found):
            return False
        return self.is_changed_by(hook, self)

    def _is_held_back(self, specialization: Declaration) -> bool:
        """Whether it has a symbol, and its template is one that an `extern template` line keeps from being used."""
        if specialization.kind is Kind.TYPE or specialization.is_inline or not specialization.is_definition:
            return False
        templates = [d for outline in self.added.values() for d in outline.by_name.get(specialization.name, ())]
        return any(d.is_template and d.is_definition and not d.is_inline for d in templates)


def _sets_the_library(macro: str) -> bool:
    return bool(
        re.fullmatch(r"NDEBUG|_\w+_SOURCE|_GLIBCXX_\w+|_LIBCPP_\w+|__STDC_\w+|_FILE_OFFSET_BITS|_TIME_BITS", macro)
    )


class Stage:
    """Scenes that leave one another alone."""

    def __init__(self) -> None:
        self._scenes: list[Scene] = []
        self._files: set[str] = set()
        self._hooks: dict[str, list[tuple[str, Hook, Scene]]] = defaultdict(list)
        self._settings: set[Hook] = set()
        self._words: set[str] = set()
        self._order: dict[tuple[str, str], bool] = {}

    def _new_hooks(self, scene: Scene) -> list[tuple[str, Hook]]:
        hooks = [(path, hook) for path, o in scene.files.items() if path not in self._files for hook in hooks_in(o)]
        place = next(iter(scene.context.code), "a standard header")
        return hooks + [(place, hook) for hook in scene.settings if hook not in self._settings]

    def objection(self, scene: Scene) -> str:
        """Why the scene cannot join; empty if it can."""
        if not self._scenes:
            return ""
        for path, hook in self._new_hooks(scene):
            may_act = hook.name in self._words or hook.types or _sets_the_library(hook.name)
            if may_act and any(other.is_changed_by(hook, scene) for other in self._scenes):
                return f"{hook} in {path}"
        for name in self._hooks.keys() & scene.words | {_EVERYTHING, "*"}:
            for path, hook, owner in self._hooks.get(name, ()):
                if path not in scene.files and scene.is_changed_by(hook, owner):
                    return f"{hook} in {path}"
        for key, came_first in scene.macro_order.items():
            if self._order.get(key, came_first) != came_first:
                return f"the order of {key[0]} and the macro {key[1]}"
        return ""

    def add(self, scene: Scene) -> None:
        for path, hook in self._new_hooks(scene):
            acts_unnamed = _sets_the_library(hook.name) or scene._is_standard_hook(hook)
            self._hooks["*" if acts_unnamed else hook.name].append((path, hook, scene))
        self._settings.update(scene.settings)
        self._files.update(scene.files)
        self._words |= scene.words
        self._order.update(scene.macro_order)
        self._scenes.append(scene)
