## The Markdown and HTML reports, and figures

report-title = Tracing { $function } on { $name }
report-maze = The maze
report-code = The solver
report-fault = What goes wrong
report-tree = The call tree
report-backtracks = The backtracks
report-code-intro = Each call handles one cell. A call that makes another call waits on that line until a value comes back, and then carries on from there.
report-tree-intro = Calls are numbered in the order that they are made, and each is indented under the call that made it. A line with ↩ is the moment when a waiting call returns.
report-backtracks-intro = A call backtracks when it has tried its directions and returns false. Its cell is then a dead end: no way leads from it to the exit, except back through the current path.
report-backtracks-intro-subset = A call backtracks when it has tried its directions and returns false. Its cell is then a dead end for this solver, which only goes { $dirs }.
report-backtracks-intro-doubtful = A call backtracks when it has tried its directions and returns false. This solver may be at fault, so that does not prove that the cell is a dead end.
report-no-backtracks = No call backtracks in this run.
report-none-in-view = No backtrack is in this view.
report-backtracks-left-out = { $count ->
    [1] 1 more backtrack is
   *[other] { $count } more backtracks are
    } not explained here. `--from-backtrack { $next }` goes on from this point.
    .page = { $count ->
        [1] 1 more backtrack is
       *[other] { $count } more backtracks are
        } not explained here.
report-view = This report shows only the calls chosen by `{ $options }`.
report-show = Show in the player

## Pictures

picture-before = Before the search
picture-after = After the search
picture-stopped = When the run stops
picture-backtrack = The maze at backtrack { $number }
picture-step = Step { $step } of { $steps }
picture-path = Path { $number }, found by call { $n }
picture-window = { $caption } (rows { $top } to { $bottom }, columns { $left } to { $right })
key-wall = wall
key-open = open
key-path = path
key-blocked = blocked
key-focus = the cell in question
key-ends = S start, E exit
key-text = `#` wall, `.` open, `x` blocked, `^ > v <` the path and the way it goes on, `*` other path cells, `S` start, `E` exit, `[ ]` the cell in question.

## A retreat: backtracks with no step forward between them

retreat-one = Backing out of { $first }
retreat-many = Backing out from { $first } to { $last }
retreat-story-one = The search backs out of one cell, { $cells }.
retreat-story = The search backs out of { $count } cells in a row: { $cells }. After the first, each gets false from the one before it and finds no other way on.
retreat-story-doubtful = The search backs out of { $count } cells in a row: { $cells }.
retreat-goes-on = The retreat ends at { $cell }, where call { $n } finds a way on: { $dir }, to { $next }.
retreat-returns-true = The retreat ends at { $cell }, where call { $n } has already found a path and returns true.
retreat-over = No caller is left, so the whole search returns false.
retreat-stopped = The run stops before the search finds a way on.

## One backtrack

backtrack-dead-end = Backtrack { $number }: { $cell } is a dead end
backtrack-gives-up = Backtrack { $number }: the search gives up on { $cell }
backtrack-loses-true = Backtrack { $number }: true is lost at { $cell }
backtrack-tried = { $who }, has tried { $count ->
    [0] no direction.
    [1] one direction:
    [4] all four directions:
   *[other] { $count } directions:
    }
backtrack-try = { $dir }, { $cell }, { $is } (call { $n })
backtrack-try-test = { $dir }, { $cell }, { $is }, so no call was made
backtrack-try-false = { $dir }, { $cell }, was explored by call { $n }, which returned false (backtrack { $number })
backtrack-try-true = { $dir }, { $cell }, returned true (call { $n })
backtrack-untried = It never tries { $dirs }.
backtrack-mark-blocked = Only now, after its tries, does it reach the line that marks { $cell } as blocked.
backtrack-mark-open = Only now, after its tries, does it reach the line that takes the mark off { $cell }, so that another path may use the cell.
backtrack-mark-kept = The path mark stays on { $cell }.
backtrack-mark-none = { $cell } is left without a mark.
backtrack-next-tries = It returns false to { $caller }, which was waiting for it and now tries { $dir }.
backtrack-next-exhausted = It returns false to { $caller }, which was waiting for it and has no direction left.
backtrack-next-leaves = It returns false to { $caller }, which then returns too, without trying its other directions.
backtrack-next-over = It is the first call, so its false is the answer of the whole search.
callers = Waiting, from the first call
callers-none = No call is waiting.

## The ending

ending-true = How true travels back
ending-paths = The paths
ending-false = Why the answer is false
ending-crashed = The crash
ending-cut-off = Why the run was stopped
finale-exit = { $who }, stands on the exit and returns true.
finale-relay = Each waiting call gets true from the call that it made, and returns true at once. It skips its remaining directions and the lines after them, so its cell keeps the path mark. The marks that are left are the path.
finale-call = Call
finale-from = Gets true from
finale-untried = Never tries
finale-end = Call 1 returns true, and that is the answer.
paths-intro = A call that stands on the exit returns true, but its caller goes on with its other directions. Each call returns true if any of its directions did.
paths-left-out = Only the first { $shown } paths are drawn. `--format text --at { $exit }` lists every call on the exit.
    .page = Only the first { $shown } paths are drawn.
false-travels = False travels back in the same way as true would, but each caller first tries the directions that it has left. When the first call has none left, false is the answer.

## Tree figures

short-outside = outside
short-wall = wall
short-on-path = on path
short-blocked = blocked
short-marked = marked
short-exit = exit
short-refused = refused
short-stopped = stopped
figure-key = A row is a call that explores. Its boxes are the calls that it makes, with their numbers.
figure-title = { $name }: start { $start }, { $exits }
