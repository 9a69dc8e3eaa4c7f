"""Forced wins, the defences against them, and their proofs.

A result keeps the question that it answers. Its pickle leaves the search itself out, and since a
search always gives the same answer, an unpickled result runs it again if it needs more than its
fields.
"""

import io
import operator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from . import _native
from ._errors import OptionError, ProofError
from ._files import read_record
from ._results import Color, Explanation, Point
from ._sources import Readable

if TYPE_CHECKING:
    from ._native import _BoardLike, _ColorLike, _Coordinates

_PICKLE_VERSION = 1
_MOST_NODES = 2**64 - 1


class _Answer:
    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return _PICKLE_VERSION, {
            key: value for key, value in vars(self).items() if key != "_search"
        }

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        version, fields = state
        if version != _PICKLE_VERSION:
            raise ValueError(f"this pickle has version {version}, and needs a later omok_referee")
        vars(self).update(fields)


@dataclass(frozen=True, kw_only=True)
class Solution(_Answer):
    """Whether `attacker` has a forced win, with the keys of `omok solve --format json`.

    `result` is "none" after a whole search of that mode, which does not say who wins the game, and
    "unknown" if the nodes ran out. `line` holds the moves of both sides up to the four that cannot
    be stopped, and `length` counts the attacker's. It is 0 if a five can be made at once.
    `shortest`, if a shortest win was sought, is whether the search showed that none is shorter.
    """

    rule: str
    attacker: Color
    result: Literal["win", "none", "unknown"]
    length: int | None
    line: tuple[Point | Literal["pass"], ...] | None
    nodes: int = field(compare=False)
    shortest: bool | None = field(default=None, compare=False)
    text: str = field(repr=False, compare=False)
    # The arguments of a `WinSearch` or, for a threat, the fewer ones of a `DefenceSearch`.
    _question: tuple[Any, ...] = field(repr=False, compare=False)

    @cached_property
    def _search(self) -> _native.WinSearch:
        game, nodes, shortest, *rest = self._question
        if rest:
            return _native.WinSearch(*self._question)
        return _native.DefenceSearch(game, nodes, shortest).threat()

    def explain(
        self,
        *,
        moves: int | None = None,
        lang: str = "en",
        coordinates: "_Coordinates" = "notation",
    ) -> Explanation:
        """The result in words, and the line as numbered stones: all, or its first `moves`."""
        if moves is not None and moves < 0:
            raise OptionError(f"moves must be at least 0, not {moves}")
        return self._search.explain(moves, lang, coordinates)

    def proof(self) -> str | None:
        """The answer to every defence, as SGF that `check_proof` verifies; `None` without a win."""
        return self._search.proof() if self.result == "win" else None

    def __bool__(self) -> bool:
        """Whether a win was proved."""
        return self.result == "win"

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.explain()._repr_html_()


@dataclass(frozen=True, kw_only=True)
class Defences(_Answer):
    """What the side to move can do about its opponent's win by fours.

    `threat` is the search for that win, as if the side to move had passed. `stops` are the legal
    moves after which there is none, and are empty without a threat. `delays` are those of them that
    are fours, after whose block the threat is there again. `complete` is false if the nodes ran
    out, so that there may be more stops.
    """

    threat: Solution
    stops: _native.PointSet
    delays: _native.PointSet
    complete: bool
    text: str = field(repr=False, compare=False)

    @cached_property
    def _search(self) -> _native.DefenceSearch:
        return _native.DefenceSearch(*self.threat._question)

    def explain(self, *, lang: str = "en", coordinates: "_Coordinates" = "notation") -> Explanation:
        """The threat in words, and the board with a mark on each stop."""
        return self._search.explain(lang, coordinates)

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.explain()._repr_html_()


def solve(
    position: "_BoardLike",
    rule: str | None = None,
    *,
    mode: Literal["vcf", "vct"] = "vct",
    nodes: int | None = None,
    shortest: bool = False,
    attacker: "_ColorLike | None" = None,
) -> Solution:
    """Proves a forced win for `attacker`, by default the side to move, or says that it has none.

    `position` is a game, or whatever `Board` accepts; on a board, White is to move if Black has
    more stones. The rule is by default a game's own, and otherwise "standard".

    "vcf" looks for a win by fours alone, and runs to its end unless `nodes` limits its work. "vct"
    goes on to fours and threats, and has a budget by default. `shortest` spends what a win leaves
    of it on finding the shortest. Other threads run meanwhile, and Ctrl-C stops the search.
    """
    game, budget = _game(position, rule), _budget(nodes)
    search = _native.WinSearch(game, budget, shortest, mode, attacker)
    fields = search.fields()
    return _kept(
        Solution(**fields, _question=(game, budget, shortest, mode, fields["attacker"])), search
    )


def defences(
    position: "_BoardLike",
    rule: str | None = None,
    *,
    nodes: int | None = None,
    shortest: bool = False,
) -> Defences:
    """Whether the opponent of the side to move threatens to win by fours, and what stops it.

    The arguments are those of `solve`.
    """
    question = (_game(position, rule), _budget(nodes), shortest)
    search = _native.DefenceSearch(*question)
    found = search.threat()
    threat = _kept(Solution(**found.fields(), _question=question), found)
    return _kept(Defences(threat=threat, **search.fields()), search)


def check_proof(proof: Readable | _native.Record | None) -> Color:
    """Verifies a saved proof by trying every legal reply, and gives the colour that wins.

    `proof` is its SGF text, a record, or whatever `read_record` accepts. One that does not hold
    raises `ProofError`, and so does the `None` of a solution without a win.
    """
    if proof is None:
        raise ProofError("there is no proof, as no win was found")
    if isinstance(proof, str) and proof.lstrip().startswith("(;"):
        proof = io.StringIO(proof)
    return _native.check_proof(proof if isinstance(proof, _native.Record) else read_record(proof))


_Kept = TypeVar("_Kept", bound=_Answer)


def _kept(answer: _Kept, search: object) -> _Kept:
    vars(answer)["_search"] = search
    return answer


def _game(position: "_BoardLike", rule: str | None) -> _native.Game:
    """A game that nobody else can change."""
    if not isinstance(position, _native.Game):
        return _native.Game(rule or "standard", board=_native.Board(position), turn="count")
    if rule is None or str(rule).lower() == position.rule:
        return position.copy()
    return _native.Game(rule, board=position.board, turn=position.turn)


def _budget(nodes: int | None) -> int | None:
    if nodes is not None and not 1 <= operator.index(nodes) <= _MOST_NODES:
        raise OptionError(f"nodes must be from 1 to {_MOST_NODES}, not {nodes}")
    return None if nodes is None else operator.index(nodes)
