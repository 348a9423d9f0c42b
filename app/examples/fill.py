picture = [
    [0, 0, 1, 0, 0],
    [0, 1, 1, 0, 1],
    [0, 0, 0, 1, 0],
    [1, 1, 0, 1, 0],
]


def fill(row, col):
    if not (0 <= row < 4 and 0 <= col < 5) or picture[row][col] != 0:
        return 0
    picture[row][col] = 2
    return 1 + fill(row - 1, col) + fill(row, col + 1) + fill(row + 1, col) + fill(row, col - 1)


print(fill(0, 0))
