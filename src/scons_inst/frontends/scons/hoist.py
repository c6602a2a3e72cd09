"""INST_HOIST in SCons's graph: a section's object, the sources that wait for it, and each target's share of it."""

import os
import shutil
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import SCons.Action
import SCons.Builder
import SCons.Errors
import SCons.Node.FS
import SCons.Scanner
import SCons.Script
import SCons.Tool

from scons_inst.cache.digests import digest_of
from scons_inst.errors import InstError
from scons_inst.features.hoist import flags, listing
from scons_inst.features.hoist.listing import Section
from scons_inst.frontends.scons import internals, settings
from scons_inst.frontends.scons.links import ARCHIVE, link_of
from scons_inst.frontends.scons.objects import UserObject, adopt
from scons_inst.render import encode
from scons_inst.toolchain.command import INPUT, OUTPUT, CompileCommand, unquoted, values_of
from scons_inst.version import VERSION

if TYPE_CHECKING:
    from scons_inst.features.hoist.client import Client
    from scons_inst.features.hoist.offer import Offer

_FOLDER = "templateHoist.inst"


def _list_node(env: Any) -> Any:
    """INST_HOIST is a switch, or the name of the list from the top folder."""
    value = env["INST_HOIST"]
    if isinstance(value, SCons.Node.FS.Base):
        return value.srcnode()
    name = env.subst(os.fspath(value)) if isinstance(value, str | os.PathLike) else "1"
    return env.fs.File(listing.DEFAULT_NAME if name.lower() in ("1", "true", "yes", "on") else name, env.fs.Top)


def _name_in_list(node: UserObject) -> str:
    return str(node.sources[0].srcnode().get_internal_path())


def _step(env: Any, text: str, signature: Any, work: Any, **options: Any) -> tuple[Any, Any]:
    """A builder that runs `work` when `signature()` changes, and the environment to call it with."""

    def run(target: list[Any], source: list[Any], env: Any) -> None:
        try:
            env["_INST_WORK"][0]()
        except InstError as error:
            raise SCons.Errors.BuildError(target[0], str(error)) from None

    action = SCons.Action.Action(run, "$INSTCOMSTR", varlist=["_INST_SIGNATURE"])
    values = {"_INST_WORK": (work,), "_INST_SIGNATURE": lambda target, source, env, for_signature: signature()}
    shown = {"INST_TARGET": env.Literal(options.pop("subject")), "INST_STEP": text}
    return SCons.Builder.Builder(action=action, **options), env.Override({**values, **shown})


