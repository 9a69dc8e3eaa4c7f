"""A Gymnasium environment. It needs the extra: `pip install "omok-referee[gymnasium]"`."""

import operator
from collections.abc import Callable
from typing import Any, Literal, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _spaces
from ._errors import GameOverError, OmokError, OptionError
from ._native import Game
from ._spaces import Observation, RenderMode

__all__ = ["OmokEnv"]

_Info: TypeAlias = dict[str, Any]


class OmokEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One side of a game without passes. `opponent` gets a copy of the game and returns its move.

    Without an opponent, the other side plays at random. `color` is the agent's, and "random" draws
    it again for each game. An observation is as in `omok_referee.pettingzoo`. The reward is 1 for a
    win and -1 for a loss. An illegal action loses, and sets `info["illegal"]`.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        opponent: Callable[[Game], Any] | None = None,
        rule: str = "standard",
        size: int = 15,
        color: Literal["black", "white", "random"] = "black",
        render_mode: RenderMode = None,
    ) -> None:
        if color not in ("black", "white", "random"):
            raise OptionError(f"color must be black, white or random, not {color!r}")
        if opponent is not None and not callable(opponent):
            raise TypeError(f"opponent must be a function, not {type(opponent).__name__}")
        self._opponent, self._wanted = opponent or self._random_move, color
        self.render_mode = _spaces.checked(render_mode)
        self.game, self.color = Game(rule, size, passes=False), "black"
        self.action_space = gymnasium.spaces.Discrete(size * size)
        self.observation_space = _spaces.observation_space(size)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, _Info]:
        super().reset(seed=seed)
        self.game = Game(self.game.rule, self.game.size, passes=False)
        colors = ["black", "white"] if self._wanted == "random" else [self._wanted]
        self.color = colors[self.np_random.integers(len(colors))]
        return self._answer(is_illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, _Info]:
        if outcome := self.game.outcome():
            raise GameOverError(f"the game is over: {outcome}; call reset")
        if self.game.turn != self.color:
            raise OptionError("the opponent has failed to move; call reset")
        is_illegal = not self.game.is_legal(operator.index(action))
        if is_illegal:
            self.game.resign(self.color)
        else:
            self.game.push(operator.index(action))
        observation, info = self._answer(is_illegal=is_illegal)
        is_over = self.game.outcome() is not None
        return observation, _spaces.reward(self.game, self.color), is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib asks for."""
        return self.game.legal_moves.mask().ravel()

    def render(self) -> Any:
        return _spaces.render(self.game, self.render_mode)

    def _answer(self, *, is_illegal: bool) -> tuple[Observation, _Info]:
        """Lets the opponent move if it is their turn."""
        if self.game.turn != self.color and not self.game.outcome():
            move = self._opponent(self.game.copy())
            try:
                self.game.push(move)
            except OmokError as error:
                raise OptionError(f"the opponent's move is illegal: {error}") from error
        if self.render_mode == "human":
            self.render()
        observation = _spaces.observe(self.game, self.color)
        return observation, {
            "action_mask": observation["action_mask"].copy(),
            "illegal": is_illegal,
        }

    def _random_move(self, game: Game) -> int:
        return int(self.np_random.choice(game.legal_actions))


gymnasium.register("Omok-v0", f"{__name__}:OmokEnv")
