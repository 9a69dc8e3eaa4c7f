import type { Color } from "omok-referee";
import { MAX_MEBIBYTES } from "../reading/messages.js";
import type { Words } from "./english.js";

const SIDES = { black: "흑", white: "백" };

function count(number: number): string {
  return number.toLocaleString("ko");
}

function sides(colors: Color[]): string {
  return colors.map((color) => SIDES[color]).join("과 ");
}

export const korean: Words = {
  title: "omok: 오목 심판",
  tagline: "누가 왜 이겼는지 알려 주는 심판",
  gradeCode: "풀이 채점",
  dark: "어두운 화면",
  board: "오목판",
  keys: "화살표 키로 자리를 옮깁니다. Enter나 Space로 돌을 놓고 Delete로 지웁니다.",
  back: "이전 수",
  forward: "다음 수",
  move: "수순",
  tool: "판을 누르면 할 일",
  turns: "번갈아",
  black: "흑",
  white: "백",
  erase: "지우개",
  undo: "되돌리기",
  redo: "다시 실행",
  pass: "패스",
  clear: "비우기",
  verdict: "판정",
  reasons: "이유",
  playFoul: "그래도 두기(금수패)",
  rule: "규칙",
  size: "크기",
  opening: "오프닝 규칙(새 대국 시작)",
  noOpening: "없음",
  openings: {
    pro: "프로",
    "long-pro": "롱 프로",
    swap2: "스왑2",
    rif: "RIF",
    yamaguchi: "야마구치",
    "soosyrv-8": "소시로프-8",
    "taraguchi-10": "타라구치-10",
  },
  openingDoesNotFit: (opening) =>
    `이 크기에서는 ${opening} 오프닝에 맞지 않는 대국입니다. 이어서 두려면 크기를 되돌리세요.`,
  usualRule: (opening, rule) => `${opening} 오프닝은 ${rule} 규칙으로 둡니다.`,
  unusualRule: (opening, usual, rule) =>
    `${opening} 오프닝은 보통 ${usual} 규칙으로 둡니다. 이 대국은 ${rule} 규칙입니다.`,
  leaveOpeningFirst: "돌을 고치려면 먼저 오프닝 규칙을 “없음”으로 바꾸세요.",
  choices: "오프닝 선택",
  chooseSwap: "흑백 바꾸기",
  chooseStay: "그대로",
  chooseAddTwo: "두 수 더 놓기",
  chooseAnnounce: "개수 정하기",
  announced: "5수 후보의 개수",
  offered: "5수 후보",
  refusedChoice: (why) => `${why}.`,
  coordinates: "좌표",
  rowCol: "행, 열",
  asRecorded: "기보대로",
  status: "검토 결과",
  unnamed: "이름 없음",
  input: "내 판이나 기보 불러오기",
  examples: "예시",
  exampleSix: "장목",
  exampleFouls: "금수와 거짓 금수",
  exampleCaro: "막힌 오목",
  exampleWin: "필승 수순 문제",
  output: "내보내기",
  answer: "백준 2615번 출력",
  answerUnderRule: "이 규칙의 판정(백준 2615번 형식)",
  copyAnswer: "출력 복사",
  share: "링크 복사",
  downloads: "명령과 패키지 내려받기",
  licenses: "라이선스",
  copyBoard: "판 복사",
  download: "내려받기",
  numbers: "수순 번호 표시",
  copied: "복사했습니다.",
  copyByHand: "직접 복사하세요.",
  empty: "빈자리",
  markHint: "표시된 자리를 가리키거나 누르면 이유가 되는 줄이 보입니다.",
  tapAgain: "한 번 더 누르면 여기에 둡니다.",
  gameOver: "대국이 끝났습니다. 한 수 되돌리거나 판을 비우세요.",
  kept: "판은 그대로 두었습니다.",
  assumed: "가정",
  rules: {
    standard: "표준",
    freestyle: "자유",
    renju: "렌주",
    caro: "카로",
    "caro-overline": "카로(장목 인정)",
    korean: "한국식",
    "caro-blocked": "카로(막히면 장목도 무효)",
    "four-in-a-row": "사목",
    "six-in-a-row": "육목",
  },
  filters: {
    findings: "문제 있는 것",
    warned: "경고 있는 것",
    black: "흑 승",
    white: "백 승",
    nobody: "승자 없음",
    both: "양쪽 모두 오목",
    confirmed: "확인됨",
    unverifiable: "확인 불가",
    contradicted: "결과 불일치",
    irregular: "수순 오류",
    unreadable: "읽기 실패",
    badBoard: "잘못된 판",
  },
  results: { black: "흑 승", white: "백 승", draw: "무승부", none: "없음", unclear: "불분명" },
  recordedIs: (result) => `기록: ${result}`,
  resultIs: (result) => `실제: ${result}`,
  round: (round) => (/^\d+$/.test(round) ? `${round}라운드` : round),
  moves: (count) => `${count}수`,

  // The board and its verdict
  forbidden: (colors) => `${sides(colors)}의 금수`,
  apparentFoul: (colors) => `${sides(colors)}의 거짓 금수`,
  tapAgainToPlay: (color) => `${SIDES[color]}은 둘 수 있습니다. 한 번 더 누르면 둡니다.`,
  toMove: (color) => `${SIDES[color]}이 둘 차례입니다.`,
  letMove: (color) => `${SIDES[color]} 차례로 바꾸기`,
  passed: (color, move) => `${SIDES[color]}이 ${move}수째에 패스했습니다.`,
  laterMoves: (moves) => `대국이 멈춘 뒤의 ${moves}수는 지우지 않고 보관합니다.`,
  outside: (stones, size) =>
    `돌 ${stones}개가 ${size}×${size} 판에 들어가지 않아 이 크기에서는 판정하지 않습니다.`,
  outsideKept: "판 밖의 돌은 그대로 보관합니다.",
  backToSize: (size) => `${size}×${size} 판으로 돌아가기`,
  removeOutside: "판 밖의 돌 지우기",
  fitFirst: "먼저 판을 키우거나 판 밖의 돌을 지우세요.",
  clearFirst: "대국이 없습니다. 판을 비우면 새로 시작합니다.",
  faults: {
    illegal: "기보에 둘 수 없는 수가 있어 판정하지 않습니다.",
    cut: "대국이 끝나기 전에 파일이 끊겨 판정하지 않습니다.",
  },
  unreadable: "이 항목은 읽을 수 없습니다.",
  badLink: "링크를 열 수 없습니다.",
  openingLeft: "오프닝 규칙과 그 선택이 지워졌습니다. 되돌리기로 되살릴 수 있습니다.",
  dropped: (moves) =>
    `뒤의 ${moves > 0 ? `${moves}수를` : "선택을"} 지웠습니다. 되돌리기로 살릴 수 있습니다.`,
  branchLeft: "내 변화도에서 나왔습니다. 되돌리기로 돌아갈 수 있습니다.",
  branch: "내 변화도",
  backToRecord: "기보로 돌아가기",
  backToBoard: "원래 판으로 돌아가기",
  number: (number) => `${number}번`,
  ownLabels: "원래 좌표",
  ruleBases: {
    stated: (rule) => `기보에 적힌 규칙은 ${rule}입니다.`,
    inferred: (rule) => `기보에 규칙이 없어 이름이나 제목을 보고 ${rule} 규칙으로 추정했습니다.`,
    assumed: (rule) => `기보에 규칙이 없어 ${rule} 규칙으로 가정했습니다.`,
  },

  // Forced wins
  solving: "필승 수순",
  findWin: "필승 수순 찾기",
  findDefences: "막는 수 찾기",
  searching: "찾는 중…",
  searchStopped: "중지했습니다.",
  searchLonger: "더 오래 찾기",
  searchFailed: {
    notLoaded: "탐색 기능을 내려받지 못했습니다. 네트워크를 확인하고 다시 해 보세요.",
    broke: "메모리가 모자라 탐색하지 못했습니다.",
    unsolved: "이 규칙에서는 필승 수순을 찾을 수 없습니다.",
  },
  leaveStudy: "대국으로 돌아가기",
  playLine: "이대로 두기",
  saveProof: "증명 저장",
  lineOnShow: "수순을 보여 주는 중입니다. 돌을 놓으려면 대국으로 돌아가세요.",

  // Input and the list
  paste: "판이나 h8i9j10 같은 수순을 붙여 넣거나, 파일이나 폴더를 끌어다 놓으세요.",
  pick: "파일 열기",
  pickFolder: "폴더 열기",
  clearText: "입력 지우기",
  readAsTitle: "이 입력을 읽는 방법",
  everyFile: "보고 있는 파일뿐 아니라 모든 파일에 적용",
  asGiven: "입력대로",
  form: "형식",
  encoding: "인코딩",
  ownSize: "크기(적혀 있지 않을 때)",
  ownRule: "규칙(적힌 규칙 대신)",
  forms: {
    grid: "한 줄에 한 행",
    array: "괄호로 묶은 판",
    moves: "한 줄에 한 대국",
    sheet: "여러 줄에 한 대국",
    pairs: "0부터 세는 x,y",
  },
  scripts: {
    CP949: "한국어",
    GBK: "중국어 간체",
    Big5: "중국어 번체",
    Shift_JIS: "일본어",
    "windows-1251": "키릴 문자",
    "windows-1252": "서유럽어",
  },
  choose: {
    form: "형식 고르기",
    size: "크기 고르기",
    rule: "규칙 고르기",
    encoding: "인코딩 고르기",
    stones: "기호 지정하기",
  },
  stones: "흑, 백, 빈칸의 기호",
  stonesExample: "o,x 또는 0,1,-1",
  chosen: (settings) => `고른 대로 읽었습니다: ${settings}`,
  readAs: (stones) => `${stones} 기호로 읽기`,
  stop: "중지",
  reading: "읽는 중",
  readingOf: (name) => `${name} 읽는 중…`,
  pasted: "붙여 넣은 내용",
  fileCount: (files) => `파일 ${count(files)}개`,
  games: "판과 대국 목록",
  search: "대국자, 상태, 번호",
  all: "전체",
  noGames: "조건에 맞는 항목이 없습니다.",
  inferred: "추정",
  warning: "경고",
  boardNumber: (number) => `판 ${number}`,
  answerIs: (answer) => `출력 ${answer}`,
  rowCount: (shown, all, noun) => {
    const unit = noun === "game" ? "판" : "개";
    return `${count(all)}${unit}${shown === all ? "" : ` 중 ${count(shown)}${unit}`}`;
  },
  findingCount: (findings) => (findings === 0 ? "문제 없음" : `문제 ${count(findings)}건`),
  notAllRead: "끝까지 읽지 못함",
  restUnread: (why) => `${why.replace(/\.$/, "")}. 그 뒤는 읽지 않았습니다.`,
  moreStops: (files) => `끝까지 읽지 못한 파일이 ${count(files)}개 더 있습니다.`,
  skipped: (files, names) =>
    `판이나 기보가 아닌 파일 ${count(files)}개는 건너뛰었습니다: ${names.join(", ")}${files > names.length ? ", …" : ""}`,
  saveTable: "CSV로 저장",
  saveShown: "찾은 것만 CSV로 저장",
  moreWarnings: (warnings) =>
    `경고가 ${count(warnings)}개 더 있습니다. “경고 있는 것”을 고르면 볼 수 있습니다.`,
  tooMany: (rows) => `처음 ${count(rows)}개만 표시합니다. 모두 검토하려면 omok 명령을 쓰세요.`,
  failure: (failure) => {
    switch (failure.cause) {
      case "refused":
        return `${failure.file && `${failure.file}: `}${failure.error.text.ko.replace(/\.$/, "")}.`;
      case "tooLarge":
        return `이 페이지는 한 번에 ${MAX_MEBIBYTES} MiB까지만 읽습니다. 더 큰 파일은 omok 명령을 쓰세요.`;
      case "badStones":
        return "흑, 백, 빈칸의 기호를 서로 다르게 두세 개 적어 주세요(예: o,x 또는 0,1,-1).";
      case "noFiles":
        return "폴더에 파일이 없습니다.";
      case "noGames":
        return "판이나 기보가 든 파일이 없습니다.";
      case "gone":
        return "브라우저에 파일이 남아 있지 않습니다. 전체 목록을 보려면 파일을 다시 여세요.";
      case "notLoaded":
        return "읽기 기능을 불러오지 못했습니다. 네트워크를 확인하고 다시 해 보세요.";
      case "broke":
        return `읽지 못했습니다(${failure.detail}).`;
    }
  },
  filesUnkept: "브라우저가 파일을 저장하지 않아 새로 고치면 목록이 사라집니다.",
  unsaved: "브라우저가 저장을 허용하지 않아 새로 고치면 주소에 담긴 판만 남습니다.",
  damagedSession: "브라우저에 저장된 작업이 손상되어 열지 못했습니다.",

  // Output
  wonByFoul: (winner) => `${SIDES[winner]}이 상대의 금수로 이겼습니다. 출력의 좌표는 그 금수의 자리입니다.`,
  garbled: "글자가 깨진 채로 저장되므로 SGF를 만들지 않았습니다.",
  copiedWithoutRule: (rule) => `돌만 복사했습니다. 규칙(${rule})은 복사되지 않으니 링크나 SGF를 쓰세요.`,
  sgfIsWhole: (move, last) =>
    `SGF에는 대국 전체가 담깁니다. 링크, 판, 그림은 ${last}수 중 ${move}수째 모습입니다.`,
  wholeInLink: "링크와 SGF에는 모든 돌이 들어가는 크기의 판이 담깁니다.",
  sgfSize: (size) => `SGF는 ${size}×${size} 판입니다.`,
  endingNotInLink: "링크에는 수순만 담기고 대국이 끝난 이유는 담기지 않습니다. SGF에는 모두 담깁니다.",
  offersNotInSgf: "SGF에는 하나를 고른 뒤에야 후보 수가 담깁니다. 링크에는 지금도 담깁니다.",
  sgfOfBranch: "SGF에는 내 변화도가 주 수순으로, 기보의 나머지가 변화도로 담깁니다.",
  sgfWithoutRecord: "내 변화도를 기보에 이어 붙일 수 없어 SGF에는 변화도만 담깁니다.",
  mainLineOnly: "기보 파일이 남아 있지 않아 SGF에 변화도가 빠졌습니다.",
};
