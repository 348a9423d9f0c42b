field = [[0, 0, 0, 0, 1],
         [0, 1, 1, 0, 0],
         [0, 0, 1, 1, 1],
         [1, 0, 0, 0, 0]]

out = []

def roam(r, c):
    if out:
        return
    if not (0 <= r < 4 and 0 <= c < 5):
        return
    if field[r][c]:
        return
    field[r][c] = 5
    if r + c == 7:
        out.append(1)
        return
    roam(r, c + 1)
    roam(r + 1, c)
    roam(r, c - 1)
    roam(r - 1, c)

roam(0, 0)
print(bool(out))
