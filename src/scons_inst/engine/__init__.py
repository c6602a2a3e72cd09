"""From a failing link to the objects that complete it. Knows nothing of SCons."""
