"""The one failure of paid work. It has a file of its own, so that naming it loads no HTTP library."""


class CallFailed(Exception):
    """A model call that gave no usable reply, or that a cap forbade. The message holds no key."""

    def __init__(self, reason: str, message: str = "", *, fatal: bool = False) -> None:
        super().__init__(message)
        self.reason = reason
        """The stop_reason."""
        self.fatal = fatal
        """Whether every other call to this model would fail too, as with a bad key."""
