#include <iostream>
#include <vector>

enum { OPEN, WALL, BLOCKED, PATH };

// {task}
bool find(std::vector<std::vector<int>> &maze, int x, int y) {
    return false;
}

// {trial}
int main() {
    std::vector<std::vector<int>> sample = {
        {0, 0, 1, 0},
        {1, 0, 0, 0},
        {0, 0, 1, 1},
        {1, 0, 0, 0},
    };
    std::cout << (find(sample, 0, 0) ? "true" : "false") << "\n";
    return 0;
}
