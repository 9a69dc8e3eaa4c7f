"""A PettingZoo environment. It needs the extra: `pip install "omok-referee[pettingzoo]"`."""

from typing import Any, ClassVar, Literal, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from ._errors import OptionError
from ._vector import VectorEnv

__all__ = ["OmokEnv", "env", "raw_env"]

_Observation: TypeAlias = dict[str, NDArray[np.int8]]
_RenderMode: TypeAlias = Literal["ansi", "human"] | None


class OmokEnv(AECEnv[str, _Observation, int]):  # type: ignore[misc]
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
        self, rule: str = "standard", size: int = 15, render_mode: _RenderMode = None
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise OptionError(f"render_mode must be ansi, human or None, not {render_mode!r}")
        self.render_mode = render_mode
        self._games = VectorEnv(1, rule, size)
        self.game = self._games.game(0)
        self.possible_agents = ["player_0", "player_1"]
        self.action_spaces = {agent: spaces.Discrete(size * size) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size, size, 4), np.int8),
                action_mask=spaces.Box(0, 1, (size * size,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Nothing in the game is random, so the seed changes nothing."""
        self._games.reset()
        self.game = self._games.game(0)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> _Observation:
        planes, mask = self.game.planes(), self.game.legal_moves.mask().ravel()
        if self.possible_agents.index(agent) != (self.game.turn == "white"):
            planes, mask = np.stack([planes[1], planes[0], planes[2], 1 - planes[3]]), mask & False
        observation = np.moveaxis(planes, 0, -1).astype(np.int8, order="C")
        return {"observation": observation, "action_mask": mask.astype(np.int8)}

    def step(self, action: int | None) -> None:
        mover = self.agent_selection
        if self.terminations[mover] or self.truncations[mover]:
            self._was_dead_step(action)
            return
        step = self._games.step(np.array([action]))
        self.agent_selection = self.possible_agents[1 - self.possible_agents.index(mover)]
        self.game = self._games.finished()[0] if step.done[0] else self._games.game(0)
        if step.done[0]:
            reward = float(step.reward[0])
            self.rewards.update({mover: reward, self.agent_selection: 0 - reward})
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


raw_env = OmokEnv


def env(rule: str = "standard", size: int = 15, render_mode: _RenderMode = None) -> Any:
    """`OmokEnv` in the wrappers of PettingZoo's own board games: an illegal action loses."""
    wrapped = wrappers.TerminateIllegalWrapper(OmokEnv(rule, size, render_mode), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(wrapped))
