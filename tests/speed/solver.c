/* The lesson's solver, as the yardstick. With -DPRINT it prints each call. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OPEN = '0', BLOCKED = '2', PATH = '3' };
static char *maze;
static int rows, cols, found;

static int find(int x, int y) {
#ifdef PRINT
    printf("find(%d, %d)\n", x, y);
#endif
    if (x < 0 || y < 0 || x >= rows || y >= cols) return 0;
    char *cell = &maze[(size_t)x * (cols + 1) + y];
    if (*cell != OPEN) return 0;
    *cell = PATH;
    if (x == rows - 1 && y == cols - 1) return 1;
    if (find(x - 1, y) || find(x, y + 1) || find(x + 1, y) || find(x, y - 1)) return 1;
    *cell = BLOCKED;
    return 0;
}

static void *search(void *unused) {
    found = find(0, 0);
    return unused;
}

int main(int count, char **words) {
    FILE *file = count == 2 ? fopen(words[1], "rb") : NULL;
    if (!file || fseek(file, 0, SEEK_END)) return 2;
    size_t size = ftell(file);
    rewind(file);
    maze = calloc(size + 1, 1);
    if (fread(maze, 1, size, file) != size) return 2;
    cols = strcspn(maze, "\n");
    rows = size / (cols + 1);
    /* The recursion is too deep for the usual stack. */
    pthread_attr_t deep;
    pthread_t thread;
    pthread_attr_init(&deep);
    pthread_attr_setstacksize(&deep, 1 << 30);
    if (pthread_create(&thread, &deep, search, NULL) || pthread_join(thread, NULL)) return 2;
    puts(found ? "true" : "false");
    return 0;
}
