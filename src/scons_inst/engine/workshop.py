"""What the steps of the loop share, and how its uses differ."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from scons_inst.engine.compiler import Compiler
from scons_inst.engine.context import Contexts
from scons_inst.engine.facts import Facts
from scons_inst.engine.homes import Homes
from scons_inst.engine.locate import Locator
from scons_inst.engine.prelude import Line
from scons_inst.engine.request import Request
from scons_inst.engine.reserved import Reserved
from scons_inst.engine.unit import Unit


@dataclass(frozen=True)
class Style:
    guesses: bool = True
    """Include the definitions that the instances will probably need in turn."""
    splits: bool = True
    is_self_contained: bool = True
    """Override -fno-implicit-templates, which a list that is compiled without the tool cannot do."""
    is_pooled: bool = False
    """It serves several programs, so a request that is tied to one place fails."""
    private: Collection[str] = ()
    """In a pool, the objects that only one program has. These may be replaced."""
    is_for_people: bool = False
    is_plain_only: bool = False
    """Nothing but includes and explicit instantiations may be written."""
    layouts: Sequence[Callable[[Unit], list[Line]]] = (Unit.usual_includes, Unit.hosts_first)
    """The orders of includes to try."""
    group_of: Callable[[Request], str] = lambda request: request.group


@dataclass
class Workshop:
    """What the builders of one target share."""

    facts: Facts
    compiler: Compiler
    contexts: Contexts
    locator: Locator
    homes: Homes
    reserved: Reserved
    warn: Callable[[str], None]
    style: Style = field(default_factory=Style)
