const cells = require("node:fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const get = (y, x) => (y >= 0 && y < 19 && x >= 0 && x < 19 ? cells[y * 19 + x] : 0);
const DY = [0, 1, 1, -1];
const DX = [1, 0, 1, 1];
let output = "0";
for (let y = 0; y < 19; y++) {
  for (let x = 0; x < 19; x++) {
    const stone = get(y, x);
    if (stone === 0) continue;
    for (let d = 0; d < 4; d++) {
      if (get(y - DY[d], x - DX[d]) === stone) continue;
      let length = 1;
      while (get(y + DY[d] * length, x + DX[d] * length) === stone) length += 1;
      if (length === 5) output = [stone, y + 1, x + 1].join(" ");
    }
  }
}
console.log(output);
