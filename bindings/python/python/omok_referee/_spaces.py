"""What the PettingZoo and Gymnasium environments share."""

from typing import Any, Literal, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._errors import OptionError
from ._native import Game

Observation: TypeAlias = dict[str, NDArray[np.int8]]
RenderMode: TypeAlias = Literal["ansi", "human"] | None


def observation_space(size: int) -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (size, size, 4), np.int8),
        action_mask=spaces.Box(0, 1, (size * size,), np.int8),
    )


def observe(game: Game, color: str) -> Observation:
    """`Game.planes` from this colour's side, with the planes on the last axis, and its actions."""
    planes, mask = game.planes(), game.legal_moves.mask().ravel()
    if color != game.turn:
        planes, mask = np.stack([planes[1], planes[0], planes[2], 1 - planes[3]]), mask & False
    observation = np.moveaxis(planes, 0, -1).astype(np.int8, order="C")
    return {"observation": observation, "action_mask": mask.astype(np.int8)}


def reward(game: Game, color: str) -> float:
    outcome = game.outcome()
    return 0.0 if not outcome or not outcome.winner else 1.0 if outcome.winner == color else -1.0


def checked(mode: RenderMode) -> RenderMode:
    if mode not in (None, "ansi", "human"):
        raise OptionError(f"render_mode must be ansi, human or None, not {mode!r}")
    return mode


def render(game: Game, mode: str | None) -> str | None:
    if mode == "human":
        print(game)
    return str(game) if mode == "ansi" else None
