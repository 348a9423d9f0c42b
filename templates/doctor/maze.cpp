// A right solver, which `mazetrace doctor` grades.
#include <iostream>
#include <vector>

std::vector<std::vector<int>> maze = {{0, 0, 0, 1, 0}, {0, 1, 0, 1, 0}, {0, 1, 0, 0, 0}, {0, 0, 1, 1, 0}, {1, 0, 0, 0, 0}};

bool find(int x, int y) {
    if (x < 0 || y < 0 || x > 4 || y > 4 || maze[x][y] != 0) return false;
    if (x == 4 && y == 4) return true;
    maze[x][y] = 2;
    return find(x - 1, y) || find(x, y + 1) || find(x + 1, y) || find(x, y - 1);
}

int main() {
    std::cout << (find(0, 0) ? "found" : "no path") << std::endl;
}
