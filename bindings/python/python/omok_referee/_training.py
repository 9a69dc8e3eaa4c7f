"""Finished games as a data set."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import DTypeLike

from . import _native
from ._arrays import fill_planes
from ._results import TrainingArrays


def training_arrays(
    games: Iterable[_native.Game | _native.Record],
    rule: str | None = None,
    *,
    dtype: DTypeLike = np.uint8,
) -> TrainingArrays:
    """The position before each move of these games or records, one game after another.

    They must have one size. A record is replayed under `rule`, else its own, else "standard". One
    that does not end on the board counts as it was recorded. A game that has no result, is illegal,
    or contradicts its result raises a `RecordError`, whose `game` is its index.
    """
    examples = _native.Examples(games, rule)
    planes = fill_planes(np.empty(examples.shape(), dtype), examples.write_planes)
    return TrainingArrays(planes, examples.actions(), examples.values())
