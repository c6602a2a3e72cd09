"""`scons-inst scons`: run SCons with the tool in every environment."""

import argparse


def register(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser("scons", help="run SCons with the tool in every environment", add_help=False)
    parser.set_defaults(run=run, takes_any_arguments=True)


def run(arguments: argparse.Namespace) -> int:
    from scons_inst.frontends.scons.everywhere import run_scons

    return run_scons(arguments.rest)
