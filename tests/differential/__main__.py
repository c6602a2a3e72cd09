"""Compare the tool with the oracle on a range of seeds. The status is 1 if any differs or fails; a refusal is neither."""

import argparse
import os
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from .runner import Verdict, Way, try_seed


def seed_list(text):
    """Read "0:3,17" as [0, 1, 2, 17]."""
    seeds = []
    for part in text.split(","):
        first, colon, end = part.partition(":")
        seeds += range(int(first), int(end) if colon else int(first) + 1)
    return seeds


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m differential", description=__doc__)
    parser.add_argument("--seeds", type=seed_list, default="0:50", help="such as 0:1000, or 3,17 (default: 0:50)")
    parser.add_argument("--way", choices=[way.value for way in Way], default="build", help="how the tool is used")
    parser.add_argument("--jobs", type=int, default=1, help="how many seeds to try at once")
    parser.add_argument("--scons", help="the scons to test (default: the one beside this Python, or else on PATH)")
    parser.add_argument("--cxx", help="the compiler for every seed (default: g++, and clang++-16 for a fifth)")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep each seed that is not the same in DIR/SEED")
    arguments = parser.parse_args()
    search_path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    scons = shutil.which(arguments.scons or "scons", path=search_path)
    if not scons:
        parser.error(f"cannot find {arguments.scons or 'scons'}")
    arguments.scons = os.path.abspath(scons)
    os.environ["PATH"] = search_path
    return arguments


def try_in_scratch(arguments, seed):
    with tempfile.TemporaryDirectory() as scratch:
        outcome = try_seed(seed, Path(scratch), arguments.scons, arguments.cxx, Way(arguments.way))
        if arguments.keep and outcome.verdict is not Verdict.SAME:
            kept = arguments.keep / str(seed)
            shutil.rmtree(kept, ignore_errors=True)
            shutil.copytree(scratch, kept, symlinks=True)
            (kept / "outcome").write_text(outcome.detail)
    return outcome


def main():
    arguments = parse_arguments()
    seeds = {verdict: [] for verdict in Verdict}
    with ThreadPoolExecutor(arguments.jobs) as pool:
        outcomes = pool.map(partial(try_in_scratch, arguments), arguments.seeds)
        for seed, outcome in zip(arguments.seeds, outcomes, strict=True):
            seeds[outcome.verdict].append(seed)
            if outcome.verdict is not Verdict.SAME:
                print(f"{seed}: {outcome.verdict.value}: {outcome.detail.splitlines()[0]}", flush=True)
    print()
    for verdict, found in seeds.items():
        print(f"{verdict.value:<14}{len(found):>5}  {','.join(map(str, found))}".rstrip())
    return 1 if seeds[Verdict.DIFFERENT] or seeds[Verdict.FAILED] else 0


if __name__ == "__main__":
    sys.exit(main())
