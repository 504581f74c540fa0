"""The error that users are meant to see."""


class LexidbError(Exception):
    """A mistake that the user can put right. The message names the cause and, if any, the cure."""
