N = 4
board = [["."] * N for _ in range(N)]


def is_safe(row, col):
    for above in range(row):
        other = board[above].index("Q")
        if other == col or abs(other - col) == row - above:
            return False
    return True


def place(row):
    if row == N:
        return True
    for col in range(N):
        if is_safe(row, col):
            board[row][col] = "Q"
            if place(row + 1):
                return True
            board[row][col] = "."
    return False


print(place(0))
