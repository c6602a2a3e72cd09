"""Instances that were generated for a library, and would hide a specialization that it knew nothing of."""

from collections.abc import Sequence

from scons_inst.binary.module import Kind
from scons_inst.engine.facts import Facts
from scons_inst.engine.host import Target
from scons_inst.errors import InstError
from scons_inst.names.instance import demangled


def refuse_shadows(target: Target, files: Sequence[str], facts: Facts) -> None:
    """A linker takes the first library that defines a symbol, however weakly."""
    names = [path.rpartition("/")[2] for path in files]
    for library, objects in target.generated_for_libraries.items():
        made = [module for path in objects for module in facts.modules(path, noted=False)]
        weak = frozenset[str]().union(*(module.defined - module.strong for module in made))
        name = library.rpartition("/")[2]
        later = files[names.index(name) + 1 :] if name in names else []
        for path in (path for path in later if not path.startswith(("/usr/lib", "/lib"))):
            for module in facts.modules(path):
                if (module.member or module.kind is Kind.SHARED) and (both := weak & module.strong):
                    raise InstError(
                        f"inst: {demangled(min(both))} is specialized in {module.label}\n"
                        f"  the instance that was generated for {library} would hide that in {target.name}\n"
                        f"  declare the specialization in a header, or add {path} to the LIBS of {library}"
                    )
