"""`judge_batch` under the standard rule in NumPy alone, three ways.

Each takes `uint8` boards and, unlike `judge_batch`, trusts their values.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from omok_referee import Verdicts

Array: TypeAlias = NDArray[Any]

# Steps from a line's anchor, which is its left-most stone or else its top one.
STEPS = ((0, 1), (1, 0), (1, 1), (-1, 1))


def settle(shape: tuple[int, ...], board: Array, color: Array, anchor: Array) -> Verdicts:
    """Verdicts from a list of winning lines. Colours are 0 and 1, and anchors flat indices."""
    count, size, _ = shape
    key = color * count + board
    black, white = np.bincount(key, minlength=2 * count).reshape(2, count)
    first = np.full(2 * count, size * size, np.int16)
    np.minimum.at(first, key, anchor.astype(np.int16))
    winner = (black > white).view(np.uint8) + 2 * (white > black).view(np.uint8)
    at = first[:count] * (winner == 1) + first[count:] * (winner == 2)
    row = at // size
    nobody = winner == 0
    return Verdicts(winner, row - nobody, at - row * size - nobody, (black > 0) & (white > 0))


def exact_fives(stones: Array) -> Iterator[Array]:
    """For each direction, the anchors of exact fives. The board is the first two axes."""
    size = len(stones)
    padded = np.pad(stones, ((5, 5), (5, 5), (0, 0)))
    for down, right in STEPS:
        starts = ((5 + step * down, 5 + step * right) for step in range(-1, 6))
        before, *run, after = (padded[row : row + size, col : col + size] for row, col in starts)
        five = ~(before | after)
        for shifted in run:
            five &= shifted
        yield five


def _in_blocks(boards: Array, length: int, find: Callable[[Array], Iterator[Array]]) -> Verdicts:
    """`find` turns one colour's stones into pairs of arrays: anchors, and their boards."""
    lines = []
    for start in range(0, len(boards), length):
        for color in (0, 1):
            for anchor, board in find(boards[start : start + length] == color + 1):
                lines.append((board + start, np.full(len(board), color), anchor))
    return settle(boards.shape, *map(np.concatenate, zip(*lines, strict=True)))


def with_slices(boards: Array) -> Verdicts:
    """The usual way: a byte for each point, and shifted slices."""

    def find(stones: Array) -> Iterator[Any]:
        for five in exact_fives(np.ascontiguousarray(stones.transpose(1, 2, 0))):
            yield np.divmod(np.flatnonzero(five), len(stones))

    return _in_blocks(boards, 512, find)


def with_packbits(boards: Array) -> Verdicts:
    """The same on bits: `np.packbits` puts eight boards in a byte."""

    def find(stones: Array) -> Iterator[Any]:
        packed = np.packbits(np.ascontiguousarray(stones.transpose(1, 2, 0)), axis=2)
        for five in exact_fives(packed):
            found = np.flatnonzero(five != 0)
            bits = np.flatnonzero(np.unpackbits(five.ravel()[found]).view(np.bool_))
            anchor, byte = np.divmod(found[bits >> 3], packed.shape[2])
            yield anchor, 8 * byte + (bits & 7)

    return _in_blocks(boards, 4096, find)


def tuned(boards: Array, block: int = 2048) -> Verdicts:
    """The fastest found: bit-packed along the batch axis, with no transpose and no padding.

    A cell is two bits already, one for each colour, so shifts and ORs pack four boards into a byte.
    Each pass is over one flat buffer that stays in the cache. It finds any five bytes in step, and
    the few that run over an edge or are part of an overline are dropped afterwards.
    """
    count, size, _ = boards.shape
    area, flat = size * size, boards.reshape(-1)
    length = block // 4 * area
    strides = np.array([1, size, size + 1, size - 1], np.int32)
    packed, pairs = np.zeros((2, length + 4 * (size + 1)), np.uint8)
    fives, any_five = np.empty((4, length), np.uint8), np.empty(length, np.uint8)
    is_hit, words = np.empty(length, np.bool_), packed[:length].view(np.uint64)

    places, hits = [], []
    for start in range(0, count * area, 4 * length):
        cells = flat[start : start + 4 * length]
        if len(cells) < 4 * length:
            cells = np.pad(cells, (0, 4 * length - len(cells)))
        quarters = cells.view(np.uint64).reshape(4, -1)
        np.left_shift(quarters[3], 2, out=words)
        for quarter in (2, 1):
            words |= quarters[quarter]
            words <<= 2
        words |= quarters[0]
        for five, stride in zip(fives, strides.tolist(), strict=True):
            np.bitwise_and(packed[:-stride], packed[stride:], out=pairs[:-stride])
            np.bitwise_and(pairs[:length], pairs[2 * stride :][:length], out=five)
            five &= packed[4 * stride :][:length]
        np.bitwise_or.reduce(fives, out=any_five)
        found = np.not_equal(any_five, 0, out=is_hit).nonzero()[0]
        places.append(found + start)
        hits.append(fives.take(found, axis=1).T)

    bits = np.unpackbits(np.concatenate(hits).ravel(), bitorder="little")
    bit = np.flatnonzero(bits.view(np.bool_))
    color, direction = bit & 1, bit >> 3 & 3
    first = np.concatenate(places)[bit >> 5] + (bit >> 1 & 3) * length
    board = first // area
    case = direction * area + (first - board * area)
    fits, has_before, has_after, anchor = (table.take(case) for table in _geometry(size))
    stride, stone = strides.take(direction), (color + 1).astype(np.uint8)
    fits &= ~(has_before & (flat.take(first - stride, mode="clip") == stone))
    fits &= ~(has_after & (flat.take(first + 5 * stride, mode="clip") == stone))
    wins = np.flatnonzero(fits)
    return settle(boards.shape, board.take(wins), color.take(wins), anchor.take(wins))


def _geometry(size: int) -> tuple[Array, Array, Array, Array]:
    """By direction and first cell: whether five fit, whether each end has room, the anchor."""
    row, col = np.divmod(np.arange(size * size), size)
    down, right = np.array([[0, 1, 1, 1], [1, 0, 1, -1]])[:, :, None]

    def is_on_board(steps: int) -> Array:
        rows, cols = row + steps * down, col + steps * right
        on_board: Array = (rows >= 0) & (rows < size) & (cols >= 0) & (cols < size)
        return on_board

    anchor = row * size + col + 4 * (size - 1) * (right < 0)
    return is_on_board(4), is_on_board(-1), is_on_board(5), anchor.astype(np.int16)
