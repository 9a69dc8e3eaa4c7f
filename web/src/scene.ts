// What the page shows. A scene never changes: an edit makes a new one, so undo is a list of them.

import {
  Board,
  type Color,
  type ExplainOptions,
  type Explanation,
  Game,
  type GameRecord,
  type Move,
  type Point,
  type Rule,
} from "omok-referee";

export type BoardScene = { kind: "board"; rule: Rule; board: Board };
export type GameScene = { kind: "game"; rule: Rule; start: Board; turn: Color; moves: readonly Move[] };
export type RecordScene = { kind: "record"; rule: Rule; record: GameRecord; move: number };
export type Scene = BoardScene | GameScene | RecordScene;

export function emptyGame(rule: Rule, size: number): GameScene {
  return { kind: "game", rule, start: new Board(size), turn: "black", moves: [] };
}

/** The game of a scene. On a bare board, Black moves unless Black has more stones. */
export function gameOf(scene: Scene): Game {
  const { rule } = scene;
  if (scene.kind === "record") return scene.record.game({ rule, moves: scene.move });
  if (scene.kind === "board") {
    const lead = scene.board
      .toCells()
      .reduce((sum, cell) => sum + Number(cell === 1) - Number(cell === 2), 0);
    return new Game({ rule, board: scene.board, turn: lead > 0 ? "white" : "black" });
  }
  const game = new Game({ rule, board: scene.start, turn: scene.turn });
  // Under another rule the game may end sooner. The later moves wait for the first rule's return.
  for (const move of scene.moves) {
    if (game.outcome || game.play(move, { allowFoul: true })) break;
  }
  return game;
}

export function sceneOf(game: Game): GameScene {
  const start = game.clone();
  while (start.undo() !== null);
  return { kind: "game", rule: game.rule, start: start.board, turn: start.turn, moves: game.moves };
}

export function boardOf(scene: Scene): Board {
  return scene.kind === "board" ? Board.from(scene.board) : gameOf(scene).board;
}

/** The game, if there is one that can go on. */
export function openGame(scene: Scene): Game | null {
  if (scene.kind === "board" && scene.board.judge({ rule: scene.rule }).conflict) return null;
  const game = gameOf(scene);
  return game.outcome ? null : game;
}

export function explain(scene: Scene, options: ExplainOptions): Explanation {
  const { rule } = scene;
  if (scene.kind === "board") return scene.board.explain({ ...options, rule });
  if (scene.kind === "game") return gameOf(scene).explain(options);
  return scene.record.explain({ ...options, rule, moves: scene.move });
}

/** The move at which a record's replay stops. */
export function lastMove({ record, rule }: Pick<RecordScene, "record" | "rule">): number {
  const audit = record.audit({ rule });
  return audit.at ?? audit.moves;
}

export function withStone(scene: Scene, point: Point, color: Color | null): Scene {
  return { kind: "board", rule: scene.rule, board: boardOf(scene).set(point, color) };
}

export function withRule(scene: Scene, rule: Rule): Scene {
  if (scene.kind === "record") {
    const last = lastMove({ ...scene, rule });
    return { ...scene, rule, move: scene.move === lastMove(scene) ? last : Math.min(scene.move, last) };
  }
  // No game can start from stones that win for both colours.
  if (scene.kind === "game" && scene.start.judge({ rule }).conflict) {
    return { kind: "board", rule, board: boardOf(scene) };
  }
  return { ...scene, rule };
}

/** Keeps the stones around the centre. A game that loses any becomes a bare board. */
export function withSize(scene: Scene, size: number): Scene {
  const board = boardOf(scene);
  const shift = Math.floor(size / 2) - Math.floor(board.size / 2);
  const moved = ({ row, col }: Point): Point => ({ row: row + shift, col: col + shift });
  const fits = ({ row, col }: Point): boolean => Math.min(row, col) >= 0 && Math.max(row, col) < size;
  const resized = (from: Board): Board => {
    const to = new Board(size);
    for (const point of stonesOf(from)) {
      if (fits(moved(point))) to.set(moved(point), from.get(point));
    }
    return to;
  };
  if (scene.kind === "board" || !stonesOf(board).map(moved).every(fits)) {
    return { kind: "board", rule: scene.rule, board: resized(board) };
  }
  const game = sceneOf(gameOf(scene));
  return {
    ...game,
    start: resized(game.start),
    moves: game.moves.map((move) => (move === "pass" ? move : moved(move))),
  };
}

/** The points that hold a stone, in reading order. */
export function stonesOf(board: Board): Point[] {
  const { size } = board;
  return [...board.toCells()].flatMap((cell, index) =>
    cell ? [{ row: Math.floor(index / size), col: index % size }] : [],
  );
}
