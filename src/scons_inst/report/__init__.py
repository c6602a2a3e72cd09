"""What instances cost, who needs them and which are missing, for files from any build system."""
