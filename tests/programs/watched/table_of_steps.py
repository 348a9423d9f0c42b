field = [[0, 0, 0, 0, 1],
         [0, 1, 1, 0, 0],
         [0, 0, 1, 1, 1],
         [1, 0, 0, 0, 0]]

def roam(r, c):
    if r == 3 and c == 4:
        return True
    field[r][c] = 5
    for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        a, b = r + dr, c + dc
        if a < 0 or b < 0 or a > 3 or b > 4:
            continue
        if field[a][b] == 0:
            if roam(a, b):
                return True
    return False

print(roam(0, 0))
