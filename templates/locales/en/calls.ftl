## The calls of any function. A line of 0 is one that is not known.

calls-title = The calls of { $functions } in { $file }
calls-counts = { $calls ->
    [one] 1 call
   *[other] { $calls } calls
    }, depth { $depth }.
calls-findings = What happens
calls-code = The program
calls-output = Output
calls-state = Data and output
calls-named = call { $n }, { $call }
calls-is-true = { $test } is true
calls-is-false = { $test } is false
calls-raised = left by an exception
calls-prints = prints “{ $text }”
calls-same-as = repeats call { $n }
calls-note-line = line { $line }
calls-note-test = line { $line }: { $outcome }

calls-step-none = No call has been made yet.
calls-step-first = The program calls { $call }. That is call { $n }.
calls-step-begins = { $line ->
    [0] Call { $caller }
   *[other] On line { $line }, call { $caller }
    } calls { $call } and waits. That is call { $n }.
calls-step-because = On line { $line }, { $outcome }.
calls-step-gives = Call { $n }, { $call }, returns { $value }{ $line ->
    [0] {""}
   *[other] {" "}on line { $line }
    }.
calls-step-ends = Call { $n }, { $call }, returns{ $line ->
    [0] {""}
   *[other] {" "}on line { $line }
    }.
calls-step-raises = An exception ends call { $n }, { $call }{ $line ->
    [0] {""}
   *[other] , on line { $line }
    }.
calls-step-crash = An error stops the program{ $line ->
    [0] {""}
   *[other] {" "}on line { $line }
    }.
calls-step-resumes = Call { $caller } goes on.
calls-predict = What does call { $n }, { $call }, return?
calls-predict-on = Go on to the next value

calls-result-value = { $call } returns { $value }.
calls-result-none = { $call } returns, with no value.
calls-result-raised = An exception ends { $call }, and the program goes on.
calls-result-several = The program starts the recursion { $count } times.
calls-result-crash = The program crashes{ $line ->
    [0] {""}
   *[other] {" "}on line { $line }
    } in { $who }.
calls-result-crash-outside = The program crashes{ $line ->
    [0] {""}
   *[other] {" "}on line { $line }
    } after these calls, outside the recursion.
calls-result-exit = The program ends itself in { $who }. The calls that are waiting never return.
calls-result-runaway = The recursion is cut off at depth { $depth }. Only its first calls are shown and counted.
calls-result-calls = The run is cut off after { $calls } calls. `--max-calls` sets that limit.
    .page = The run is cut off after { $calls } calls.
calls-result-limit = The run is cut off, because it has used up its time or its room for output. Its last calls may be missing.
calls-result-too-deep = The recursion is on its way to an end, but goes deeper than can be followed. It is cut off at depth { $depth }, and only its first calls are shown and counted.
calls-result-long-loop = The run is cut off in the loop on line { $line }, after thousands of rounds. Run as it is, the program did not end in the time allowed either.
calls-result-endless = The run is cut off in that loop. Only its beginning is shown and counted.
calls-plain-prints = Run as it is, the program prints something else: { $text }.
calls-plain-prints-less = Run as it is, the program prints less.
calls-locals-stopped = Variables are followed only up to step { $step }.
calls-no-locals = This recording has no variables.
calls-error = Its message: { $error }
calls-overflow = Run as it is, the program stops with { $error }, because its calls go deeper than its stack allows. It was given a larger stack here.
calls-cycle = The calls go in a circle: { $calls }. Call { $again } has the arguments of call { $first }, which is still waiting.
calls-drift = From call to call, { $name } goes { $first }, … and has reached { $last }.
calls-drift-by = From call to call, { $name } changes by { $by }: it goes { $first }, … and has reached { $last }.
calls-unmet = In every waiting call that gets to line { $line }, { $outcome }, so that test has not stopped the recursion.
calls-untested = No test stands before the recursive call, so there is no base case to stop it.
calls-base-test = { $count ->
    [one] 1 call makes no further call, because { $outcome } on line { $line }. It is { $who }.
   *[other] { $count } calls make no further call, because { $outcome } on line { $line }. The first is { $who }.
    }
