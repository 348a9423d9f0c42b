/* Reads the size and the cells of a maze, and runs the student's find on it. */
#include <stdbool.h>
#include <stdio.h>

#define MAX 100

bool find(int rows, int cols, int maze[MAX][MAX], int x, int y);

int main(void) {
    int rows, cols;
    if (scanf("%d %d", &rows, &cols) != 2 || rows > MAX || cols > MAX) return 1;
    static int maze[MAX][MAX];
    for (int cell = 0; cell < rows * cols; cell++) {
        if (scanf("%d", &maze[cell / cols][cell % cols]) != 1) return 1;
    }
    puts(find(rows, cols, maze, 0, 0) ? "true" : "false");
    return 0;
}
