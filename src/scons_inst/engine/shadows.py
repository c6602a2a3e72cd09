"""Instances that were generated for a library, and would hide a specialization that it knew nothing of."""

import itertools
from collections.abc import Sequence

from scons_inst.binary.module import Kind
from scons_inst.cache.reads import Reads
from scons_inst.engine.job import LinkJob
from scons_inst.errors import InstError
from scons_inst.names.instance import demangled
from scons_inst.toolchain.command import is_system_library


def refuse_shadows(job: LinkJob, files: Sequence[str], reads: Reads) -> None:
    """A linker takes the first library that defines a symbol, however weakly."""
    names = [path.rpartition("/")[2] for path in files]
    for library, objects in job.generated_for_libraries.items():
        made = [module for path in objects for module in reads.modules(path, noted=False)]
        weak = frozenset[str]().union(*(module.defined - module.strong for module in made))
        name = library.rpartition("/")[2]
        later = files[names.index(name) + 1 :] if name in names else []
        for path in itertools.filterfalse(is_system_library, later):
            for module in reads.modules(path):
                if (module.member or module.kind is Kind.SHARED) and (both := weak & module.strong):
                    raise InstError(
                        f"inst: {demangled(min(both))} is specialized in {module.label}\n"
                        f"  the instance that was generated for {library} would hide that in {job.name}\n"
                        f"  declare the specialization in a header, or add {path} to the LIBS of {library}"
                    )
