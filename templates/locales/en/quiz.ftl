## A quiz on a program: the sheet

exercise-output = Write what is printed
exercise-count = Count the calls
exercise-tree = Fill in the call tree
quiz-start-call = The program starts with { $call }.
quiz-start-input = The program's input is { $text }.
quiz-other-run = This is another run.
quiz-start-plain = The program runs as it stands.
quiz-column-call = call
quiz-ask-table = Write one row for every call of { $functions }, in the order in which the calls begin. There are more rows than you need.
quiz-ask-callers = The caller is the number of the call that made it.
quiz-ask-results = Fill in what a call returns when it returns.
quiz-ask-arguments = For a call, the values of its arguments are enough.
quiz-ask-named = You may leave out { $names }.
quiz-ask-stack = The calls of { $functions } are numbered from 1, as they begin. Which of them are on the stack just after call { $n } has begun? List them from the bottom up, with the values of their arguments.
quiz-ask-output = Write all that the calls of { $functions } print, in order, or "nothing".
quiz-ask-short-output = You may leave out the words that are the same on every line.
quiz-ask-count = Count the calls of { $functions }, the first one too.
quiz-ask-tree = Each box is a call, and hangs on the call that made it. The numbers give the order in which they begin. Fill in the calls.
quiz-ask-tree-results = Each box is a call, and hangs on the call that made it. The numbers give the order in which they begin. Fill in the calls, and what each one returns.
quiz-ask-bug = A copy of the program has a slip in one line.
quiz-ask-bug-returns = The copy's recursion returns { $given }.
quiz-ask-bug-prints = The copy's recursion prints this:
quiz-ask-bug-choice = Which of these slips does it have?
quiz-suspect = Line { $line } reads
quiz-label-stack = One call on each line, the first call first
quiz-label-output = What is printed
quiz-label-calls = Calls in all
quiz-label-depth = The most that are on the stack at one time
quiz-past-end = The calls are over before this row.

## The key, and the practice sheet

quiz-answer-stack = At call { $n }, from the bottom up: { $frames }
quiz-answer-bug = Choice { $place }. { $answer }
quiz-why-call = Call { $n }, { $caller }, calls { $call } and waits.
quiz-why-next-call = Once call { $before } has returned, call { $n }, { $caller }, goes on with its own values and calls { $call }.
quiz-why-outer-call = No call is waiting now. The program goes on, and calls { $call }.
quiz-why-test = Here { $outcome }.
quiz-why-receives = Call { $n } has returned { $value }.
quiz-why-returns = { $call } returns { $value }.
quiz-why-frame = Place { $place } from the bottom holds { $call }, which has not returned when call { $n } begins. A call that has returned is gone from the stack.
quiz-why-stack-ends = The stack ends with call { $n }, which has just begun. Below it are only the calls that wait for it.
quiz-why-printed = Here call { $n }, { $call }, prints { $text }.
quiz-why-printed-after = Here call { $n }, { $call }, prints { $text }. It gets there only after a call of its own has returned.
quiz-why-output-ends = Nothing more is printed.

## Feedback

quiz-blank = This is left blank.
quiz-wrong-call = At number { $row }, the call is not { $given }.
quiz-no-call = At number { $row }, the call is left blank.
quiz-wrong-result = At number { $row }, { $call } does not return { $given }.
quiz-no-result = At number { $row }, the result of { $call } is left blank.
quiz-wrong-caller = At number { $row }, the caller is not { $given }.
quiz-no-caller = At number { $row }, the caller is left blank.
quiz-caller-is = The call that makes it, and waits for it, is number { $row }.
quiz-should-be = It is { $right }.
quiz-should-follow = With your own earlier values, it is { $right }.
quiz-missing = A call is missing after number { $row }.
quiz-unfinished = Your calls end at number { $row }, but the program makes more.
quiz-next-call = The next is { $right }.
quiz-surplus = { $count ->
    [1] Number { $row }, { $given }, is a call that is not made there.
   *[other] From number { $row } on, { $given }, there are { $count } calls that are not made there.
    }
