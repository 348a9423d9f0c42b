/* A right solver, which `mazetrace doctor` grades. */
#include <stdbool.h>
#include <stdio.h>

int maze[5][5] = {{0, 0, 0, 1, 0}, {0, 1, 0, 1, 0}, {0, 1, 0, 0, 0}, {0, 0, 1, 1, 0}, {1, 0, 0, 0, 0}};

bool find(int x, int y) {
    if (x < 0 || y < 0 || x > 4 || y > 4 || maze[x][y] != 0) return false;
    if (x == 4 && y == 4) return true;
    maze[x][y] = 2;
    return find(x - 1, y) || find(x, y + 1) || find(x + 1, y) || find(x, y - 1);
}

int main(void) {
    puts(find(0, 0) ? "found" : "no path");
    return 0;
}
