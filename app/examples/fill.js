const picture = [
  [0, 0, 1, 0, 0],
  [0, 1, 1, 0, 1],
  [0, 0, 0, 1, 0],
  [1, 1, 0, 1, 0],
];

function fill(row, col) {
  if (row < 0 || col < 0 || row >= 4 || col >= 5 || picture[row][col] !== 0) return 0;
  picture[row][col] = 2;
  return 1 + fill(row - 1, col) + fill(row, col + 1) + fill(row + 1, col) + fill(row, col - 1);
}

console.log(fill(0, 0));
