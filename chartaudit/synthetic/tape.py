"""How a story's second telling gets the draws of its first, whatever it draws besides."""

import sys
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from types import CodeType, FrameType

from chartaudit.synthetic.dice import Dice

Site = tuple[tuple[CodeType, int], ...]
"""The lines through which a draw was reached. They pair the draws, and never set their values."""


class Tape:
    def __init__(self) -> None:
        self._draws: defaultdict[tuple[int, Site], deque[float]] = defaultdict(deque)

    @contextmanager
    def running(self, streams: Sequence[Dice], *, replay: bool) -> Iterator[None]:
        """Record these dice, or replay them. Enter it in the function that calls the story."""
        before = [dice.random for dice in streams]
        spare = streams[0].fork("overturned").random
        top = sys._getframe(2)

        def draw(stream: int) -> float:
            made = self._draws[stream, _site(top)]
            if replay:
                return made.popleft() if made else spare()
            made.append(before[stream]())
            return made[-1]

        for stream, dice in enumerate(streams):
            dice.random = partial(draw, stream)
        try:
            yield
        finally:
            for dice, own in zip(streams, before, strict=True):
                dice.random = own


def _site(top: FrameType) -> Site:
    lines = []
    frame: FrameType | None = sys._getframe(2)
    while frame and frame is not top:
        lines.append((frame.f_code, frame.f_lineno))
        frame = frame.f_back
    return tuple(lines)
