"""The exceptions. Their messages come from the Rust libraries."""

from ._results import Foul, Point


class OmokError(ValueError):
    """The base of every error that bad input raises. An argument of a wrong type is a TypeError."""


class OptionError(OmokError):
    """An unknown rule, colour, language or format, or a size or count out of range."""


class _ReadError(OmokError):
    """`setting` is the keyword argument that would help, and `stones` a value for that one."""

    line: int | None = None
    setting: str | None = None
    stones: str | None = None


class BoardError(_ReadError):
    """Text or an array that is no board. `line` counts from 1, and `board` from 0."""

    board: int | None = None
    point: Point | None = None


class ConflictError(OmokError):
    """Both colours have a winning line. In a batch, `board` is the first such board."""

    board: int | None = None


class NotationError(OmokError):
    """Text that is no point, such as "8h"."""


class MoveError(OmokError):
    """The base of the errors for a well-formed move that is refused.

    In a `VectorEnv`, `game` is the index of the game.
    """

    game: int | None = None


class OffBoardError(MoveError):
    """A point beyond the edge. Negative indices are, too."""


class OccupiedError(MoveError):
    """A point that holds a stone."""

    point: Point | None = None


class ForbiddenError(MoveError):
    """A move that the rule forbids."""

    point: Point | None = None
    foul: Foul | None = None


class GameOverError(MoveError):
    """A move after the end."""


class OpeningError(MoveError):
    """A choice that the opening rule does not allow.

    `code` is "unexpected", "outside-zone", "not-offered" or "symmetric". For the last, `other` is
    the earlier offer that `point` mirrors.
    """

    code: str | None = None
    point: Point | None = None
    other: Point | None = None


class EmptyHistoryError(OmokError, IndexError):
    """`pop` with no move to take back."""


class RecordError(_ReadError):
    """A file or a game that cannot be read or written. `game` and `line` count from 1."""

    file: str | None = None
    game: int | None = None


class ProofError(OmokError):
    """A record that is no proof, or a proof that does not hold."""


class RecordWarning(UserWarning):
    """Something that a reader noticed, or that a format cannot hold. It changes no move."""
