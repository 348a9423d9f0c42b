// Runs a student's C# program, again for each order that comes. Each run loads the student's assembly anew.
// With `--compile`, it keeps a compiler loaded for a whole class instead, and runs none of the code that it compiles.
using System;
using System.IO;
using System.Reflection;
using System.Threading;

static class MazetraceHost
{
    const int Stack = 64 << 20;
    static readonly string Folder = Environment.GetEnvironmentVariable("MAZETRACE_FOLDER");
    static Stream[] files = { };

    static Stream Open(string name, FileAccess access)
    {
        FileMode mode = access == FileAccess.Read || name == "replies" && Environment.GetEnvironmentVariable("MAZETRACE_RESIDENT") == "pipe" ? FileMode.Open : FileMode.Append;
        return new FileStream(Path.Combine(Folder, name), mode, access, FileShare.ReadWrite, 1);
    }

    static string[] Request()
    {
        return File.ReadAllLines(Path.Combine(Folder, "request"));
    }

    /// <summary>Whether it ends without an error.</summary>
    static bool Start(Assembly program, string[] arguments)
    {
        try
        {
            MethodInfo main = program.EntryPoint;
            object status = main.Invoke(null, main.GetParameters().Length == 0 ? null : new object[] { arguments });
            return !(status is int) || (int)status == 0;
        }
        catch (TargetInvocationException thrown)
        {
            if (thrown.GetBaseException() is MazetraceProbe.CutOff) return true;
            Console.Error.WriteLine("Unhandled exception. " + thrown.InnerException);
            return false;
        }
    }

    /// <summary>.NET loads bytes into shared memory, which a confined process may not have. Mono has no contexts.</summary>
    static Assembly LoadAnew(string path)
    {
        Type contexts = Type.GetType("System.Runtime.Loader.AssemblyLoadContext");
        if (contexts == null || Type.GetType("Mono.Runtime") != null)
        {
            byte[] lines = File.Exists(path + ".mdb") ? File.ReadAllBytes(path + ".mdb") : null;
            return Assembly.Load(File.ReadAllBytes(path), lines);
        }
        object context = Activator.CreateInstance(contexts, "program", false);
        return (Assembly)contexts.GetMethod("LoadFromAssemblyPath").Invoke(context, new object[] { path });
    }

    static bool Run(string path, string[] arguments)
    {
        Array.ForEach(files, file => file.Dispose());
        files = new[] { Open("stdin", FileAccess.Read), Open("stdout", FileAccess.Write), Open("stderr", FileAccess.Write), Open("events", FileAccess.Write) };
        Console.SetIn(new StreamReader(files[0]));
        Console.SetOut(new StreamWriter(files[1]) { AutoFlush = true });
        Console.SetError(new StreamWriter(files[2]) { AutoFlush = true });
        MazetraceProbe.Begin(Request(), files[3], files[1]);
        Assembly program = LoadAnew(path);
        bool isNormal = false;
        Thread main = new Thread(() => isNormal = Start(program, arguments), Stack);
        main.Start();
        main.Join();
        return isNormal;
    }

    static bool Compile(Assembly compiler)
    {
        // The `Main` of Mono's compiler would end this process.
        Type mono = compiler.GetType("Mono.CSharp.CompilerCallableEntryPoint");
        // .NET writes where it left off, and the file has been emptied since.
        using (TextWriter messages = new StreamWriter(Open("stdout", FileAccess.Write)))
        {
            Console.SetOut(messages);
            if (mono == null) return Start(compiler, Request());
            return (bool)mono.GetMethod("InvokeCompiler").Invoke(null, new object[] { Request(), messages });
        }
    }

    static int Main(string[] words)
    {
        string[] arguments = new string[words.Length - 1];
        Array.Copy(words, 1, arguments, 0, arguments.Length);
        string resident = Environment.GetEnvironmentVariable("MAZETRACE_RESIDENT");
        Stream orders = resident == "pipe" ? Open("orders", FileAccess.Read) : Console.OpenStandardInput();
        while (true)
        {
            bool isNormal = words[0] == "--compile" ? Compile(Assembly.LoadFrom(words[1])) : Run(words[0], arguments);
            if (resident == null) return isNormal ? 0 : 1;
            using (Stream replies = Open("replies", FileAccess.Write)) replies.WriteByte(isNormal ? (byte)'0' : (byte)'1');
            if (orders.ReadByte() < 0) return 0;
        }
    }
}
