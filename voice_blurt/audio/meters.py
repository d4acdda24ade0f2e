"""Measures how loud each channel is, before anybody has a seat."""

import numpy as np

from voice_blurt.hearing.block import RATE, Block
from voice_blurt.host.ports import Room

FLOOR = -60  # decibels below full scale, at which a meter is empty
FALL = 1.5  # of its length a second: a word must stay up for long enough to be seen


class MeteredRoom:
    """A `Room` that measures the sound that is read from it, while it is `on`."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._levels = np.zeros(0)
        self.on = False

    @property
    def trouble(self) -> str | None:
        return self._room.trouble

    @property
    def devices(self) -> tuple[str, ...]:
        return self._room.devices

    def read(self) -> Block:
        block = self._room.read()
        if self.on and len(block.samples):
            peaks = np.abs(block.samples).max(axis=0)
            levels = np.clip(1 - 20 * np.log10(np.maximum(peaks, 1e-6)) / FLOOR, 0, 1)
            fallen = self._levels - FALL * len(block.samples) / RATE
            self._levels = np.maximum(levels, fallen) if len(fallen) == len(levels) else levels
        return block

    def levels(self) -> list[tuple[str, float]]:
        """For each channel, its device and a level from 0 to 1. Any thread may ask."""
        return [(device, round(float(level), 1)) for device, level in zip(self.devices, self._levels, strict=False)]
