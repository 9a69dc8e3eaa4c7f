// A correct solution to Baekjoon problem 2615.
const SIZE = 19;
// Each step leads away from the left-most stone, or the top one of a vertical line.
const STEPS = [[0, 1], [1, 0], [1, 1], [-1, 1]];

const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
const board = lines.map((line) => line.trim().split(" ").map(Number));

function stone(row, col) {
  return 0 <= row && row < SIZE && 0 <= col && col < SIZE ? board[row][col] : 0;
}

function solve() {
  for (let row = 0; row < SIZE; row++) {
    for (let col = 0; col < SIZE; col++) {
      const color = board[row][col];
      for (const [down, right] of STEPS) {
        if (color === 0 || stone(row - down, col - right) === color) continue;
        let length = 1;
        while (stone(row + length * down, col + length * right) === color) length++;
        if (length === 5) return `${color}\n${row + 1} ${col + 1}`;
      }
    }
  }
  return "0";
}

console.log(solve());