quiz-more-slips = Further slips: { $count }.
quiz-cannot-follow = What comes after it may follow from that slip, so your teacher marks this.
quiz-follows-table = This is not what the program does, but it follows from your own table.
quiz-stack-upside-down = These are the right calls, listed from the top down. The first call lies at the bottom.
quiz-stack-short = The stack is higher than you have it.
quiz-stack-returned = { $given } has returned before call { $n } begins, so it is no longer on the stack.
quiz-stack-wrong = Place { $place } from the bottom does not hold { $given }.
quiz-stack-is = From the bottom up, the stack is { $right }.
quiz-wrong-output = The program does not print { $given }.
quiz-output-parts = Your output first differs at line { $line }.
quiz-output-goes-on = Your output goes on after the program's last line, which is line { $count }.
quiz-output-is = It prints { $right }.
quiz-wrong-count = The number of calls is not { $given }.
quiz-count-is = There are { $count } calls in all.
quiz-wrong-depth = The greatest number of calls on the stack is not { $given }.
quiz-depth-is = At most { $count } are on the stack at one time.
quiz-suspect-returns = With { $call } on line { $line }, the recursion returns { $given }.
quiz-suspect-prints = With { $call } on line { $line }, the recursion prints { $given }.
quiz-suspect-silent = With { $call } on line { $line }, the recursion prints nothing.
quiz-suspect-crashes = With { $call } on line { $line }, the program stops with an error.
quiz-culprit-is = In the copy, line { $line } reads { $right }.
quiz-model-first-return = Your answer is what would come out if the first return ended all the calls.
quiz-model-nothing-after = Your answer is what would come out if the code after a recursive call never ran.
quiz-model-all-before = Your answer is what would come out if the code after a recursive call ran before that call.
quiz-model-shared = Your answer is what would come out if all calls had one set of variables.
name-wrong-arguments = a call with the wrong arguments
name-first-return-ends = the first return ends everything
name-code-after-call = the code after a call is passed over
name-calls-share-variables = calls share their variables
hint-wrong-arguments = Work each argument out with the caller's own values, and keep the order of the parameters.
hint-first-return-ends = A return ends only one call. The call that made it has been waiting, and goes on from that very place with the value.
hint-code-after-call = A call waits while the call that it has made runs to its end. Only then does it go on with the rest of its line, and with the lines below.
hint-calls-share-variables = Each call has parameters and local variables of its own. When a call returns, its caller still has the values that it had before.
quiz-hint-calls = Go through the code line by line for the call that is waiting. A call that returns at once is a call too.
quiz-hint-result = Begin with a call that makes no other. Put its value into its caller's line, and use the caller's own values for the rest.
quiz-other-sheet = this was saved from another quiz or another student's sheet, so a person must look at it.
quiz-no-sheet = this is not the file that the quiz saves. Open the sheet, press "Save answers", and hand in that file. Work in any other form is marked by the teacher.
quiz-damaged = this file of the quiz is damaged. Make the handout again with the same command and seed.
quiz-newer = this quiz was made by a newer mazetrace. Update mazetrace to grade it.

## The command

quiz-done = { $count ->
    [1] Wrote 1 quiz
   *[other] Wrote { $count } quizzes
    } to { $students }. The keys, assignment.toml and quiz.json are in { $teacher }.
quiz-exercises = Exercises: { $names }. Calls on each sheet: { $calls }.
quiz-left-off = Left off, since they don't suit this program and its inputs: { $names }.
quiz-inputs-shared = { $count ->
    [1] All { $students } students have the same input.
   *[other] The { $students } students share { $count } inputs.
    } For more, widen --calls, or the ranges {"{A..B}"} of --first-call or --stdin.
    .page = { $count ->
        [1] All { $students } students have the same input.
       *[other] The { $students } students share { $count } inputs.
        } For more, widen “{ app-calls }”, or the ranges {"{A..B}"}.
