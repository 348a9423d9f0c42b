#include <stdbool.h>
#include <stdio.h>

#define MAX 100

enum { OPEN, WALL, BLOCKED, PATH };

/* {task} */
bool find(int rows, int cols, int maze[MAX][MAX], int x, int y) {
    return false;
}

/* {trial} */
int main(void) {
    static int sample[MAX][MAX] = {
        {0, 0, 1, 0},
        {1, 0, 0, 0},
        {0, 0, 1, 1},
        {1, 0, 0, 0},
    };
    puts(find(4, 4, sample, 0, 0) ? "true" : "false");
    return 0;
}
