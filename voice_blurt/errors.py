"""The one error that is the user's to mend."""


class Mistake(ValueError):
    """Bad input. The message names the cause, and is all that the user sees."""
