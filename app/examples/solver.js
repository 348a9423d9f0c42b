const OPEN = 0, BLOCKED = 2, PATH = 3;
const N = 6;
const maze = [
  [0, 0, 0, 0, 1, 0],
  [0, 1, 1, 0, 1, 0],
  [0, 0, 1, 1, 0, 0],
  [1, 0, 0, 0, 0, 1],
  [0, 0, 1, 1, 0, 0],
  [0, 1, 0, 0, 1, 0],
];

function find(x, y) {
  if (x < 0 || y < 0 || x >= N || y >= N) return false;
  if (maze[x][y] !== OPEN) return false;
  maze[x][y] = PATH;
  if (x === N - 1 && y === N - 1) return true;
  if (find(x - 1, y) || find(x, y + 1) || find(x + 1, y) || find(x, y - 1)) return true;
  maze[x][y] = BLOCKED;
  return false;
}

console.log(find(0, 0));
