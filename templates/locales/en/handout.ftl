## Worksheets and keys

sheet-title = Worksheet
sheet-name = Name:
sheet-label = Sheet { $id }
sheet-key-label = Key to sheet { $id }
sheet-titled-label = { $title } ({ $id })
sheet-titled-key-label = Key to { $title } ({ $id })
sheet-maze = The maze
sheet-reading = The maze has { $rows } rows and { $cols } columns. The start is { $start }, and the way out is at { $exits }. { $axes } North is up.
sheet-key-picture = Dark cells are walls, S is the start and E is the exit.
sheet-key-text = `#` is a wall, `.` is open, `S` is the start and `E` is the exit.
sheet-start = How it begins
sheet-answer = Answer
table-caller = caller
table-direction = dir
table-outcome = outcome
table-returns = returns
outcome-outside = out of bounds
outcome-wall = wall
outcome-visited = visited
outcome-exit = exit
outcome-explore = explore
outcome-refused = rejected

exercise-table = Complete the tracing table
exercise-stack = Draw the stack
exercise-backtrack = Explain a backtrack
exercise-grid = Colour the final grid
exercise-order = Try another order
exercise-bug = Find the bug
exercise-wall = Add one wall
ask-table = Write one row for every call of `find`, in the order that the calls are made. The caller is the number of the call that made it, and dir is N, E, S or W. For a call that explores, come back and fill in its value when it returns.
ask-table-on-entry = The outcome is one of: out of bounds, wall, visited, exit, explore. There are more rows than you need. You may mark the maze as you go.
ask-table-before-call = A cell that is rejected before the call gets no row, so the outcome is explore or exit. There are more rows than you need. You may mark the maze as you go.
ask-stack = Calls are numbered from 1, in the order that they are made. Draw the call stack at the moment when call { $n } begins. Give each frame's (x, y).
ask-backtrack = Which call is the first to backtrack? Say why each of its directions failed, what it does to its cell, which call receives its false, and what that call does next.
ask-grid = Show the maze as the solver leaves it. Draw a circle in each cell that is marked as path, and a cross in each cell that is marked as blocked. Leave the cells that the solver never explored empty.
ask-grid-unmark = Show the maze as the solver leaves it. Draw a circle in each cell that is still marked as path, and leave the rest empty.
ask-order = Suppose that the recursive calls were made in the order { $order }: { $dirs }. Predict whether the solver would make more calls or fewer. At which cell would it first take a different path? Say why that changes the work.
ask-bug = Here is the solver in another style and another order, which is fine. But it also has one bug. Mark the place, say how to fix it, and say what this solver does on your maze.
ask-wall-fewest = Turn one open cell, other than the start and the exit, into a wall. The sheet's first solver must give the same answer as before, with as few calls as possible. Which cell, and why?
ask-wall-false = Turn one open cell, other than the start and the exit, into a wall. The sheet's first solver must then return false, after as many calls as possible. Which cell, and why?
answer-stack = From the top of the stack down:
answer-running = { $who }, has just begun
answer-waiting = { $who }, waits for its call to the { $dir }
answer-grid = Row by row, with 2 for blocked and 3 for path: { $rows }
answer-mend-result-dropped = To fix it, return true as soon as a recursive call does.
answer-mend-visited = To fix it, mark the cell as path just before the first recursive call.
answer-mend-no-backtrack = To fix it, return a recursive call's result only if it is true.
answer-mend-bounds = To fix it, test the bounds first, before the cell is read.
answer-mend-through-wall = To fix it, reject a wall just after the bounds test.
answer-mend-exit-test = To fix it, return true on the exit, before any direction is tried.
answer-fewer = It makes fewer calls.
answer-more = It makes more calls.
answer-wall = { $count ->
    [1] The cell is { $cells }.
   *[other] Any one of { $cells } will do.
    } It closes off a part that the solver used to explore, and the number of calls goes from { $before } to { $calls }.

## The command

handout-done = { $count ->
    [1] Wrote 1 worksheet
   *[other] Wrote { $count } worksheets
    } to { $students }. The keys, the mazes and assignment.toml are in { $teacher }.
handout-not-set = The exercise "{ $name }" is left off { $count ->
    [1] 1 sheet
   *[other] { $count } sheets
    }, because it has no answer on that maze, or too long a one.
handout-assignment-comment = Grade the answers with: mazetrace grade ANSWERS --assignment THIS-FILE
handout-needs-correct-solver = a worksheet is about a correct solver that stops at the first path. Leave out --solver, --mistake, --goal and --max-calls. A lesson can still show a mistake in a block of its own.
handout-needs-answer = the solver does not finish on this maze within its budget. Use a smaller maze, or --marks keep.
    .page = the solver does not finish on this maze within its budget. Use a smaller maze.
handout-maze-too-large = a maze on paper can have at most { $limit } rows and { $limit } columns. Use a smaller one.
handout-maze-and-recipe = a maze is named, so the options for new mazes have no use. Leave out one or the other.
handout-too-few-mazes = only { $count } different mazes meet the target, which is too few for the class. Give --size a larger maze, or widen --calls.
    .page = only { $count } different mazes could be made, which is too few for the class. Make a set for each part of it.
too-many-students = a class can have at most { $limit } students.
pdf-no-browser = a PDF needs Chrome, Chromium or Edge, and none was found. Install one, name it with --browser, or use --format html and print the pages from any browser.
pdf-no-anchors = the sheets can't be told apart in the PDF. In your handout.html, keep the link to each sheet's own id.
pdf-failed = { $browser } made no PDF ({ $cause }). Name another with --browser, or use --format html and print the pages from any browser.

## Lessons

lesson-unknown-block = "{ $name }" is not a kind of block. Begin it with maze, code, start, tree, explain, compare, key, or exercise and its name.
lesson-unknown-setting = this block has no setting "{ $name }". It has: { $allowed }.
lesson-no-settings = this block takes no settings, but has "{ $name }". Put one thing in each block.
lesson-bad-value = "{ $value }" won't do here. Use one of: { $allowed }.
lesson-misspelt-fence = "{ $name }" looks like a slip for "mazetrace". Correct it, or the block would be printed as it stands.
lesson-unclosed-block = this block is never closed. End it with a line of three backticks.
lesson-key-two-ends = this fence may end the key, or begin code inside it that ends on line { $line }, so answers might be printed on the sheets. Begin and end the key with { $count } backticks.
lesson-block-as-text = this block would be printed on the sheets as it stands. Close any block of code above it, leave an empty line before it, and begin it with three backticks and "mazetrace" on a line of their own.
lesson-nested-block = a mazetrace block can't stand inside a list or a quotation. Begin it at the left margin.
lesson-gives-away = this block would show the answer to the exercises. Add "maze: NAME" to show another maze, or "key: yes" to put it in the key alone.
lesson-lacks-exercise = the lesson has no exercise "{ $name }". Add a block for it, or leave it out of --exercises.
lesson-picture = the picture "{ $name }" can't be put into a sheet. Save it beside the lesson as PNG, JPEG, GIF, WebP or SVG.
lesson-uses = { $cause }

## What --force did with the files that were there

output-removed = Removed { $count ->
    [1] 1 file
   *[other] { $count } files
    } of an earlier run from { $folder }: { $files }
output-kept-edited = { $count ->
    [1] 1 file had been edited. Your version is
   *[other] { $count } files had been edited. Your versions are
    } now in { $folder }, and no longer in use: { $files }
output-kept-unknown = Moved { $count ->
    [1] 1 older file
   *[other] { $count } older files
    } to { $folder }, in case you made changes: { $files }
