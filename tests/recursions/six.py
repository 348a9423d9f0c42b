grid = [[1, 1, 0], [0, 1, 0], [1, 1, 1]]
cols = [-1] * 4

def fib(n):
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)

def hanoi(n, a, b):
    if n > 0:
        hanoi(n - 1, a, 6 - a - b)
        print(a, b)
        hanoi(n - 1, 6 - a - b, b)

def is_safe(row, col):
    return all(cols[r] != col and abs(cols[r] - col) != row - r for r in range(row))

def queens(row):
    if row == 4: return 1
    ways = 0
    for col in range(4):
        if is_safe(row, col):
            cols[row] = col
            ways += queens(row + 1)
    return ways

def fill(r, c):
    if r < 0 or c < 0 or r > 2 or c > 2 or grid[r][c] != 1: return 0
    grid[r][c] = 2
    return 1 + fill(r - 1, c) + fill(r, c + 1) + fill(r + 1, c) + fill(r, c - 1)

def even(n): return True if n == 0 else odd(n - 1)
def odd(n): return n != 0 and even(n - 1)

class Node:
    def __init__(self, val, next):
        self.val, self.next = val, next

def walk(node, path, tag, ratio):
    path.append(tag)
    return path if node is None else walk(node.next, path, tag + '"', ratio / 2)

fib(5); fib(2); hanoi(3, 1, 3); queens(0); fill(0, 0); even(3)
walk(Node(7, None), [], "한\t", 1.5)
