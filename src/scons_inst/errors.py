"""The errors that users see. Each is printed as its message, never as a traceback."""


class InstError(Exception):
    """Something the user must mend; the message says what and how."""


class BadInput(InstError):
    """A file is damaged, or is not of a supported kind."""
