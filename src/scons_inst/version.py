"""The release. A manifest or a compile from another one is not trusted, since that may have decided otherwise."""

VERSION = "0.3.3"