class _Unit:
    """A section, compiled for the objects that have one set of flags."""

    def __init__(self, section: Section, path: str, folder: Any, first: UserObject) -> None:
        self.section = section
        self.path = path
        self.folder = folder
        self.members: list[UserObject] = []
        self._opaque: set[Any] = set()
        scanner = SCons.Scanner.Scanner(
            self._scan, node_class=None, recursive=lambda nodes: [n for n in nodes if n not in self._opaque]
        )
        step = f"compiling the instances that it hoists from {section.title}"
        builder, env = _step(first.env, step, self._signature, self._compile, subject=path, target_scanner=scanner)
        self.offer_node, self.object = builder(env, [folder.File("offer.json"), folder.File("templateHoist.o")], [])

    @cached_property
    def _first(self) -> UserObject:
        """Its flags are used, and includes are spelt as from its folder."""
        return min(self.members, key=lambda node: self.section.sources.index(_name_in_list(node)))

    @cached_property
    def command(self) -> CompileCommand:
        return self._first.command()

    def _signature(self) -> str:
        section, home = self.section, self._first.sources[0].dir.get_internal_path()
        settings = (self.command.words, home, len(self.members) > 1, VERSION)
        return digest_of(section.build, section.includes, section.declarations, settings)

    @cached_property
    def _search_path(self) -> Any:
        first = self._first
        return SCons.Tool.CScanner.path(first.env, first.attributes.inst_cwd, [first], first.sources)

    def _scan(self, node: Any, env: Any, path: Any) -> list[Any]:
        first = self._first
        if node not in (self.offer_node, self.object):
            return list(node.get_found_includes(first.env, SCons.Tool.CScanner, self._search_path))
        # What all the sources wait for, such as a precompiled header, this needs too.
        awaited = [{*each.depends, *(each.prerequisites or ())} for each in self.members]
        common = [n for n in [*first.depends, *(first.prerequisites or ())] if all(n in each for each in awaited)]
        opaque = [n for n in common if not getattr(n.attributes, "inst_is_offer", False)]
        opaque += internals.implicit_dependencies_of_command(first)
        self._opaque.update(opaque)
        names = [line.split(None, 1)[1] for line in self.section.includes if line.startswith("#include")]
        home = (first.sources[0].dir,)
        found = [
            SCons.Node.FS.find_file(name[1:-1], home * (name[0] == '"') + tuple(self._search_path)) for name in names
        ]
        return [*filter(None, found), *opaque]

    def _compile(self) -> None:
        from scons_inst.features.hoist import unit
        from scons_inst.features.hoist.offer import Offer

        shutil.rmtree(self.memory, ignore_errors=True)
        if len(self.members) > 1:
            folder, source = self.folder.get_internal_path(), self._first.sources[0].rstr()
            offer, warnings = unit.build(self.section, folder, source, self.command)
        else:
            offer, warnings = Offer(f"{_name_in_list(self._first)} is its only source with those flags"), ""
        if offer.objection:
            Path(self.object.get_abspath()).write_bytes(b"")
            warnings = f"inst: a section of {self.path} is not used: {offer.objection}; run `scons inst`\n"
        elif offer.dropped:
            warnings += (
                f"inst: {self.path} is stale: {len(offer.dropped)} of its lines do not compile; run `scons inst`\n"
            )
        offer.save(self.offer_node.get_abspath())
        sys.stderr.write(warnings)

    @cached_property
    def _likenesses(self) -> Counter[tuple[str, ...]]:
        from scons_inst.features.hoist.preamble import likenesses

        return likenesses(node.sources[0].rstr() for node in self.members)

    def peers(self) -> Counter[tuple[str, ...]]:
        return self._likenesses

    @property
    def memory(self) -> str:
        return os.path.join(self.folder.get_internal_path(), "memory")

    @cached_property
    def offer(self) -> "Offer":
        from scons_inst.features.hoist.offer import Offer

        return Offer.load(self.offer_node.rfile().get_abspath())


def _client(node: UserObject, folder: str, *, is_clang: bool, is_archived: bool) -> "Client":
    from scons_inst.features.hoist.client import Client

    own = os.path.join(folder, "sources", digest_of(node.get_internal_path())[:12])
    headers = sorted(header.get_internal_path() for header in node.implicit or ())
    return Client(node.sources[0].rstr(), node.command(), own, is_clang, is_archived, headers)


class _Served:
    """An object that may leave instances to units. objects.py calls it in place of the compiler."""

    def __init__(self, node: UserObject, units: list[_Unit], folder: Any) -> None:
        self.units = units
        self.is_archived = False
        self._node = node
        self._folder = folder

    def client(self) -> "Client":
        is_clang = any(unit.offer.is_clang for unit in self.units)
        return _client(self._node, self._folder.get_internal_path(), is_clang=is_clang, is_archived=self.is_archived)

    def __call__(self, words: list[str]) -> bytes | None:
        """Compile, and return the warnings. None leaves the work, and any error message, to the user's own command."""
        client, output = self.client(), self._node.get_internal_path()
        escape = self._node.env["ESCAPE"]
        places = {client.path: INPUT, escape(client.path): INPUT, output: OUTPUT, escape(output): OUTPUT}
        placed = [places.get(word, word) for word in words]
        if CompileCommand.of(placed, {}).words != client.command.words or any(w.startswith("-Wp,-M") for w in words):
            return None
        arguments = unquoted(words)
        client.dependency_flags = asked = [
            word
            for before, word in zip(["", *arguments], arguments, strict=False)
            if word.startswith("-M") or before in ("-MF", "-MT", "-MQ")
        ]
        warnings = client.serve({unit.memory: unit.offer for unit in self.units}, output, self.units[0].peers)
        if warnings is not None and {"-MD", "-MMD"} & set(asked):
            client.mend_rule((values_of(asked, "-MF") or [f"{os.path.splitext(output)[0]}.d"])[-1])
        return None if warnings is None else encode(warnings)


