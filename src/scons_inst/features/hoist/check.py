"""`scons inst-check` for the hoisted instances of one link."""

from collections.abc import Iterator

from scons_inst.cache.reads import Reads
from scons_inst.engine import probe
from scons_inst.engine.job import BuildSystem, LinkJob
from scons_inst.engine.records import Layout
from scons_inst.features.hoist.supply import Supplier, engine_for, lines_of


def findings(jobs: list[LinkJob], system: BuildSystem, reads: Reads) -> Iterator[str]:
    asked, compiling, unasked = set[str](), set[str](), dict[str, None]()
    for job in jobs:
        engine = engine_for(job, system, reads)
        hoisted = Supplier(engine).run()
        for source, reason in hoisted.as_written.items():
            yield f"no longer serves {source.path}: {reason}"
        for lines, source in {lines_of(source): source for source in job.sources}.items():
            left = hoisted.unasked.get(lines, [])
            asked.update(set(lines).difference(left))
            unasked |= dict.fromkeys(left)
            [accepted] = engine.compiler.run([probe.accepted(engine.copier, engine.owners.of(source), Layout(), left)])
            compiling.update(accepted)
    for line in unasked:
        if line not in asked:
            yield f"{'no source needs' if line in compiling else 'no longer compiles'}: extern template {line};"
