"""Self-play under Renju: many games in step, with exact masks.

    python self_play.py [--games N] [--output GAMES.sgf] [--arrays DATA.npz]

The policy is a stand-in. Put a network in its place, and train it on the games that `play` returns.
"""

import argparse
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from omok_referee import Game, VectorEnv, training_arrays, write_records

RULE, SIZE = "renju", 15


def policy(planes: NDArray[np.float32]) -> NDArray[np.float32]:
    """Logits for each action. This one likes to play beside its own stones, which are plane 0."""
    own = np.pad(planes[:, 0], ((0, 0), (1, 1), (1, 1)))
    logits = np.zeros((len(planes), SIZE, SIZE), np.float32)
    for row, col in np.ndindex(3, 3):
        logits += 2 * own[:, row : row + SIZE, col : col + SIZE]
    return logits.reshape(len(planes), -1)


def play(count: int, rng: np.random.Generator) -> list[Game]:
    """The first game of each place. Taking the first to finish would favour short ones."""
    env = VectorEnv(count, RULE, SIZE)
    games: dict[int, Game] = {}
    while len(games) < count:
        # The largest logit plus Gumbel noise is a sample from the softmax.
        scores = policy(env.planes()) + rng.gumbel(size=env.legal.shape)
        env.step(np.where(env.legal, scores, -np.inf).argmax(axis=1))
        games = env.finished() | games
    return [games[index] for index in range(count)]


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays Renju games with a toy policy.")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", help="a .sgf or .jsonl file for the games")
    parser.add_argument("--arrays", help="a .npz file for their planes, actions and values")
    arguments = parser.parse_args()

    games = play(arguments.games, np.random.default_rng(arguments.seed))
    wins = Counter(outcome.winner for game in games if (outcome := game.outcome()))
    print(
        f"{len(games)} games: black won {wins['black']}, white {wins['white']}, nobody {wins[None]}"
    )
    if arguments.output:
        write_records(games, arguments.output)
    if arguments.arrays:
        data = training_arrays(games)
        np.savez_compressed(arguments.arrays, **data._asdict())


if __name__ == "__main__":
    main()
