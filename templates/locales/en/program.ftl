## Traces of programs

style-program = { $function } of { $file } shown with its cell only
style-void = it returns nothing, so true means that the exit was reached
cells-row-col = A cell is written (row, column).
cells-col-row = A cell is written (column, row).
end-explores-exit = The search reaches the exit, and explores on from there as from any other cell.
end-next-door = A call next to the exit sees it there, and returns true without calling it.
end-program-exit = The program ends itself inside call { $n }, so the waiting calls never return.
end-program-limit = The program used up its time, or its room for output, after call { $calls }.
end-program-crash = The program stops with an error inside call { $n }.
end-program-crash-line = The program stops with an error inside call { $n }, on line { $line }.
end-program-outside = { $who }, is outside the maze, and the program stops there with an error. Test the bounds before reading the cell.
program-error = The program's own message
program-overflow = Run as it is, the program stops on this maze with { $error }, because its calls go deeper than its stack allows. It was given a larger stack here.
step-found-entered = { $cell } is open, so it starts on its directions
step-found-stopped = a test that is not about the cell stops the call, so it returns { $value }
step-guard = The test on line { $line } decides this.
step-finds = { $who }, returns true{ $next }, although none of its calls did.
backtrack-called = { $who }, has made { $count ->
    [0] no call.
    [1] one call:
   *[other] { $count } calls:
    }

## How a program was read

read-program = Read as a program: { $name } on line { $line }, with { $row } as the row and { $col } as the column.
read-own-maze = Its maze is in the variable { $name }, with "{ $wall }" as the wall.
read-input = It was given its mazes to read, with "{ $wall }" as the wall.
read-made-up = It was handed its mazes, with "{ $wall }" as the wall.
read-our-call = Nothing in it starts the search, so mazetrace made the first call.
read-only-search = Only whether it finds the exit was checked, not a path, length or count that it prints.
read-unfinished = Mazes that have too many paths for it to finish do not count ({ $count }).
read-mazes = It is right on { $passed } of { $count } test mazes, all of them { $size }.
read-mazes-of-sizes = It is right on { $passed } of { $count } test mazes, from { $least } to { $most }.
read-framed = Each of them has a wall all around it.
read-no-fix = No small change was found that makes it right. Of the { $count } parts of a solver, { $working } were seen to work. The proposed score is what its mistake leaves, less a fifth for each further part that was not.
part-bounds = It stays inside the maze.
part-walls = It keeps off the walls.
part-marks = It does not circle.
part-directions = It moves in every direction.
part-exit = It knows the exit.
part-result = It hands a success back up to the first call.
read-fix-too-slow = The program runs so slowly that the search for a fix was stopped.
read-compile-slip = As it was handed in, the program does not compile. It was judged with that slip mended.
read-deducted = Each mistake costs a fixed share of the score, however many mazes it spoils.
read-overflow = Run as it is, it stops with { $error } on { $maze }, where its calls go { $depth } deep. The search is right, and was given a larger stack here.
checked-found = whether it finds the exit
checked-path = the path that it reports
checked-count = the number of paths
checked-shortest = the shortest length

## What a program does wrong

