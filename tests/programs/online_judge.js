const fs = require("fs");
const [size, ...lines] = fs.readFileSync("/dev/stdin").toString().trim().split("\n");
const [N, M] = size.split(" ").map(Number);
const board = lines.map((line) => line.split(" ").map(Number));
let escaped = false;

function dfs(y, x) {
  if (y === N - 1 && x === M - 1) escaped = true;
  board[y][x] = 1;
  for (const [ny, nx] of [[y - 1, x], [y + 1, x], [y, x - 1], [y, x + 1]]) {
    if (board[ny]?.[nx] === 0) dfs(ny, nx);
  }
}

dfs(0, 0);
fs.writeFileSync("/dev/stdout", escaped ? "YES\n" : "NO\n");
