"""Definitions that matter to a source although it leaves no undefined symbol for them.

    struct Dog { Dog() { (void)&Registry<Dog>::entry; } };              // main.cpp
    template <class T> bool Registry<T>::entry = enrol<T>();           // Registry.tpp

A project's file of definitions that may hold such a thing, and that no compile of the link reads, is a doubt for each
source that reads its header. This finds those files, and imports little, since every link must ask.
"""

from collections import defaultdict

from scons_inst.cache.compiles import Compiler
from scons_inst.cache.reads import Reads
from scons_inst.cxx import filenames
from scons_inst.engine.job import LinkJob, Source

Suspects = dict[Source, list[tuple[str, str]]]
"""For a source, pairs of a header that it may read and a file of that header's definitions."""


def _may_act_without_a_symbol(path: str, headers: list[str], reads: Reads) -> bool:
    """`headers` are those nearest to it, whose variables it may name."""
    if reads.disk.needs_a_program(path) or b"template" not in reads.read(path):
        return False
    from scons_inst.cxx.declaration import Kind
    from scons_inst.cxx.effects import acts_without_a_symbol, naming_any, started_variables

    outline = reads.outline(path)
    is_a_program = "main" in outline.by_name
    is_a_source = not filenames.is_for_definitions(path) and not outline.template_definitions
    may_act = any(acts_without_a_symbol(found) or found.kind is Kind.MACRO_CALL for found in outline.declarations)
    if is_a_program or is_a_source:
        return False
    variables = started_variables(list(map(reads.outline, headers)))
    return may_act or not outline.is_understood or bool(naming_any(variables, outline.template_definitions))


def suspects(job: LinkJob, reads: Reads, compiler: Compiler) -> Suspects:
    sources = list(dict.fromkeys(job.all_sources))
    folders = dict.fromkeys([".", *(folder for folder in job.search.folders if folder.startswith("/"))])
    candidates = {path for folder in folders for path in reads.possible_definitions(folder)}
    if not sources or not candidates - {source.path for source in sources}:
        return {}
    from scons_inst.engine.companions import Companions

    companions = Companions(reads, job.search)
    candidates -= {companions.origin(source.path) for source in sources}
    stems = set(map(filenames.stem, candidates))
    of_header: dict[tuple[str, object], list[str]] = {}
    found: Suspects = defaultdict(list)
    for source in sources if candidates else ():
        includes = compiler.includes(source.command)
        for header in includes.possible((*includes.forced, source.path)):
            if (header, includes) not in of_header:
                files = []
                if filenames.is_header(header) and not header.startswith("/usr/"):
                    files = [path for path in includes.targets(header) if not filenames.is_header(path)]
                    files += companions.namesakes(header, includes) if filenames.stem(header) in stems else []
                files = [path for path in dict.fromkeys(files) if companions.origin(path) in candidates]
                of_header[header, includes] = []
                for path in files:
                    near = [header, *includes.targets(header), *includes.targets(path)]
                    if _may_act_without_a_symbol(path, [h for h in near if not h.startswith("/usr/")], reads):
                        of_header[header, includes].append(path)
            found[source] += [(header, path) for path in of_header[header, includes]]
    return {source: pairs for source, pairs in found.items() if pairs}
