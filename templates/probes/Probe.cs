// Compiled beside a student's C# program. The probes in its copy call these methods.
// It keeps to C# 6, which is what Mono's compiler knows in full.
using System;
using System.Collections;
using System.IO;
using System.Reflection;
using System.Text;

public static class MazetraceProbe
{
    static readonly string Folder = Environment.GetEnvironmentVariable("MAZETRACE_FOLDER");
    static readonly string[] Request = File.ReadAllLines(Path.Combine(Folder, "request"));
    static readonly int MaxCalls = int.Parse(Request[0].Split(' ')[0]);
    static readonly int MaxDepth = int.Parse(Request[0].Split(' ')[1]);
    static readonly string Bits = Request[1];
    static readonly FileStream Events = new FileStream(Path.Combine(Folder, "events"), FileMode.Append, FileAccess.Write, FileShare.ReadWrite, 1);
    static readonly Random Lots = new Random(int.Parse(Request[0].Split(' ')[2]));
    static readonly MazetraceGrids Grids = new MazetraceGrids(Request[2], Request[3], Request[4]);
    static readonly StringBuilder Marks = new StringBuilder();
    static int calls, depth, returned, room = 5000000;

    static MazetraceProbe()
    {
        // An exception that nothing catches may end the program before any `finally` has run.
        AppDomain.CurrentDomain.UnhandledException += (sender, error) => Write("");
    }

    internal static void Write(string line)
    {
        byte[] bytes = Encoding.UTF8.GetBytes((Marks.Length > 0 ? "P" + Marks + "\n" : "") + line + "\n");
        Marks.Clear();
        Events.Write(bytes, 0, bytes.Length);
        Events.Flush();
    }

    public static int at(int mark)
    {
        if (depth > 0 && room > 0)
        {
            Marks.Append(' ').Append(mark);
            if (--room == 0) Write("X");
        }
        return mark;
    }

    public static bool test(int mark, bool value)
    {
        at(mark + (value ? 2 : 1));
        return value;
    }

    public static T grid<T>(int site, T grid)
    {
        Grids.Offer(site, grid, depth > 0);
        return grid;
    }

    public static int seed()
    {
        return Lots.Next();
    }

    public static bool bit(int index)
    {
        return Bits[index] == '1';
    }

    public static string text(int index, string text, int first, int second)
    {
        char[] chars = text.ToCharArray();
        for (int i = 0; i < chars.Length; i++)
        {
            if (chars[i] == first || chars[i] == second) chars[i] = (char)(bit(index++) ? first : second);
        }
        return new string(chars);
    }

    internal static bool IsWhole(object value)
    {
        return value is int || value is long || value is short || value is byte || value is uint || value is sbyte;
    }

    // The whole numbers in an argument: itself, or the parts of a pair or a point.
    static string Numbers(string name, object value)
    {
        if (IsWhole(value)) return " " + name + "=" + value;
        int[] pair = value as int[];
        if (pair != null && pair.Length == 2) return Numbers(name + ".0", pair[0]) + Numbers(name + ".1", pair[1]);
        string found = "";
        if (value == null || value is IEnumerable || value is Enum || value is StringBuilder) return found;
        foreach (FieldInfo field in value.GetType().GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic))
        {
            // A property's value lives in a field called <Name>k__BackingField.
            if (IsWhole(field.GetValue(value))) found += Numbers(name + "." + field.Name.TrimStart('<').Split('>')[0], field.GetValue(value));
        }
        return found;
    }

    public static int enter(int number, string names, object[] values)
    {
        if (calls == MaxCalls || depth == MaxDepth)
        {
            Write(calls == MaxCalls ? "B" : "D");
            Environment.Exit(0);
        }
        depth++;
        string line = "E " + ++calls + " " + number;
        for (int i = 0; i < values.Length; i++) line += Numbers(names.Split(',')[i], values[i]);
        Write(line);
        return calls;
    }

    static string Describe(object value)
    {
        if (value == null) return "n";
        if (value is bool) return (bool)value ? "t" : "f";
        if (IsWhole(value)) return value.ToString();
        if (value is Enum) return ((Enum)value).ToString("D");
        return "".Equals(value) || value is ICollection && ((ICollection)value).Count == 0 ? "e" : "o";
    }

    public static void give(int call, int line, object value)
    {
        returned = call;
        Write("R " + call + " " + line + " " + Describe(value));
    }

    public static void leave(int call)
    {
        depth--;
        if (returned != call) Write("L " + call);
    }
}