calls-base-line = { $count ->
    [one] 1 call makes no further call, and ends on line { $line }. It is { $who }.
   *[other] { $count } calls make no further call, and end on line { $line }. The first is { $who }.
    }
calls-deepest = The greatest depth is { $depth }, first reached by { $who }. That many calls are then on the stack.
calls-repeats = { $count } of the { $calls } calls { $count ->
    [one] has
   *[other] have
    } the arguments and the result of an earlier one. The most frequent: { $items }.
calls-times = { $call } ({ $times } times)
calls-repeats-state = They may differ in what { $boards } held at the time.
calls-boards-stopped = Lists and grids change too often to be followed past step { $step }.

drawing-inside = +{ $count }
drawing-same-as = as { $n }
drawing-cut = Only the first { $shown } boxes of the tree are here.
drawing-no-base-cases = The calls that make no further call are left out.
drawing-no-rejected = The tries that are rejected at once are left out.
look-recurs = makes further calls
look-base-case = makes no further call
look-repeats = repeats an earlier call
look-true = returns true
look-false = returns false
look-false-base-case = returns false, with no further call
look-unfinished = had not returned when the run stopped
look-changed = differs from the start
key-numbers = The small numbers give the order of the calls.
key-direction = A letter is the direction from the caller's cell.
key-rejected = A try that is rejected has only that letter and the reason.
key-corridor = “…” stands for a corridor, with a call for each cell.
key-state = A line such as “{ $text }” is true as its call begins.
key-returns = The arrow points to what a call returns.
key-prints = A line such as { $text } is the first thing that its call prints.
key-inside = “{ drawing-inside }” stands for { $count ->
    [one] 1 call
   *[other] { $count } calls
    } inside.
key-same-as = “{ drawing-same-as }” stands for the same calls as inside call { $n }.
key-plot = The square has a row for each index of the list, and marks only the choices that stand.
stack-key = Each call lies on top of its caller.
stack-begins = begins
stack-gives = returns { $value }
stack-returns = returns
stack-waits = { $line ->
    [0] waits
   *[other] waits on line { $line }
    }
stack-tries = trying { $dir }
stack-tests = tests { $dir }

calls-none = the program ends without calling { $name }. Add a call with the arguments that you want to see, or give one with --first-call. If it waits for input, give that with --stdin.
    .page = the program ends without calling { $name }. Write a call with the arguments that you want to see in “{ app-first-call }”. If it waits for input, give that in “{ app-stdin }”.
calls-no-recursion = no function here was found to call itself, so there is no recursion to trace. Constructors, and the lambdas of Python, Java and C#, are not traced.
calls-not-traced = the recursion here is in a generator, a lambda or a Python coroutine, which can't be recorded. Write it as a plain function.
calls-none-loop = the program has made no recursive call, and does not get out of the loop on line { $line }. If it waits for input, give that with --stdin.
    .page = the program has made no recursive call, and does not get out of the loop on line { $line }. If it waits for input, give that in “{ app-stdin }”.
calls-none-time = the program has made no recursive call, and did not end in the time allowed.
calls-fails-unrecorded = the program stops with an error, and no function in it was found to call itself.
calls-overlap = the recursive calls overlap, as they do in several threads, in async functions or after a longjmp. That can't be recorded as one tree. Make the calls one after the other.
calls-input-chosen = Of the { $count } inputs, this one is used: { $input }. Another --seed may choose another.
first-call-unknown = { $call } calls no function of this program. Give --first-call a whole call, such as "gcd(18, 12)".
    .page = { $call } calls no function of this program. Write a whole call in “{ app-first-call }”, such as gcd(18, 12).
first-call-misfit = the call given with --first-call does not compile. Write it as it would stand in the program.
    .page = the call in “{ app-first-call }” does not compile. Write it as it would stand in the program.
bad-number-range = { $text } is not a range. Write the smaller number first, and keep them less than 4 billion apart.
tests-none = this is not a folder with files such as 1.in. Give --tests the folder that holds them.
    .page = there are no files such as 1.in here. Give the folder or the zip that holds them.
