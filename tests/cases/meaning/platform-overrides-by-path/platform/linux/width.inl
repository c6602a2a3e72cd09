// No overrides on Linux.
