OPEN, WALL, BLOCKED, PATH = 0, 1, 2, 3
N = 6
maze = [
    [0, 0, 0, 0, 1, 0],
    [0, 1, 1, 0, 1, 0],
    [0, 0, 1, 1, 0, 0],
    [1, 0, 0, 0, 0, 1],
    [0, 0, 1, 1, 0, 0],
    [0, 1, 0, 0, 1, 0],
]


def find(x, y):
    if x < 0 or y < 0 or x >= N or y > N:
        return False
    if maze[x][y] != OPEN:
        return False
    maze[x][y] = PATH
    if x == N - 1 and y == N - 1:
        return True
    if find(x - 1, y) or find(x, y + 1) or find(x + 1, y) or find(x, y - 1):
        return True
    maze[x][y] = BLOCKED
    return False


print(find(0, 0))
