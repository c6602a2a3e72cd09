"""Compares the tool's programs with those that the promise describes, on random projects.

PYTHONPATH=tests python -m differential --seeds 0:1000 --jobs 2
PYTHONPATH=tests python -m differential --seeds 17 --keep kept    # then read kept/17/log

model       the records that describe a project
hazards     the pieces of C++ that a careless tool gets wrong
generator   a seed -> a well-formed project
edits       changes that keep it well-formed
render      a project -> its files
oracle      builds it without the tool, with the definitions included
runner      builds it with the tool, and compares
"""