class _Lists:
    """The lists that one SCons run has read, and the units made from them."""

    def __init__(self) -> None:
        self.units: dict[object, _Unit] = {}
        self.shares: dict[tuple[Any, _Unit], Any] = {}
        self.errors: dict[str, str] = {}
        self._sections: dict[str, list[Section]] = {}
        self._by_source: dict[tuple[str, str], list[Section]] = defaultdict(list)
        self._flags: dict[object, tuple[str, ...]] = {}

    @staticmethod
    def of(env: Any) -> "_Lists":
        attributes = env.fs.Top.attributes
        attributes.inst_hoist_lists = lists = getattr(attributes, "inst_hoist_lists", None) or _Lists()
        return lists

    def sections(self, node: Any) -> list[Section]:
        path = node.get_internal_path()
        if path not in self._sections:
            self._sections[path] = []
            try:
                self._sections[path] = listing.parse(Path(node.rfile().get_abspath()).read_bytes(), path)
            except FileNotFoundError:
                pass
            except (InstError, OSError) as error:
                self.errors[path] = str(error)
                sys.stderr.write(f"inst: {error}; nothing is hoisted until `scons inst` writes the list again\n")
            for section in self._sections[path]:
                for name in dict.fromkeys(section.sources):
                    self._by_source[path, name].append(section)
        return self._sections[path]

    def _flags_of(self, node: UserObject) -> tuple[str, ...]:
        """As they are so far. They only group the objects; each compile checks its real command."""
        prefix, folder = "SH" * bool(getattr(node.attributes, "shared", False)), node.attributes.inst_cwd
        key = (id(node.env), prefix, folder)
        if key not in self._flags:
            text = f"${prefix}CXX ${prefix}CXXFLAGS ${prefix}CCFLAGS $CPPFLAGS $_CPPDEFFLAGS"
            path = [
                folder.Dir(p) if isinstance(p, str) else p for p in node.env.subst_path(node.env.get("CPPPATH") or [])
            ]
            words = node.env.subst(text, target=[node], source=node.sources).split()
            self._flags[key] = (*words, *(each.get_abspath() for each in path if hasattr(each, "get_abspath")))
        return self._flags[key]

    def enlist(self, node: UserObject, list_node: Any, folder: Any) -> None:
        path = list_node.get_internal_path()
        sections = self._by_source.get((path, _name_in_list(node)), ()) if self.sections(list_node) else ()
        words = self._flags_of(node) if sections else ()
        units = []
        for section in sections:
            if section.build == flags.build_kind(CompileCommand(words, {})):
                key = (id(section), words)
                if key not in self.units:
                    self.units[key] = _Unit(section, path, folder.Dir(str(len(self.units) + 1)), node)
                    self.units[key].offer_node.attributes.inst_is_offer = True
                units.append(self.units[key])
                units[-1].members.append(node)
        if units:
            node.add_dependency([unit.offer_node for unit in units])
            node.attributes.inst_hoist = _Served(node, units, folder)


def _served(node: Any) -> _Served | None:
    served: _Served | None = getattr(node.attributes, "inst_hoist", None)
    return served


def _share(env: Any, link: Any, unit: _Unit, sources: list[Any]) -> Any:
    objects = [node for node in dict.fromkeys(sources) if _served(node) or node.name.endswith((".o", ".os"))]

    def write() -> None:
        from scons_inst.features.hoist.share import wanted, write_share

        roots = wanted(unit.object.rstr(), unit.offer.mark, [node.rstr() for node in objects])
        write_share(share.get_internal_path(), unit.object.rstr(), roots, unit.command)

    share = link.dir.Dir(_FOLDER).Dir(f"./{link.name}.share").File(f"templateHoist_{unit.folder.name}.o")
    builder, env = _step(env, "taking its hoisted instances", str, write, subject=link.get_internal_path())
    builder(env, [share], [unit.object, unit.offer_node, *objects])
    share.attributes.shared = getattr(unit.members[0].attributes, "shared", False)
    return share


