"""The scenes that share one generated source."""

from collections import defaultdict
from collections.abc import Iterable

from scons_inst.cxx.outline import Outline
from scons_inst.engine.hooks import EVERYTHING, Hook, hooks_in
from scons_inst.engine.scene import Scene


class Stage:
    """Scenes that leave one another alone."""

    def __init__(self) -> None:
        self._scenes: list[Scene] = []
        self._files: set[str] = set()
        self._hooks: dict[str, list[tuple[str, Hook, Scene]]] = defaultdict(list)
        self._common: dict[str, Outline] = {}
        """The files that every scene so far has. Their hooks act on all alike, so they are not read yet."""
        self._settings: set[Hook] = set()
        self._words = {EVERYTHING, "operator"}
        self._order: dict[tuple[str, str], bool] = {}

    def _new_hooks(self, scene: Scene) -> list[tuple[str, Hook]]:
        hooks = [(path, hook) for path, o in scene.files.items() if path not in self._files for hook in hooks_in(o)]
        place = next(iter(scene.context.code), "a standard header")
        return hooks + [(place, hook) for hook in scene.settings if hook not in self._settings]

    def _index(self, hooks: Iterable[tuple[str, Hook]], owner: Scene) -> None:
        for path, hook in hooks:
            acts_unnamed = hook.sets_the_library or hook.is_standard
            self._hooks["*" if acts_unnamed else hook.name].append((path, hook, owner))

    def _index_what_it_lacks(self, scene: Scene) -> None:
        for path in [path for path in self._common if path not in scene.files]:
            self._index(((path, hook) for hook in hooks_in(self._common.pop(path))), self._scenes[0])

    def objection(self, scene: Scene) -> str:
        """Why the scene cannot join; empty if it can."""
        if not self._scenes:
            return ""
        self._index_what_it_lacks(scene)
        for path, hook in self._new_hooks(scene):
            may_act = hook.name in self._words or hook.types or hook.sets_the_library
            if may_act and any(other.is_changed_by(hook, scene) for other in self._scenes):
                return f"{hook} in {path}"
        for name in ["*", *sorted(self._hooks.keys() & scene.all_words())]:
            for path, hook, owner in self._hooks.get(name, ()):
                if path not in scene.files and scene.is_changed_by(hook, owner):
                    return f"{hook} in {path}"
        for key, came_first in scene.macro_order.items():
            if self._order.get(key, came_first) != came_first:
                return f"the order of {key[0]} and the macro {key[1]}"
        return ""

    def add(self, scene: Scene) -> None:
        new = [outline for path, outline in scene.files.items() if path not in self._files]
        if not self._scenes:
            self._common, self._files = dict(scene.files), set(scene.files)
        self._index(self._new_hooks(scene), scene)
        self._settings.update(scene.settings)
        self._words.update(
            scene.arguments, *(outline.words for outline in new), (outline.guard or "" for outline in new)
        )
        self._files.update(scene.files)
        self._order.update(scene.macro_order)
        self._scenes.append(scene)
