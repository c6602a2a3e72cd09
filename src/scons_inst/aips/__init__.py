"""The AIPS++ `templates` format and the tools that work on it."""
