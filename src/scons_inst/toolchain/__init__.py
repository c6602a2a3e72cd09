"""The compiler and the linker: their commands, and how to read what they print."""
