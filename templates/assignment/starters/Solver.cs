public static class Solver
{
    const int Open = 0, Wall = 1, Blocked = 2, Path = 3;

    // {task}
    public static bool Find(int[][] maze, int x, int y)
    {
        return false;
    }

    // {trial}
    public static void Main()
    {
        int[][] sample =
        {
            new[] { 0, 0, 1, 0 },
            new[] { 1, 0, 0, 0 },
            new[] { 0, 0, 1, 1 },
            new[] { 1, 0, 0, 0 },
        };
        System.Console.WriteLine(Find(sample, 0, 0));
    }
}
