"""C++ names: read from symbols and from text, and written as declarations."""
