import java.util.*;

public class Six {
    static int[][] grid = {{1, 1, 0}, {0, 1, 0}, {1, 1, 1}};
    static int[] cols = {-1, -1, -1, -1};
    static class Node { int val = 7; Node next; }

    static int fib(int n) {
        if (n < 2) return n;
        return fib(n - 1) + fib(n - 2);
    }
    static void hanoi(int n, int a, int b) {
        if (n > 0) {
            hanoi(n - 1, a, 6 - a - b);
            System.out.println(a + " " + b);
            hanoi(n - 1, 6 - a - b, b);
        }
    }
    static boolean is_safe(int row, int col) {
        for (int r = 0; r < row; r++)
            if (cols[r] == col || cols[r] - col == row - r || col - cols[r] == row - r) return false;
        return true;
    }
    static int queens(int row) {
        if (row == 4) return 1;
        int ways = 0;
        for (int col = 0; col < 4; col++)
            if (is_safe(row, col)) { cols[row] = col; ways += queens(row + 1); }
        return ways;
    }
    static int fill(int r, int c) {
        if (r < 0 || c < 0 || r > 2 || c > 2 || grid[r][c] != 1) return 0;
        grid[r][c] = 2;
        return 1 + fill(r - 1, c) + fill(r, c + 1) + fill(r + 1, c) + fill(r, c - 1);
    }
    static boolean even(int n) { return n == 0 ? true : odd(n - 1); }
    static boolean odd(int n) { return n != 0 && even(n - 1); }
    static List<String> walk(Node node, List<String> path, String tag, double ratio) {
        path.add(tag);
        return node == null ? path : walk(node.next, path, tag + '"', ratio / 2);
    }
    public static void main(String[] words) {
        fib(5); fib(2); hanoi(3, 1, 3); queens(0); fill(0, 0); even(3);
        walk(new Node(), new ArrayList<>(), "한\t", 1.5);
    }
}
