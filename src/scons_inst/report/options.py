"""What the command lines of `report` and `why` share."""

import argparse

FILES_HELP = "an object, archive, shared library or program, or a folder to search for objects and archives"


def count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"'{text}' is not a number from 0 up")
    return int(text)