fault-start = The first call is on { $cell }, but the start is { $start }.
fault-start-closed = The first call is on { $cell }, which is not an open cell of the maze.
fault-wall = The program explores { $cell }, which is a wall.
fault-outside = The program explores { $cell }, which is outside the maze.
fault-negative = The program explores { $cell }, which is outside the maze. Python gives no error here, since a negative index counts from the far end.
fault-circle = The program enters { $cell } again while an earlier call is still waiting there, so it circles until the stack overflows.
fault-reenters = The program enters { $cell } again while an earlier call is still waiting there, so its path crosses itself.
fault-crash = The program reads outside the maze and crashes, in its call on { $cell }.
fault-falls-off = The function reaches its end without returning a value.
fault-stops = On this maze the program stops with an error in the middle of its search.
fault-error = On this maze the program stops in the middle of its search, with this error: { $error }
fault-endless = On this maze the program's calls do not come to an end.
fault-search = On this maze the program does not search as it should.
fault-answer = On this maze the program's answer is { $own }, but the right answer is { $right }.
fault-never-arrives = There is a way out of this maze, but the program never gets near the exit.
fault-never-goes = The program gives up on { $from } without trying { $cell }. On none of the test mazes does a call step that way.
fault-odd-step = The program goes from { $from } to { $cell }, which is no move in this task.
fault-wrong-exit = The program reports success on { $cell }, which is not the exit.
fault-count = The program reaches the exit by only { $found } of the { $right } paths.
fault-same-output = The program prints "{ $text }" whether or not there is a way out. What the search finds does not get to the place that prints it.
fault-opposite-output = The search is right, but on this maze the program prints "{ $text }".
fault-number = On this maze the program reports { $own }, but the right answer is { $right }.
fault-no-number = On this maze the right answer is { $right }, and the program does not report it.
fault-number-without-way = This maze has no way out, but the program reports { $own }.
fault-path = What the program prints on this maze is not a way from the start to the exit.
fault-not-attempted = No function here calls itself, and nothing else searches the maze.
fault-second = It shows once the first mistake is fixed.
fault-third = It shows once the other two are fixed.
fault-compile-slip = The program does not compile: { $error }

## Why a program can't be traced or graded

bad-user = "{ $text }" is not a user and a group. Write their numbers, such as 65534:65534.
bad-grid = "{ $text }" is not a grid. Write rows of equal length in 0 and 1, with / between them.
bad-seconds = "seconds" must be a number from 0 to { $most }, not { $text }.
bad-layout = the input layout { $text } must have { "{grid}" } or { "{packed}" }, and otherwise only these in braces: rows, cols, start_row, start_col, exit_row, exit_col.
program-not-source = this is not source code in Python, Java, C#, C, C++ or JavaScript. Its name must end in .py, .java, .cs, .c, .cpp or .js.
program-several = this and { $other } are separate programs. Name one of them.
program-too-deep = the source is nested too deeply to be read.
program-too-many-functions = the program has more than { $limit } recursive functions, which is more than can be followed. Leave out the files that it does not need.
program-too-many-parameters = { $name } has more than { $limit } parameters, which is more than can be followed.
program-no-confinement = programs can't be confined on this system, so a program could read, change or send your files. Add --unconfined to run them all the same. That is reasonable for your own programs, and for those that you would run from an editor anyway. For a whole class, use an account that holds nothing of value, or Linux 5.13 or later (WSL 2 will do).
program-no-toolchain = this language's tools are not installed. Install { $tools }, and put it on PATH. "mazetrace doctor" says how.
program-cannot-run = the program could not be started: { $cause }.
program-disk-full = the disk that holds the temporary folder { $folder } is full, or nearly. That is no fault of the program. Make room, or name another folder in TMPDIR (TMP on Windows), and try again.
program-no-temporary-folder = the temporary folder { $folder } can't be used: { $cause }. That is no fault of the program. Name a folder that you can write to in TMPDIR (TMP on Windows), and try again.
program-compile-error = the program does not compile.
program-driver-misfit = the assignment's driver can't call this program. The function must keep the name, the parameters and the result that the starter has.
program-compiler-stopped = the compiler crashed.
program-compiler-time = the compiler was stopped at its limit of CPU time.
program-compiler-clock = the compiler was stopped by the wall clock. If the machine was very busy, try again.
program-compiler-memory = the compiler ran out of memory.
program-compiler-output = the compiler was stopped at its limit of output.
program-probes-fail = the program compiles, but not with mazetrace's probes in it. That is our fault, not the student's.
program-no-recursion = no function here calls itself with parameters, so there is no recursion to trace.
program-no-such-function = there is no recursive function called { $name }. Check --function.
    .page = there is no recursive function called { $name }. Check “{ app-function }”.
