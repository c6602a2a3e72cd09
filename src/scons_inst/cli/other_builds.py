"""The commands that go with `scons-inst run`."""

import argparse
from pathlib import Path


def register(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    # `main` takes these two before any parser is made.
    subparsers.add_parser("run", help="run a compile or a link, and give the link the instances that it lacks")
    refresh = subparsers.add_parser("refresh", help="touch a target's stamp if it must be linked again")
    refresh.add_argument("folder", metavar="TARGET.inst")
    lists = subparsers.add_parser("lists", help="write the lists of targets that `run` has linked")
    lists.add_argument("folders", nargs="+", metavar="TARGET.inst")
    lists.add_argument("--check", action="store_true", help="write nothing, and fail if a list is stale")
    lists.set_defaults(run=_lists)
    subparsers.add_parser("cmake-dir", help="print the folder for -DSconsInst_DIR").set_defaults(run=_cmake_dir)


def _lists(arguments: argparse.Namespace) -> int:
    from scons_inst.frontends.launcher.lists import update

    update(arguments.folders, is_check=arguments.check)
    return 0


def _cmake_dir(arguments: argparse.Namespace) -> int:
    print(Path(__file__).parents[1] / "cmake")
    return 0
