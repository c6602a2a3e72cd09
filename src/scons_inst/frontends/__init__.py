"""The build systems that can run the engine."""
