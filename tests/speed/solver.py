"""The lesson's solver, for viztracer to trace."""

import sys
import threading
from pathlib import Path

maze = [list(row) for row in Path(sys.argv[1]).read_text().split()]
rows, cols = len(maze), len(maze[0])


def find(x: int, y: int) -> bool:
    if x < 0 or y < 0 or x >= rows or y >= cols or maze[x][y] != "0":
        return False
    maze[x][y] = "3"
    if (x, y) == (rows - 1, cols - 1) or find(x - 1, y) or find(x, y + 1) or find(x + 1, y) or find(x, y - 1):
        return True
    maze[x][y] = "2"
    return False


# The recursion is too deep for the usual stack.
sys.setrecursionlimit(10**7)
threading.stack_size(1 << 30)
search = threading.Thread(target=lambda: print(find(0, 0)))
search.start()
search.join()
