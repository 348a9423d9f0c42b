#include <iostream>
#include <string>
#include <vector>
std::vector<std::vector<int>> grid = {{1, 1, 0}, {0, 1, 0}, {1, 1, 1}};
int cols[4] = {-1, -1, -1, -1};
bool odd(int n);
struct Node { int val; Node *next; };

int fib(int n) {
    if (n < 2) return n;
    return fib(n - 1) + fib(n - 2);
}
void hanoi(int n, int a, int b) {
    if (n > 0) {
        hanoi(n - 1, a, 6 - a - b);
        std::cout << a << " " << b << "\n";
        hanoi(n - 1, 6 - a - b, b);
    }
}
bool is_safe(int row, int col) {
    for (int r = 0; r < row; r++)
        if (cols[r] == col || cols[r] - col == row - r || col - cols[r] == row - r) return false;
    return true;
}
int queens(int row) {
    if (row == 4) return 1;
    int ways = 0;
    for (int col = 0; col < 4; col++)
        if (is_safe(row, col)) { cols[row] = col; ways += queens(row + 1); }
    return ways;
}
int fill(int r, int c) {
    if (r < 0 || c < 0 || r > 2 || c > 2 || grid[r][c] != 1) return 0;
    grid[r][c] = 2;
    return 1 + fill(r - 1, c) + fill(r, c + 1) + fill(r + 1, c) + fill(r, c - 1);
}
bool even(int n) { return n == 0 ? true : odd(n - 1); }
bool odd(int n) { return n != 0 && even(n - 1); }
std::vector<std::string> walk(Node *node, std::vector<std::string> &path, std::string tag, double ratio) {
    path.push_back(tag);
    return node == nullptr ? path : walk(node->next, path, tag + '"', ratio / 2);
}
int main() {
    std::ios::sync_with_stdio(false);
    fib(5); fib(2); hanoi(3, 1, 3); queens(0); fill(0, 0); even(3);
    Node last = {7, nullptr};
    std::vector<std::string> path;
    walk(&last, path, "한\t", 1.5);
}
