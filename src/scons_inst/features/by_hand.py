"""The instances that `specializations` files reserve."""

from scons_inst.cache.reads import Reads
from scons_inst.engine.job import LinkJob
from scons_inst.engine.reserved import ByHand
from scons_inst.names.instance import Instance


def by_hand(job: LinkJob, reads: Reads) -> ByHand | None:
    paths = [path for path in job.specializations if reads.digest(path)]
    if not paths:
        return None
    from scons_inst.aips import specializations

    files = [specializations.read(reads.read(path), path, job.namespace) for path in paths]

    def place_of(instance: Instance) -> str | None:
        return next((f"{file.path}:{line}" for file in files if (line := file.line_of(instance))), None)

    return place_of
