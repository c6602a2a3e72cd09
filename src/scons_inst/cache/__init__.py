"""What lets a build skip work: tracked reads, the manifest, and compiled objects."""