quiz-not-followed = This program does more than marking can work out by itself. A table with one slip is still marked, but one that goes on from a wrong value waits for you.
quiz-widen-range = only { $found } inputs were found that make { $least } to { $most } calls, and there are { $students } students. Widen the range { $range }, or add --repeat-inputs to let students share an input.
    .page = only { $found } inputs were found that make { $least } to { $most } calls, and there are { $students } students. Widen the range { $range }, or let students share an input.
quiz-widen-calls = only { $found } inputs were found that make { $least } to { $most } calls, and there are { $students } students. The inputs make from { $shortest } to { $longest } calls. Widen --calls, give a range to an argument that does not change the number of calls, or add --repeat-inputs to let students share an input.
    .page = only { $found } inputs were found that make { $least } to { $most } calls, and there are { $students } students. The inputs make from { $shortest } to { $longest } calls. Widen “{ app-calls }”, give a range to an argument that does not change the number of calls, or let students share an input.
quiz-none-fit = none of the { $tried } inputs that were tried makes { $least } to { $most } calls. They make from { $shortest } to { $longest }. Change --calls, or the ranges.
    .page = none of the { $tried } inputs that were tried makes { $least } to { $most } calls. They make from { $shortest } to { $longest }. Change “{ app-calls }”, or the ranges.
quiz-all-too-long = every input that was tried makes more than { $limit } calls, which is too many to trace by hand. Give smaller numbers to --first-call or --stdin.
    .page = every input that was tried makes more than { $limit } calls, which is too many to trace by hand. Write smaller numbers in “{ app-first-call }” or “{ app-stdin }”.
quiz-no-recursive-call = on every input that was tried, the first call returns at once. Give other numbers to --first-call or --stdin.
    .page = on every input that was tried, the first call returns at once. Write other numbers in “{ app-first-call }” or “{ app-stdin }”.
quiz-input-too-long = a sheet quotes its input, which can have at most { $limit } characters. Give a shorter one.
quiz-too-many-calls = a quiz can have at most { $limit } calls. Lower --calls.
    .page = a quiz can have at most { $limit } calls. Lower “{ app-calls }”.
quiz-none-for-practice = the real sheets use every input that fits, and a practice sheet would give their answers away. Widen a range, so that there are more inputs than students.
quiz-program-fails = the program does not come to a good end on any input that was tried, such as "{ $input }". Try that one with mazetrace record.
    .page = the program does not come to a good end on any input that was tried, such as "{ $input }". Try that one in “{ app-code }”.
quiz-unsteady = two runs on the same input differ, so a student could not work one out. Take chance and the clock out of the program.
quiz-code-too-long = the code on the sheet would have { $lines } lines, and the limit is { $limit }. With --first-call, only the functions that the call needs are shown.
    .page = the code on the sheet would have { $lines } lines, and the limit is { $limit }. With a call in “{ app-first-call }”, only the functions that it needs are shown.
quiz-no-exercise = none of the chosen exercises suits this program. Leave out --exercises, or choose others.
    .page = none of the chosen exercises suits this program. Tick others.
quiz-inputs-need-program = --first-call, --stdin and --tests are about a program. Name one with --program.
quiz-maze-options = a quiz on a program has no use for the options about mazes and their solver. Leave them out. --language chooses the language of a bundled exercise.
quiz-gives-away = this block would show the answer to the exercises. Add "program: FILE" to show another program, or "key: yes" to put it in the key alone.
quiz-block-needs-maze = this block is about a maze, and a quiz on a program has none. Take it out, or name a maze with "maze: NAME".
lesson-exercise-needs-program = the exercise "{ $name }" is about a program. Name one with --program, or take the exercise out.
lesson-exercise-needs-maze = the exercise "{ $name }" is about a maze. A quiz on a program has: table, stack, output, count, tree, bug.
