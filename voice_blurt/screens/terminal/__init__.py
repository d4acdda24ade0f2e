"""The terminal: `picture` turns a view into rows, `keys` turns keys into words, and `screen` runs them both."""

from voice_blurt.screens.terminal.screen import Terminal, can_draw

__all__ = ["Terminal", "can_draw"]
