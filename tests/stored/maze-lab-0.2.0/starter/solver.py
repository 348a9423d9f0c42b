OPEN, WALL, BLOCKED, PATH = 0, 1, 2, 3


def find(maze: list[list[int]], x: int, y: int) -> bool:
    """Can the bottom-right cell be reached from maze[x][y]? Write this with recursion."""
    return False


# Try your function here. This part is not graded.
if __name__ == "__main__":
    sample = [
        [0, 0, 1, 0],
        [1, 0, 0, 0],
        [0, 0, 1, 1],
        [1, 0, 0, 0],
    ]
    print(find(sample, 0, 0))
