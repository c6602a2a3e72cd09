"""Makes a random, well-formed project.

Within one program an instance must mean the same in every source that asks for it. So each use of a chain records
its `meaning`, and sources that are linked together pass the same type only where those are equal. If s0.cpp defines
STEP before Box0.h and s1.cpp does not, both may ask for Box0<Apple> only if no program holds them both.
"""

from dataclasses import replace

from . import hazards
from .model import Program, Project, Source, Template, Use, hazards_of

SHARED_ARGUMENTS = ("apple", "pear", "plum", "int")
OWN_ARGUMENTS = ("item", "item", "item", "hidden", "lambda", "local")


def generate(rng):
    chains = make_chains(rng)
    sources, programs, library = make_links(rng)
    cxx = "clang++-16" if rng.random() < 0.2 else "g++"
    project = Project(cxx, ["-std=c++17", rng.choice(["-O0", "-O2"])], chains, sources, programs, library)
    if rng.random() < 0.25:
        add_tuning(rng, project)
    for source in sources:
        choose_uses(rng, project, source)
    return project


def make_chains(rng):
    chains = []
    count = 0
    for _ in range(rng.choice([1, 2, 2, 3])):
        chain = []
        for _ in range(rng.choice([1, 1, 1, 2, 2, 3])):
            chain.append(make_template(rng, f"Box{count}"))
            count += 1
        chain[-1].includes_next_in_header = False
        # A specialization calls nothing, so only the last may have one: every use then reaches the whole chain.
        chain[-1].specialized = rng.random() < 0.2
        chains.append(chain)
    return chains


def make_template(rng, name):
    template = Template(
        name=name,
        form=rng.choice(["member", "static", "function"]),
        suffix=rng.choice([".tpp", ".tpp", ".tcc", ".ipp"]),
        switch=f"{name.upper()}_WITH_DEFS" if rng.random() < 0.3 else "",
        includes_next_in_header=rng.random() < 0.3,
        wraps=rng.random() < 0.3,
        header_value=hazards.number(rng),
        definitions_value=hazards.number(rng),
    )
    for _ in range(rng.choice([0, 1, 1, 2])):
        hazards.add_hazard(rng, template)
    return template


def make_links(rng):
    """Return the sources, the programs and the members of the library."""
    program_count = rng.choice([1, 1, 2, 2, 3])
    sources = []
    programs = []
    for number in range(program_count):
        sources.append(Source(number, is_main=True, mocked=rng.random() < 0.5))
        programs.append(Program(f"p{number}", [sources[-1]]))

    library = []
    has_library = rng.random() < 0.35
    for number in range(program_count, rng.randint(max(2, program_count), 4)):
        source = Source(number, is_main=False)
        sources.append(source)
        callers = rng.sample(programs, rng.randint(1, program_count))
        for program in callers:
            program.sources.append(source)
        if has_library and rng.random() < 0.8:
            library.append(source)

    # Sources that are linked together, even through others, have the mocks or have them not.
    for _ in programs:
        for program in programs:
            mocked = any(source.mocked for source in program.sources)
            for source in program.sources:
                source.mocked = mocked
    return sources, programs, library


def add_tuning(rng, project):
    """Let one file of definitions set a macro that another reads, and sometimes a source."""
    chain = rng.choice(project.chains)
    if any(template.includes_next_in_header for template in chain):
        return  # One #include would bring two headers, and the promise does not order their definitions.
    rng.choice(chain).hazards.append(hazards.sets_tuning(rng))
    rng.choice(project.templates()).hazards.append(hazards.reads_tuning())
    rng.choice(project.sources).reads_tuning = rng.random() < 0.25


def choose_uses(rng, project, source):
    """Decide anew what a source includes and calls, in agreement with the sources that it is linked with."""
    source.uses = []
    count = len(project.chains)
    for chain in rng.sample(range(count), rng.choice([count, rng.randint(1, count)])):
        source.uses.append(make_use(rng, project, source, chain))


def make_use(rng, project, source, chain):
    earlier = uses_of_chain(project.sources, chain)
    if earlier and rng.random() < 0.45:
        model = rng.choice(earlier)
        templates, lines = model.templates, model.lines
    else:
        start = 0 if rng.random() < 0.75 else rng.randrange(len(project.chains[chain]))
        templates = tuple(project.chains[chain][start:])
        lines = make_lines(rng, templates)
    meaning = meaning_of(source, templates, lines)

    visible = []
    for template in templates:
        if f'#include "{template.header}"' in lines:
            visible += template.hazards

    if len(templates) == 1 and rng.random() < 0.3:
        silent = tuple(hazard for hazard in visible if hazard.silent)
        if silent:
            return Use(chain, templates, lines, (), silent, meaning)
    if rng.random() < 0.08 and not any(hazard.starts for hazard in hazards_of(templates)):
        return Use(chain, templates, lines, (), (), meaning)
    arguments = choose_arguments(rng, uses_of_chain(linked_with(project, source), chain), meaning)
    return Use(chain, templates, lines, arguments, tuple(visible), meaning)


def make_lines(rng, templates):
    """Return the includes of a chain, with overloads, macros and pragmas among them."""
    lines = [f'#include "{templates[0].header}"']
    for template in templates[1:]:
        if rng.random() < 0.4:
            lines.append(f'#include "{template.header}"')
    closings = []
    for hazard in hazards_of(templates):
        if hazard.choices and rng.random() < 0.7:
            lines.append(rng.choice(hazard.choices))
            if hazard.closing:
                closings.append(hazard.closing)
    rng.shuffle(lines)
    return (*lines, *closings)


def meaning_of(source, templates, lines):
    """Return everything that the instances of a chain may depend on, given the source's uses so far."""
    own = hazards_of(templates)
    if any(hazard.private for hazard in own):
        return (source.name,)
    if not any(hazard.contextual for hazard in own):
        return ()
    tuned = False
    if any(hazard.reads_tuning for hazard in own):
        for use in source.uses:
            if use.needs_definitions and any(hazard.sets_tuning for hazard in hazards_of(use.templates)):
                tuned = True
    return (templates[0].name, lines, tuned)


def choose_arguments(rng, linked_uses, meaning):
    free = list(SHARED_ARGUMENTS)
    for use in linked_uses:
        if use.meaning != meaning:
            free = [argument for argument in free if argument not in use.arguments]
    arguments = []
    for _ in range(rng.choice([1, 1, 2])):
        if free and rng.random() < 0.8:
            # Mostly the first, so that sources and programs ask for the same instances.
            argument = free[0] if rng.random() < 0.6 else rng.choice(free)
        else:
            argument = rng.choice(OWN_ARGUMENTS)
        arguments.append(argument)
    return tuple(arguments)


def with_types_from_headers(project):
    """No list can name a type that a source defines, so one would refuse nearly every project."""
    for source in project.sources:
        for number, use in enumerate(source.uses):
            arguments = tuple("own" if each in OWN_ARGUMENTS else each for each in use.arguments)
            source.uses[number] = replace(use, arguments=arguments)


def linked_with(project, source):
    found = []
    for program in project.programs:
        if source in program.sources:
            found += program.sources
    return found


def uses_of_chain(sources, chain):
    found = []
    for source in sources:
        for use in source.uses:
            if use.chain == chain:
                found.append(use)
    return found
