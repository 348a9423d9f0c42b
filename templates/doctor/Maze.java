// A right solver, which `mazetrace doctor` grades.
public class Maze {
    static int[][] maze = {{0, 0, 0, 1, 0}, {0, 1, 0, 1, 0}, {0, 1, 0, 0, 0}, {0, 0, 1, 1, 0}, {1, 0, 0, 0, 0}};

    static boolean find(int x, int y) {
        if (x < 0 || y < 0 || x > 4 || y > 4 || maze[x][y] != 0) return false;
        if (x == 4 && y == 4) return true;
        maze[x][y] = 2;
        return find(x - 1, y) || find(x, y + 1) || find(x + 1, y) || find(x, y - 1);
    }

    public static void main(String[] words) {
        System.out.println(find(0, 0));
    }
}
