"""What the code that asks for an instance has to itself, and a generated source would lack or hold a second time."""

import re
from collections.abc import Iterator

from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.outline import Outline
from scons_inst.cxx.words import BUILTIN_WORDS
from scons_inst.engine import state
from scons_inst.engine.hooks import Hook, Way, hook_of
from scons_inst.engine.scene import Scene


def _is_held_back(specialization: Declaration, scene: Scene) -> bool:
    """Whether it has a symbol, and its template is one that an `extern template` line keeps from being used."""
    if specialization.kind is Kind.TYPE or specialization.is_inline or not specialization.is_definition:
        return False
    templates = [d for outline in scene.added.values() for d in outline.by_name.get(specialization.name, ())]
    return any(d.is_template and d.is_definition and not d.is_inline for d in templates)


def _acts_on_definitions(found: Declaration, hook: Hook, scene: Scene, *, is_early: bool) -> bool:
    """`is_early` if it stands before an include."""
    if found.kind is Kind.USING and not (is_early and found.scope):
        return False
    if hook.way is Way.MACRO_CALL:
        return scene.is_changed_by_unknown(hook)
    if hook.way is Way.NAME:
        return is_early and scene.mentions(hook.name)
    if not hook.is_standard and not scene.mentions(hook.name):
        return False
    if hook.way is Way.OVERLOAD and not is_early:
        # After the includes, only argument-dependent lookup finds a function.
        takes_class = found.type_words - {"size_t"} or found.is_template
        if not (takes_class or (scene.arguments - BUILTIN_WORDS and hook.function in scene.by_name)):
            return False
    if hook.way is Way.SPECIALIZATION and _is_held_back(found, scene):
        return False
    return scene.is_changed_by(hook, scene)


def _finishes_a_declaration(found: Declaration, scene: Scene) -> bool:
    """Whether it defines what a header only declares, and what no other object can supply."""
    if not found.is_definition or found.is_template or found.is_specialization or not scene.mentions(found.name):
        return False
    if found.kind is Kind.TYPE:
        declared = [d for d in scene.by_name.get(found.name, ()) if d.kind is Kind.TYPE]
        is_announced = found.qualifier or (declared and not any(d.is_definition for d in declared))
        return bool(is_announced) and found.name in scene.reached_from(
            scene.arguments.union(*(o.words for o in scene.definitions))
        )
    declared = [d for d in scene.by_name.get(found.name, ()) if not d.is_definition]
    is_private = any(d.is_inline or d.is_internal for d in [found, *declared]) and bool(declared or found.qualifier)
    return found.kind is Kind.FUNCTION and is_private and found.name in scene.template_words


def _in_code(scene: Scene) -> Iterator[str]:
    for path, outline in scene.context.code.items():
        last_include = outline.includes[-1].directive.offset if outline.includes else 0
        for written in outline.declarations if path not in scene.files else ():
            is_early = written.offset < last_include
            for found in scene.declared_by(written) if written.kind is Kind.MACRO_CALL else [written]:
                hook = hook_of(found)
                if hook and _acts_on_definitions(found, hook, scene, is_early=is_early):
                    yield f"it may depend on {hook} in {path}"
                elif _finishes_a_declaration(found, scene):
                    yield f"{found.name} is defined in {path}"


def _is_used_by_address(variable: Declaration, header: Outline, scene: Scene) -> bool:
    users = [outline for outline in scene.definitions if variable.name in outline.words]
    is_array = bool(users and re.search(rf"\b{re.escape(variable.name)}\s*\[", header.code))
    return any(state.uses_address(outline, variable.name, is_array=is_array) for outline in users)


def _once_for_each_source(outline: Outline, scene: Scene, *, has_start_up: bool) -> Iterator[str]:
    if has_start_up:
        yield from (f"has a side effect in {name}" for name in state.side_effects(outline, scene.names))
    if state.state_in_use(outline, outline.words):
        yield from (f"keeps file-local state in {name}" for name in state.state_in_use(outline, scene.words_run))
    own = [
        *state.anonymous_classes(outline),
        *(d for d in state.file_local_variables(outline) if _is_used_by_address(d, outline, scene)),
    ]
    used = [found for found in own if any(found.name in each.words for each in scene.definitions)]
    yield from (f"gives each source its own {found.name}" for found in used)


def ties(scene: Scene, *, has_start_up: bool) -> Iterator[str]:
    """The reasons why the scene's instances can be made only with the code that asked for them.

    Without `has_start_up`, that code's object shows that its headers run nothing.
    """
    context = scene.context
    if not all(prelude.is_faithful for prelude in context.preludes) or context.packs_through_a_macro:
        yield f"the includes of {next(iter(context.code))} cannot be repeated elsewhere"
    yield from _in_code(scene)
    for path, outline in context.file_local_things:
        yield from (f"{path} {reason}" for reason in _once_for_each_source(outline, scene, has_start_up=has_start_up))
