"""The subcommands of `scons-inst`. Each module has `register(subparsers)`."""
