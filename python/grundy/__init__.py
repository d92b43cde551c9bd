"""A workbench for two-player games of perfect information."""

from ._moves import DRAW, LOSE, WIN, Again, Gain, Outcome, Sum

__all__ = ["DRAW", "LOSE", "WIN", "Again", "Gain", "Outcome", "Sum"]
