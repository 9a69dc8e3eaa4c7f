"""Self-play under Renju: many games in step, as one array, with legal-move masks.

    python self_play.py [--games N] [--output GAMES.sgf]

The policy is a stand-in. Put a network in its place, and train it on what `play` returns.
"""

import argparse
from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from omok_referee import Game, judge_batch, legal_batch, write_records

RULE, SIZE = "renju", 15
BLACK, WHITE = 1, 2


@dataclass
class Played:
    """`actions[game, turn]` is `row * SIZE + col`, or -1 after the end. `winner` is 0 for none."""

    actions: NDArray[np.int16]
    winner: NDArray[np.uint8]

    def games(self) -> list[Game]:
        moves = ([divmod(action, SIZE) for action in row[row >= 0]] for row in self.actions)
        return [Game(RULE, SIZE, moves=points) for points in moves]


def policy(boards: NDArray[np.uint8], color: int) -> NDArray[np.float64]:
    """Logits for each point. This one likes to play beside its own stones."""
    own = np.pad(boards == color, ((0, 0), (1, 1), (1, 1)))
    logits = np.zeros(boards.shape)
    for row, col in np.ndindex(3, 3):
        logits += 2 * own[:, row : row + SIZE, col : col + SIZE]
    return logits


def play(count: int, rng: np.random.Generator) -> Played:
    boards = np.zeros((count, SIZE, SIZE), np.uint8)
    actions = np.full((count, SIZE * SIZE), -1, np.int16)
    going = np.arange(count)
    for turn in range(SIZE * SIZE):
        color = WHITE if turn % 2 else BLACK
        legal = legal_batch(boards[going], RULE, color)
        # A game that is won has no legal move.
        can_move = legal.any(axis=(1, 2))
        going, legal = going[can_move], legal[can_move]
        if not len(going):
            break
        # The largest logit plus Gumbel noise is a sample from the softmax.
        scores = policy(boards[going], color) + rng.gumbel(size=legal.shape)
        chosen = np.where(legal, scores, -np.inf).reshape(len(going), -1).argmax(axis=1)
        boards[going, chosen // SIZE, chosen % SIZE] = color
        actions[going, turn] = chosen
    return Played(actions, judge_batch(boards, RULE).winner)


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays Renju games with a toy policy.")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", help="a .sgf or .jsonl file for the games")
    arguments = parser.parse_args()

    played = play(arguments.games, np.random.default_rng(arguments.seed))
    wins = Counter(played.winner.tolist())
    print(
        f"{arguments.games} games: black won {wins[BLACK]}, white {wins[WHITE]}, nobody {wins[0]}"
    )
    if arguments.output:
        write_records(played.games(), arguments.output)


if __name__ == "__main__":
    main()
