class CommandError(Exception):
    """Something the user can put right. It is shown as one line, and the exit status is 2."""
