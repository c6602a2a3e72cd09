"""`scons-inst run COMPILER ARGUMENTS`: the front end for CMake and Make.

Every compile passes through `arguments`, `compiles` and `notes`, so those import next to nothing.
"""
