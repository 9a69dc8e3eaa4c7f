// The page's own words. Verdicts, their reasons and the readers' remarks come from the package.

import type { Color, Form, Rule, Setting } from "omok-referee";
import { type Failure, MAX_MEBIBYTES, type Row } from "../reading/messages.js";

const SIDES = { black: "Black", white: "White" };

function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

function sides(colors: Color[]): string {
  return colors.map((color) => SIDES[color]).join(" and ");
}

export const english = {
  title: "omok: the five-in-a-row referee",
  tagline: "Who won five in a row, and why.",
  gradeCode: "Grade code",
  dark: "Dark theme",
  board: "Board",
  keys: "Arrow keys move between points. Enter or Space places a stone, and Delete removes one.",
  back: "Previous move",
  forward: "Next move",
  move: "Move",
  tool: "What a click does",
  turns: "By turns",
  black: "Black",
  white: "White",
  erase: "Erase",
  undo: "Undo",
  redo: "Redo",
  pass: "Pass",
  clear: "Clear",
  verdict: "Verdict",
  reasons: "Reasons",
  playFoul: "Play it anyway, and lose",
  rule: "Rule",
  size: "Size",
  opening: "Opening rule (starts a new game)",
  noOpening: "None",
  openings: {
    pro: "Pro",
    "long-pro": "Long Pro",
    swap2: "Swap2",
    rif: "RIF",
    yamaguchi: "Yamaguchi",
    "soosyrv-8": "Soosyrv-8",
    "taraguchi-10": "Taraguchi-10",
  },
  openingDoesNotFit: (opening: string): string =>
    `This game does not fit ${opening} at this size. Change the size back to go on under it.`,
  usualRule: (opening: string, rule: string): string => `${opening} comes with the ${rule} rule.`,
  unusualRule: (opening: string, usual: string, rule: string): string =>
    `${opening} is usually played under the ${usual} rule. This game is under ${rule}.`,
  leaveOpeningFirst: "To edit stones, first set the opening rule to None.",
  choices: "Opening choices",
  chooseSwap: "Swap colours",
  chooseStay: "Stay",
  chooseAddTwo: "Add two stones",
  chooseAnnounce: "Announce",
  announced: "Number of offers",
  offered: "offered",
  refusedChoice: (why: string): string => `Not allowed: ${why}.`,
  coordinates: "Labels",
  rowCol: "row, col",
  asRecorded: "As recorded",
  status: "Status",
  unnamed: "No names",
  input: "Your own board or game",
  examples: "Examples",
  exampleSix: "Six in a row",
  exampleFouls: "Forbidden points",
  exampleCaro: "Enclosed five",
  exampleWin: "A win to find",
  output: "Copy and share",
  answer: "Output for Baekjoon 2615",
  answerUnderRule: "Baekjoon 2615, by this rule",
  copyAnswer: "Copy output",
  share: "Copy link",
  downloads: "Download the command and the packages",
  licenses: "Licences",
  copyBoard: "Copy board",
  download: "Download",
  numbers: "Show move numbers",
  copied: "Copied.",
  copyByHand: "Copy this:",
  empty: "empty",
  markHint: "Point at a mark, or tap it, to see its lines.",
  tapAgain: "Tap again to play here.",
  gameOver: "The game is over. Undo a move, or clear the board.",
  kept: "The board is unchanged.",
  assumed: "assumed",
  rules: {
    standard: "Standard",
    freestyle: "Freestyle",
    renju: "Renju",
    caro: "Caro",
    "caro-overline": "Caro, six wins",
    korean: "Korean omok",
    "caro-blocked": "Caro, no blocked line wins",
    "four-in-a-row": "Four in a row",
    "six-in-a-row": "Six in a row",
  } satisfies Record<Rule, string>,
  filters: {
    findings: "All findings",
    warned: "With a warning",
    black: "Black wins",
    white: "White wins",
    nobody: "No winner",
    both: "Both have five",
    confirmed: "Confirmed",
    unverifiable: "Unverifiable",
    contradicted: "Contradicted",
    irregular: "Irregular",
    unreadable: "Unreadable",
    badBoard: "Faulty board",
  } satisfies Record<Row["status"] | "findings" | "warned", string>,
  results: { black: "Black won", white: "White won", draw: "draw", none: "none", unclear: "unclear" },
  recordedIs: (result: string): string => `Recorded: ${result}`,
  resultIs: (result: string): string => `Board: ${result}`,
  round: (round: string): string => (/^\d/.test(round) ? `round ${round}` : round),
  moves: (count: number): string => (count === 1 ? "1 move" : `${count} moves`),

  // The board and its verdict
  forbidden: (colors: Color[]): string => `forbidden to ${sides(colors)}`,
  apparentFoul: (colors: Color[]): string => `only looks forbidden to ${sides(colors)}`,
  tapAgainToPlay: (color: Color): string => `${SIDES[color]} may play here. Tap again to play.`,
  toMove: (color: Color): string => `${SIDES[color]} moves next.`,
  letMove: (color: Color): string => `Let ${SIDES[color]} move`,
  passed: (color: Color, move: number): string => `${SIDES[color]} passed at move ${move}.`,
  laterMoves: (moves: number): string =>
    `${count(moves, "later move")} ${moves === 1 ? "follows" : "follow"} the point where play stops, and ${moves === 1 ? "is" : "are"} kept.`,
  outside: (stones: number, size: number): string =>
    `${count(stones, "stone")} ${stones === 1 ? "does" : "do"} not fit on ${size}×${size}, so there is no verdict at this size.`,
  outsideKept: "The stones outside are kept.",
  backToSize: (size: number): string => `Back to ${size}×${size}`,
  removeOutside: "Remove them",
  fitFirst: "First make room for the stones outside, or remove them.",
  clearFirst: "There is no game here. Clear the board to start one.",
  faults: {
    illegal: "There is no verdict, because the record is illegal here.",
    cut: "There is no verdict, because the file ends before the game does.",
  },
  unreadable: "This entry cannot be read.",
  badLink: "This link cannot be opened.",
  openingLeft: "The opening rule and its choices were dropped. Undo takes that back.",
  dropped: (moves: number): string =>
    `${moves > 0 ? count(moves, "later move") : "The later choices"} ${moves === 1 ? "was" : "were"} dropped. Undo takes that back.`,
  branchLeft: "You have left your branch. Undo brings it back.",
  branch: "Your branch",
  backToRecord: "Back to the record",
  backToBoard: "Back to the original",
  number: (number: number): string => `No. ${number}`,
  ownLabels: "As given",
  ruleBases: {
    stated: (rule: string): string => `The record states its rule: ${rule}.`,
    inferred: (rule: string): string =>
      `The record states no rule. ${rule} is inferred from a name or title.`,
    assumed: (rule: string): string => `The record states no rule. ${rule} is assumed.`,
  },

  // Forced wins
  solving: "Forced wins",
  findWin: "Find a forced win",
  findDefences: "Find defences",
  searching: "Searching…",
  searchStopped: "Stopped.",
  searchLonger: "Search longer",
  searchFailed: {
    notLoaded: "The solver could not be downloaded. Check the network, and try again.",
    broke: "The search ran out of memory.",
    unsolved: "The solver does not know this rule.",
  },
  leaveStudy: "Back to the game",
  playLine: "Play this line",
  saveProof: "Save proof",
  lineOnShow: "These stones only show a line. Go back to the game to play.",

  // Input and the list
  paste: "Paste a board, or moves such as h8i9j10, or drop files or a folder on the page.",
  pick: "Open files",
  pickFolder: "Open a folder",
  clearText: "Clear the text",
  readAsTitle: "How to read this input",
  everyFile: "For every file, not only the one on show",
  asGiven: "As given",
  form: "Form",
  encoding: "Encoding",
  ownSize: "Size, if it states none",
  ownRule: "Rule, in place of its own",
  forms: {
    grid: "rows of a board",
    array: "a board in brackets",
    moves: "a game on each line",
    sheet: "one game on many lines",
    pairs: "x,y from 0",
  } as Partial<Record<Form, string>>,
  scripts: {
    CP949: "Korean",
    GBK: "Simplified Chinese",
    Big5: "Traditional Chinese",
    Shift_JIS: "Japanese",
    "windows-1251": "Cyrillic",
    "windows-1252": "Western",
  } as Record<string, string>,
  choose: {
    form: "Choose the form",
    size: "Choose the size",
    rule: "Choose the rule",
    encoding: "Choose the encoding",
    stones: "Name the symbols",
  } satisfies Record<Setting, string>,
  stones: "Symbols of Black, White, empty",
  stonesExample: "o,x or 0,1,-1",
  chosen: (settings: string): string => `The input is read as you chose: ${settings}.`,
  readAs: (stones: string): string => `Read as ${stones}`,
  stop: "Stop",
  reading: "Reading",
  readingOf: (name: string): string => `Reading ${name}…`,
  pasted: "Pasted text",
  fileCount: (files: number): string => count(files, "file"),
  games: "Boards and games",
  search: "Names, status or No.",
  all: "All",
  noGames: "Nothing matches.",
  inferred: "inferred",
  warning: "Warning",
  boardNumber: (number: number): string => `Board ${number}`,
  answerIs: (answer: string): string => `output ${answer}`,
  rowCount: (shown: number, all: number, noun: "game" | "board" | "item"): string =>
    `${shown === all ? "" : `${shown.toLocaleString("en")} of `}${count(all, noun)}`,
  findingCount: (findings: number): string => (findings === 0 ? "no findings" : count(findings, "finding")),
  notAllRead: "not read to the end",
  restUnread: (why: string): string => `${why.replace(/\.$/, "")}. What follows was not read.`,
  moreStops: (files: number): string => `Reading also stopped early in ${count(files, "more file")}.`,
  skipped: (files: number, names: string[]): string =>
    `Skipped ${count(files, "file")} without boards or games: ${names.join(", ")}${files > names.length ? ", …" : "."}`,
  saveTable: "Save as CSV",
  saveShown: "Save these as CSV",
  moreWarnings: (warnings: number): string =>
    `The filter “With a warning” finds ${count(warnings, "more warning")}.`,
  tooMany: (rows: number): string =>
    `Only the first ${rows.toLocaleString("en")} are listed. The omok command checks them all.`,
  failure: (failure: Failure): string => {
    switch (failure.cause) {
      case "refused":
        return `${failure.file && `${failure.file}: `}${failure.error.text.en.replace(/\.$/, "")}.`;
      case "tooLarge":
        return `The page reads at most ${MAX_MEBIBYTES} MiB at once. The omok command reads more.`;
      case "badStones":
        return "Give two or three different symbols for Black, White and empty, such as o,x or 0,1,-1.";
      case "noFiles":
        return "The folder holds no files.";
      case "noGames":
        return "None of the files holds a board or a game.";
      case "gone":
        return "This browser no longer holds the files. Open them again to see the whole list.";
      case "notLoaded":
        return "The page's reader could not be loaded. Check the network, and try again.";
      case "broke":
        return `Reading failed (${failure.detail}).`;
    }
  },
  filesUnkept: "This browser would not store the files, so the list will not survive a reload.",
  unsaved: "This browser stores nothing for the page, so a reload keeps only the position in the address.",
  damagedSession: "The work that this browser had stored is damaged, and could not be opened.",

  // Output
  wonByFoul: (winner: Color): string =>
    `${SIDES[winner]} wins by the other side's forbidden move. The point is that of the move.`,
  garbled: "The SGF would keep this game's text garbled, so it was not saved.",
  copiedWithoutRule: (rule: string): string =>
    `Copied the stones only. The rule (${rule}) stays behind; a link or the SGF carries it.`,
  sgfIsWhole: (move: number, last: number): string =>
    `The SGF holds the whole game. The link, the board and the pictures show move ${move} of ${last}.`,
  wholeInLink: "The link and the SGF hold every stone, on a board that fits them.",
  sgfSize: (size: number): string => `The SGF is ${size}×${size}.`,
  endingNotInLink: "The link holds the moves, but not how this game ended. The SGF holds both.",
  offersNotInSgf: "The SGF holds offers only once one of them is kept. The link holds them now.",
  sgfOfBranch: "Your branch is the SGF's main line, and the rest of the record is a variation.",
  sgfWithoutRecord: "Your branch cannot go on from the record, so the SGF holds the branch alone.",
  mainLineOnly: "The record's file is gone, so the SGF has no variations.",
};

export type Words = typeof english;
