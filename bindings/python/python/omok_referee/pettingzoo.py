"""A PettingZoo environment. It needs the extra: `pip install "omok-referee[pettingzoo]"`."""

import operator
from typing import Any, ClassVar

from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from . import _spaces
from ._native import Game
from ._spaces import Observation, RenderMode

__all__ = ["OmokEnv", "env", "raw_env"]

_COLORS = {"player_0": "black", "player_1": "white"}


class OmokEnv(AECEnv[str, Observation, int]):  # type: ignore[misc]
    """One game between `player_0`, who is Black, and `player_1`. An illegal action raises.

    An observation has the keys `action_mask` and `observation`, which is `Game.planes` from the
    observer's side, with the planes on the last axis. The winner gets 1 and the loser -1.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "omok_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, rule: str = "standard", size: int = 15, render_mode: RenderMode = None
    ) -> None:
        super().__init__()
        self.render_mode = _spaces.checked(render_mode)
        self.game = Game(rule, size, passes=False)
        self.possible_agents = list(_COLORS)
        self.action_spaces = {agent: spaces.Discrete(size * size) for agent in self.possible_agents}
        self.observation_spaces = {agent: _spaces.observation_space(size) for agent in _COLORS}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Nothing in the game is random, so the seed changes nothing."""
        self.game = Game(self.game.rule, self.game.size, passes=False)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        return _spaces.observe(self.game, _COLORS[agent])

    def step(self, action: int | None) -> None:
        mover = self.agent_selection
        if self.terminations[mover] or self.truncations[mover]:
            self._was_dead_step(action)
            return
        outcome = self.game.push(operator.index(action))  # type: ignore[arg-type]
        self.agent_selection = self.possible_agents[self.game.turn == "white"]
        if outcome:
            self.rewards.update({one: _spaces.reward(self.game, _COLORS[one]) for one in _COLORS})
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return _spaces.render(self.game, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""


raw_env = OmokEnv


def env(rule: str = "standard", size: int = 15, render_mode: RenderMode = None) -> Any:
    """`OmokEnv` in the wrappers of PettingZoo's own board games: an illegal action loses."""
    wrapped = wrappers.TerminateIllegalWrapper(OmokEnv(rule, size, render_mode), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(wrapped))
