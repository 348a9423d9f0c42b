// A right solver, which `mazetrace doctor` grades. It uses syntax that old Nodes lack.
const maze = [[0, 0, 0, 1, 0], [0, 1, 0, 1, 0], [0, 1, 0, 0, 0], [0, 0, 1, 1, 0], [1, 0, 0, 0, 0]];

/** @type {(x: number, y: number) => boolean} */
function find(x, y) {
  if (maze[x]?.[y] !== 0) return false;
  if (x === 4 && y === 4) return true;
  maze[x][y] = 2;
  return find(x - 1, y) || find(x, y + 1) || find(x + 1, y) || find(x, y - 1);
}

console.log(find(0, 0));
