"""What objects, archives and libraries define and need."""
