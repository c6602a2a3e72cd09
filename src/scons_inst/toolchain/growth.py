"""Instances that need ever larger instances."""

import itertools
import os
import re
from collections import defaultdict
from collections.abc import Sequence

from scons_inst.errors import InstError
from scons_inst.toolchain import diagnostics, process
from scons_inst.toolchain.command import CompileCommand

MOST_ROUNDS = 200
MOST_MEMORY = 2 << 30
"""Bytes, for a compile in which a template keeps growing."""
_LOOK_DEPTHS = (12, 17)
_STANDARD = re.compile(r"[^<(]*\bstd::[^ ]*<[^ ]")
_FEWEST_STEPS = 3


class EndlessGrowth(InstError):
    def __init__(self, target: str, chain: Sequence[str], limit: str) -> None:
        names = [name if len(name) < 300 else name[:300] + " ..." for name in growing(chain) or chain]
        steps = "".join(f"\n  {'which needs' if number else 'first':11} {n}" for number, n in enumerate(names[:4]))
        super().__init__(
            f"inst: the instances for {target} grow without end{steps}\n  and so on, past {limit}\n"
            "  end the recursion at compile time, with a specialization or `if constexpr`"
        )


def growing(chain: Sequence[str]) -> list[str]:
    """The instances of a template whose name gets longer each time it comes up in the chain."""
    by_template = defaultdict(list)
    for name in dict.fromkeys(chain):
        by_template[re.sub(r"<.*>", "", name.partition(" [with ")[0])].append(name)
    for names in by_template.values():
        if len(names) >= _FEWEST_STEPS and all(len(a) < len(b) for a, b in itertools.pairwise(names)):
            return names
    return []


class Watchdog:
    """Stops a compiler that is lost in a recursion whose names or count double at each step.

        template <class T> int f() { return f<Left<T>>() + f<Right<T>>(); }

    Its own depth limit would never be reached, or the message about it never finished. So a compile that has grown
    large is repeated, without code generation, under small depth limits. If a template keeps growing in those, the
    compile is given a limit on its memory. No clock has a say, so a busy machine changes nothing.
    """

    def __init__(self, command: CompileCommand, source: str) -> None:
        self._command = command
        self._source = source
        self._growing: list[str] | None = None
        self.chain: list[str] = []

    def _look(self, depth: int) -> list[str]:
        """The chain that has grown by the time that it is this deep. Empty if there is none."""
        flags = ["-fsyntax-only", "-w", "-ftemplate-backtrace-limit=0", f"-ftemplate-depth={depth}"]
        line = self._command.line(self._source, os.devnull, *flags)
        output = process.run(line, self._command.environment, lambda memory: memory > MOST_MEMORY).output
        chain = diagnostics.instantiation_chain(output) if diagnostics.is_too_deep(output) else []
        return growing([name for name in chain if not _STANDARD.match(name)])

    def __call__(self, memory: int) -> bool:
        if memory > MOST_MEMORY and self._growing is None:
            small, larger = _LOOK_DEPTHS
            self._growing = self._look(small)
            self.chain = self._growing if self._growing and self._look(larger) else []
        return bool(self.chain)
