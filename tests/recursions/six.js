const grid = [[1, 1, 0], [0, 1, 0], [1, 1, 1]], cols = [-1, -1, -1, -1];

function fib(n) {
  if (n < 2) return n
  return fib(n - 1) + fib(n - 2)
}
function hanoi(n, a, b) {
  if (n > 0) {
    hanoi(n - 1, a, 6 - a - b);
    console.log(a + " " + b);
    hanoi(n - 1, 6 - a - b, b);
  }
}
const isSafe = (row, col) => cols.slice(0, row).every((c, r) => c !== col && Math.abs(c - col) !== row - r);
class Board {
  queens(row) {
    if (row === 4) return 1;
    let ways = 0;
    for (let col = 0; col < 4; col++)
      if (isSafe(row, col)) { cols[row] = col; ways += this.queens(row + 1); }
    return ways;
  }
}
function fill(r, c) {
  if (r < 0 || c < 0 || r > 2 || c > 2 || grid[r][c] !== 1) return 0;
  grid[r][c] = 2
  return 1 + fill(r - 1, c) + fill(r, c + 1) + fill(r + 1, c) + fill(r, c - 1);
}
const even = (n) => (n === 0 ? true : odd(n - 1));
const odd = (n) => n !== 0 && even(n - 1);
function walk(node, path, tag, ratio) {
  path.push(tag);
  return node === null ? path : walk(node.next, path, tag + '"', ratio / 2);
}
fib(5); fib(2); hanoi(3, 1, 3); new Board().queens(0); fill(0, 0); even(3);
walk({ val: 7, next: null }, [], "한\t", 1.5);