program-no-main = nothing here starts the search, and the first call could not be worked out from its parameters. Add a main that calls it on a maze, or give the assignment a driver under "support".
    .page = nothing here starts the search, and the first call could not be worked out from its parameters. Add a call on a maze.
program-no-maze = no grid of numbers, characters or strings was found that the search takes for its maze. "mazetrace record" shows the calls of any recursion.
    .page = no grid of numbers, characters or strings was found that the search takes for its maze.
program-no-such-literal = no grid in the program fits --literal and --wall. Its grids and their symbols are: { $found }.
    .page = no grid in the program fits “{ app-literal }” and “{ app-tool-wall }”. Its grids and their symbols are: { $found }.
program-no-position = no two of the function's whole numbers were seen to be a position in a maze. It gets these: { $names }. "mazetrace record" shows the calls of any recursion.
    .page = no two of the function's whole numbers were seen to be a position in a maze. It gets these: { $names }.
program-never-called = the program ends without calling { $name }. Call it from main, or give the assignment a driver under "support".
    .page = the program ends without calling { $name }. Add a call to it.
program-fails-first = the program fails before its first recursive call.
program-skips-maze = on one of the test mazes, the program fails or ends before its first call.
program-crashes = the program stops inside its search, for a reason that is not the maze's edge.
program-limit = the program used up its CPU time before it ended. Look for a loop that never ends, or for cells that it searches again and again. If it is only slow, raise "seconds" in the assignment.
    .page = the program used up its time before it ended. Look for a loop that never ends, or for cells that it searches again and again.
program-limit-clock = the program did not end, and was stopped by the wall clock. It may be waiting for something that never comes. If the machine was very busy, try again.
program-limit-memory = the program ran out of memory. Look for a very large array, or a list that keeps growing.
program-limit-output = the program reached the limit on what it may print or write to files. Look for a loop that keeps printing.
program-limit-calls = the program reached the limit on calls before it ended. Look for a loop that never ends, or for cells that it searches again and again.
program-limit-depth = the program reached the limit on the depth of recursion, which is far more than any path in the maze needs.
program-killed = the program or its compiler was ended from outside, as happens when the machine is short of memory. Try again.
program-other-maze = the program's calls do not fit the maze as we read it. "mazetrace record" shows both.
    .page = the program's calls do not fit the maze as we read it.
program-unclear-value = it is not clear how the program reports that it has found the exit, so its answer can't be judged.
program-opposite-output = the search is right, but the program prints "{ $text }" just when the opposite is true.
program-fails-without-way = the search is right, but the program crashes after it whenever there is no way out. { $error }
program-same-output = the calls are right, but the program prints the same whether or not there is a way out.
program-no-report = the search is right, but { $what ->
    [path] no path was found in what the program prints, as cells, as directions or as a marked grid
   *[other] the program neither prints nor returns a number that depends on the maze
    }. Read its output, or grade the search alone with --answer found.
    .page = the search is right, but { $what ->
        [path] no path was found in what the program prints, as cells, as directions or as a marked grid
       *[other] the program neither prints nor returns a number that depends on the maze
        }. Read its output.
program-several-searches = the program searches several times, from other cells or with other limits, and only the first search can be judged.
program-inverted = the function returns false when it finds the exit and true when it does not. That is right only if it is meant so.
program-false-on-exit = the function stops on the exit and prints something there, but returns false. That is right only if it is meant to go on to other paths.
program-other-exits = the program succeeds on { $cell }. Whether that is an exit can't be told. Say with --exit.
    .page = the program succeeds on { $cell }. Whether that is an exit can't be told. “{ app-tool-exit }” settles that.
program-which-exit = the program is right if its exit is { $cell }, next to the corner, and wrong if it is the corner. Say which with --exit.
    .page = the program is right if its exit is { $cell }, next to the corner, and wrong if it is the corner. “{ app-tool-exit }” settles that.
