const [OPEN, WALL, BLOCKED, PATH] = [0, 1, 2, 3];

/**
 * {task}
 * @param {number[][]} maze
 * @param {number} x
 * @param {number} y
 * @returns {boolean}
 */
function find(maze, x, y) {
  return false;
}

module.exports = { find };

// {trial}
if (require.main === module) {
  const sample = [
    [0, 0, 1, 0],
    [1, 0, 0, 0],
    [0, 0, 1, 1],
    [1, 0, 0, 0],
  ];
  console.log(find(sample, 0, 0));
}