def attach(env: Any, link: Any, sources: list[Any], *, is_archive: bool) -> list[Any]:
    """Return the target's sources with its shares. Also for a target without INST_HOIST that reuses such objects."""
    lists, folder = _Lists.of(env), link.dir.Dir(_FOLDER)
    # `scons inst` chooses from the objects of an ordinary build.
    if link_of(link) and settings.is_on(env, "INST_HOIST") and "inst" not in SCons.Script.COMMAND_LINE_TARGETS:
        for source in sources:
            if (
                not hasattr(source.attributes, "inst_is_linked")
                and not _served(source)
                and (node := adopt(source, env))
            ):
                lists.enlist(node, _list_node(env), folder)
    result, taken = [], set()
    for source in sources:
        result.append(source)
        served = _served(source)
        if served and is_archive and not served.is_archived:
            served.is_archived = True
            source.add_dependency([env.Value("goes into an archive")])
        for unit in served.units if served else ():
            if unit not in taken:
                if (link, unit) not in lists.shares:
                    lists.shares[link, unit] = _share(env, link, unit, sources)
                # Where the first copies stood, for the linker keeps the first.
                result.append(lists.shares[link, unit])
                taken.add(unit)
    if taken or os.path.isdir(folder.get_abspath()):
        env.Clean(link, folder)
    return result


def _write(list_node: Any, links: list[Any]) -> list[str]:
    from scons_inst.features.hoist.common import Member
    from scons_inst.features.hoist.update import update
    from scons_inst.toolchain import identity

    users = defaultdict(list)
    for link in links:
        for node in filter(internals.is_finished, link.objects):
            users[node].append(link)
    folder = os.path.join(links[0].node.dir.get_internal_path(), _FOLDER, "trials")
    is_clang: dict[object, bool] = {}
    members = []
    for node, its_links in users.items():
        command = node.command()
        if command not in is_clang:
            is_clang[command] = identity.ask(command).is_clang
        is_archived = any(link.variable == ARCHIVE for link in its_links)
        client = _client(node, folder, is_clang=is_clang[command], is_archived=is_archived)
        members.append(Member(_name_in_list(node), client, node.rstr(), frozenset(link.name for link in its_links)))
    try:
        return update(list_node.get_internal_path(), members, folder, SCons.Script.GetOption("num_jobs") or 1)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        if os.path.isdir(os.path.dirname(folder)) and not os.listdir(os.path.dirname(folder)):
            os.rmdir(os.path.dirname(folder))


def _findings(list_node: Any, links: list[Any]) -> Iterator[str]:
    from scons_inst.features.hoist.staleness import findings

    lists, path = _Lists.of(links[0].env), list_node.get_internal_path()
    objects = {node for link in links for node in link.objects}
    built = {(flags.build_kind(node.command()), _name_in_list(node)) for node in objects}
    for section in lists.sections(list_node):
        if any(kind == section.build for kind, _ in built):
            yield from (
                f"{path}: {name} is not in the build" for name in section.sources if (section.build, name) not in built
            )
    for unit in lists.units.values():
        if unit.path == path and objects.issuperset(unit.members):
            clients = {node.rstr(): node.attributes.inst_hoist.client() for node in unit.members}
            for text in findings(unit.offer, unit.object.rstr(), unit.memory, clients):
                yield f"{path}: {unit.section.title}: {text}"
    yield from filter(None, [lists.errors.get(path)])


def update_lists(links: list[Any], *, check: bool) -> bool:
    """For the nodes of the targets that have INST_HOIST, once their objects are built. False for a stale list."""
    by_list = defaultdict(list)
    for link in filter(None, map(link_of, links)):
        by_list[_list_node(link.env)].append(link)
    is_good = True
    for list_node, its_links in by_list.items():
        try:
            if not check:
                lines = _write(list_node, its_links)
            elif lines := [f"inst: {text}" for text in dict.fromkeys(_findings(list_node, its_links))]:
                is_good = False
                lines.append(f"inst: {list_node} is stale; run `scons inst`")
        except InstError as error:
            lines, is_good = [str(error)], False
        sys.stdout.write("".join(f"{line}\n" for line in lines))
    return is_good