program-down-and-right = the program moves only down and right. If that is enough, set directions = "SE" in the assignment, or give --order { $order }. If it is not, set directions = "NESW".
    .page = the program moves only down and right, which is right only if the task asks for no more.
program-other-steps = the program moves diagonally or jumps, so it solves another kind of maze.
program-no-walls = the program refuses "{ $wall }", but its maze does not show that this is the wall. Name the wall with --wall.
    .page = the program refuses "{ $wall }", but its maze does not show that this is the wall. “{ app-tool-wall }” settles that.
program-which-symbols = the program treats every symbol that it was sent alike. It is wrong, unless it reads other symbols. Name them with --wall and --open.
    .page = the program treats every symbol that it was sent alike. It is wrong, unless it reads other symbols. “{ app-tool-wall }” and “{ app-floor }” name them.
program-which-ends = the program does not search from one corner to the corner opposite. If it should begin at the top left, say --start 0,0. Otherwise give a maze with its start and exit with --maze, and write that size into --input as numbers.
    .page = the program does not search from one corner to the corner opposite. If it should begin at the top left, set “{ app-tool-start }” to 0,0.
program-ignores-input = the program does not read the maze that it is sent, and its own could not be replaced. Check the layout in --input.
    .page = the program does not read the maze that it is sent, and its own could not be replaced. Check “{ app-layout }”.
program-misreads-input = the grid that the program searches is not the maze that it was sent. Either it reads wrongly, or it expects another layout. Check --input.
    .page = the grid that the program searches is not the maze that it was sent. Either it reads wrongly, or it expects another layout than “{ app-layout }” has.
program-needs-frame = the program is right only if a wall runs all around the maze. Give one of the task's own mazes with --maze, and that will show whether it does.
    .page = the program is right only if a wall runs all around the maze. One of the task's own mazes would show whether it does.
program-no-room = the maze leaves too little room for test mazes.
program-no-solver = nothing in its runs shows a search for the exit of a maze, and only maze solvers can be graded. "mazetrace record" shows the calls of any recursion.
    .page = nothing in its runs shows a search for the exit of a maze. Any other recursion is judged in a lab, against a solution.
program-which-layout = the program reads its maze, and searches rightly when it is run with --input '{ $layout }'. If that is the task's layout, add this option.
    .page = the program reads its maze, and searches rightly when that comes as { $layout }. If that is the task's layout, it belongs in “{ app-layout }”.
program-reenters = the answers are right, but the search enters { $cell } again while an earlier call is still waiting there. That is right only if it is meant to walk back over its own path.
program-unsteady = two runs on the same maze made different calls, so a grade would depend on luck. Look for a variable that is read before it is set, or a source of chance that takes no seed.
program-needs-maze = the program reads its maze, so give it one with --maze.
    .page = the program reads its maze. To see its calls, tick “{ app-on-maze }”.
program-maze-misfit = the maze does not fit the program. One with a grid of its own needs { $rows }×{ $cols } cells with the same frame and markers; one that reads its maze needs the ends in the corners, or in its layout.
gradescope-needs-linux = Gradescope needs a Linux build of mazetrace. Name one with --binary.
gradescope-no-notices = The zip lacks the licences of mazetrace's parts, since { $file } is not beside the binary. It works all the same. Before you pass it on, make it with the mazetrace of a release archive.
gradescope-outside = { $name } lies outside the assignment's folder, so it can't be packed. Move it in.
gradescope-ungraded = This could not be marked automatically. The 0 is not your grade: a person will look at your work. If you can fix what the message below names, hand it in again.
gradescope-proposal = This waits for you. The proposed score is { $score }.
gradescope-unfinished = The grader did not finish. The 0 is not your grade: tell your teacher, who will look at your work.
fault-path-form = On this maze the program prints a way out, but not in the form or the order that the task asks for.
fault-no-way-words = This maze has no way out, and the program does not print "{ $text }".
