field = [[0, 0, 0, 0, 1],
         [0, 1, 1, 0, 0],
         [0, 0, 1, 1, 1],
         [1, 0, 0, 0, 0]]

def free(r, c):
    return 0 <= r < 4 and 0 <= c < 5 and field[r][c] == 0

def roam(r, c):
    field[r][c] = 5
    if (r, c) == (3, 4):
        return True
    if free(r, c + 1):
        if roam(r, c + 1): return True
    if free(r - 1, c):
        if roam(r - 1, c): return True
    return (free(r, c - 1) and roam(r, c - 1)
            or free(r + 1, c) and roam(r + 1, c))

print(roam(0, 0))
