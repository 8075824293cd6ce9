"""How fast the page moves through the timeline by itself."""

import math
from dataclasses import dataclass

STEP_SECONDS = 0.35
PLAY_SECONDS = 0.6
HURRIED_SECONDS = 0.16
ESCAPE_SECONDS = 4.0
ESCAPE_FRAMES = 16
SLOW_FRAMES = 7


@dataclass
class Play:
    """One half-step a frame, to the end of the timeline."""

    stops_at_fixed_point = False

    def seconds(self, speed: float) -> float:
        return PLAY_SECONDS / speed

    def next_stride(self) -> int:
        return 1


@dataclass
class Converge:
    """The first half-steps one by one, then ever more a frame: 600 of them take 16 frames."""

    frames: int = 0
    stops_at_fixed_point = True

    def seconds(self, speed: float) -> float:
        return HURRIED_SECONDS

    def next_stride(self) -> int:
        self.frames += 1
        hurry = self.frames - SLOW_FRAMES
        # Odd, so that assigns and updates still take turns on the screen.
        return 1 if hurry <= 0 else (1 << hurry) + 1


@dataclass
class Replay:
    """A known number of recorded entries, in a few seconds whatever their number."""

    entries: int
    stops_at_fixed_point = False

    def seconds(self, speed: float) -> float:
        return ESCAPE_SECONDS / min(max(self.entries, 3), ESCAPE_FRAMES)

    def next_stride(self) -> int:
        return math.ceil(self.entries / ESCAPE_FRAMES) | 1


Pace = Play | Converge | Replay
