"""What the experiment tells its views."""

from dataclasses import dataclass
from enum import Flag, auto


class Change(Flag):
    DATA = auto()
    SETTINGS = auto()
    RUN = auto()
    SCORES = auto()
    PROFILE = auto()
    ELBOW = auto()
    COMPARISON = auto()
    ACTIVITY = auto()
    NOTICE = auto()
    TOUR = auto()
    CAMERA = auto()


@dataclass(frozen=True, eq=False)
class Notice:
    text: str


@dataclass(frozen=True)
class Activity:
    """`label` and `percent` describe the job that the user is waiting for, if there is one."""

    playing: bool = False
    label: str = ""
    percent: int = 0
    has_work: bool = False