show-not-a-name = "{ $name }" is not a name. Give --show a variable or a field, such as mid or node.val.
    .page = "{ $name }" is not a name. Write a variable or a field in “{ app-shown }”, such as mid or node.val.
show-too-many = --show can be given at most { $limit } times.
    .page = “{ app-shown }” takes at most { $limit } names.
show-unknown = no call has a value for { $name }. Give --show a variable, a global or a field that the recursive function can use.
    .page = no call has a value for { $name }. “{ app-shown }” takes a variable, a global or a field that the recursive function can use.
calls-fails-first = the program fails before its first recursive call. If it reads standard input, give that with --stdin, or for a maze give the layout with --input.
    .page = the program fails before its first recursive call. If it reads input, give that in “{ app-stdin }”, or for a maze give the layout in “{ app-layout }”.
calls-so-far = Calls recorded: { $calls }
calls-not-a-maze = This was not shown to be a maze solver, so it is recorded as any recursion. If it is one, add --as maze.
    .page = This was not shown to be a maze solver, so it is recorded as any recursion. If it is one, set “{ app-kind }” to “{ app-kind-maze }”.
calls-no-board = the calls change no list or grid that could be followed, so there is no board to draw. Leave out --figure board.
    .page = the calls change no list or grid that could be followed, so a step has no picture. The call stack and the call tree can be downloaded.
calls-bad-frame = the trace is damaged: call { $call } does not agree with the calls before it. Save it again with "mazetrace record".
option-needs-maze = { $option } works only for a maze solver. Leave it out.
stdin-and-maze = --stdin and "--as calls" record any recursion, and do not go with the options for a maze. Leave out one or the other.
    .page = “{ app-stdin }”, “{ app-first-call }”, “{ app-shown }” and “{ app-kind-calls }” do not go with the options for a maze. Clear one or the other.
bad-steps = "{ $text }" is not a step. Give a number, "end", or a range such as 1-20 or 0-end.
steps-need-file = a range of steps makes a picture for each. Name them with -o, as in -o step.png.
too-many-steps = that would be { $count } pictures, and the limit is { $limit }. Give a shorter range.
png-needs-file = PNG can't be shown in a terminal. Name a file with -o.
png-too-large = the figure is too large for PNG. Use SVG, or show less with --depth or --focus.
png-no-fonts = no font is installed, so a PNG would have no text. Install one, or use SVG.
png-not-built = this build can't make PNG. Use SVG.
lesson-program-not-run = { $name } is a program, which can't be run here. Save its calls with "mazetrace record -o calls.json", and name that file.
lesson-program-is-maze = { $name } is the trace of a maze solver. Save it with "--as calls", or give the block a "maze".

## What a run shows to be wrong

flaw-dropped = On line { $line }, { $who }, gets { $value } from { $call } and drops it, and then returns { $own }.
flaw-dropped-no-value = On line { $line }, { $who }, gets { $value } from { $call } and drops it, and then ends without returning a value.
flaw-no-result = On line { $line }, { $who }, ends without a value, although one is needed from it.
flaw-no-undo = What line { $line } writes into { $name } stays there when the calls after it fail: with { $undo } added after line { $after }, { $call } returns { $value }.
flaw-left-behind = What line { $line } puts into { $name } is not taken back, so it is still there when { $who }, tries its next choice.
flaw-stored = Line { $line } stores { $name } itself and not a copy, so what was stored as { $stored } changes with it, and ends as { $now }.
flaw-endless = The loop on line { $line } never ends, because nothing that runs in it changes what it depends on: { $names }.
flaw-endless-values = The loop on line { $line } never ends, because each round leaves the same values: { $values }.
flaw-endless-no-test = The loop on line { $line } never ends, because no test leads out of it.
flaw-runaway-test = The test on line { $line } does not stop the recursion: { $outcome } in every waiting call that gets there.
flaw-runaway-untested = No test stands before the recursive call on line { $line }, so there is no base case to stop it.
flaw-runaway-circle = Line { $line } calls { $call } while a call with the same arguments is still waiting, so the calls go in a circle.
flaw-runaway = The call on line { $line } leads deeper and deeper, and no base case has stopped it.
