const N = 4;
const board = Array.from({ length: N }, () => Array(N).fill("."));

function isSafe(row, col) {
  for (let above = 0; above < row; above++) {
    const other = board[above].indexOf("Q");
    if (other === col || Math.abs(other - col) === row - above) return false;
  }
  return true;
}

function place(row) {
  if (row === N) return true;
  for (let col = 0; col < N; col++) {
    if (isSafe(row, col)) {
      board[row][col] = "Q";
      if (place(row + 1)) return true;
      board[row][col] = ".";
    }
  }
  return false;
}

console.log(place(0));
