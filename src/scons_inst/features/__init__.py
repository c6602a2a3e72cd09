"""What is built on the engine: lists, closed libraries and hoisting."""
