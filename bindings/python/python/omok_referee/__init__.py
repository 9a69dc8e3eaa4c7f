"""The referee for five-in-a-row (Omok, Gomoku, Renju, Caro): who won, where, and why.

>>> from omok_referee import Game
>>> game = Game("renju", moves="g8 a1 i8 a3 h7 a5 h9 a7")
>>> "h8" in game.forbidden
True

Rows and columns count from 0 at the top left, and a name such as "h8" or an action
(`row * size + col`) works wherever a point does.
"""

from collections.abc import Sequence as _Sequence

from . import _native
from ._batch import forbidden_batch, judge_batch, legal_batch
from ._errors import (
    BoardError,
    ConflictError,
    EmptyHistoryError,
    ForbiddenError,
    GameOverError,
    MoveError,
    NotationError,
    OccupiedError,
    OffBoardError,
    OmokError,
    OpeningError,
    OptionError,
    ProofError,
    RecordError,
    RecordWarning,
)
from ._files import audit_records, read_boards, read_record, read_records, write_records
from ._native import (
    FORMS,
    OPENINGS,
    RULES,
    Board,
    Game,
    Opening,
    PointSet,
    Record,
    from_action,
    from_notation,
    judge,
    to_action,
    to_notation,
)
from ._results import (
    Analysis,
    Audit,
    Explanation,
    Four,
    Line,
    Lookalike,
    Note,
    Outcome,
    Playouts,
    Point,
    Step,
    Task,
    Three,
    TrainingArrays,
    Verdict,
    Verdicts,
)
from ._solve import Defences, Solution, check_proof, defences, solve
from ._symmetry import Symmetry
from ._training import training_arrays
from ._vector import VectorEnv

__version__: str = _native.VERSION

__all__ = [
    "FORMS",
    "OPENINGS",
    "RULES",
    "Analysis",
    "Audit",
    "Board",
    "BoardError",
    "ConflictError",
    "Defences",
    "EmptyHistoryError",
    "Explanation",
    "ForbiddenError",
    "Four",
    "Game",
    "GameOverError",
    "Line",
    "Lookalike",
    "MoveError",
    "NotationError",
    "Note",
    "OccupiedError",
    "OffBoardError",
    "OmokError",
    "Opening",
    "OpeningError",
    "OptionError",
    "Outcome",
    "Playouts",
    "Point",
    "PointSet",
    "ProofError",
    "Record",
    "RecordError",
    "RecordWarning",
    "Solution",
    "Step",
    "Symmetry",
    "Task",
    "Three",
    "TrainingArrays",
    "VectorEnv",
    "Verdict",
    "Verdicts",
    "audit_records",
    "check_proof",
    "defences",
    "forbidden_batch",
    "from_action",
    "from_notation",
    "judge",
    "judge_batch",
    "legal_batch",
    "read_boards",
    "read_record",
    "read_records",
    "solve",
    "to_action",
    "to_notation",
    "training_arrays",
    "write_records",
]

_Sequence.register(PointSet)

# Pickles and tracebacks then name the package, so the private modules are free to change.
for _name in __all__:
    if callable(_public := globals()[_name]):
        _public.__module__ = __name__
