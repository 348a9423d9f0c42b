## Words that every format shares. Backticks mark code; nothing else here is markup.

list = { $first } and { $last }
list-or = { $first } or { $last }
dir-N = north
dir-E = east
dir-S = south
dir-W = west
dir-odd = an odd step
named-call = call { $n }, `{ $call }`
Named-call = Call { $n }, `{ $call }`

## The one-line reading

reading = { $name }: { $rows }×{ $cols }, { $wall } is wall, start { $start }, { $exits }
reading-exits = { $count ->
    [1] exit { $cells }
    [2] exits { $cells }
    [3] exits { $cells }
    [4] exits { $cells }
   *[other] { $count } exits
    }
reading-order = order { $order }
style-exit-first = solver exit-first
style-before-call = checks before the call
style-unmark = unmarks
style-all = all paths
style-mistake = mistake { $mistake }
axes-row-col = x is the row, y the column.
axes-col-row = x is the column, y the row.

## The call tree

finding-outside = out of bounds
finding-wall = wall
finding-on-path = visited: on the current path
finding-blocked = visited: blocked
finding-marked = visited: still marked
finding-exit = exit
finding-explore = explores
finding-refused = stops here, though open
finding-stopped = stopped by a test
tree-not-called = not called
tree-crash = crash
tree-never = unfinished
tree-dead-end = dead end
tree-gives-up = gives up
tree-loses-true = loses the true that it got
tree-tries = { $caller } goes on with { $dir }
tree-exhausted = { $caller } has no direction left
tree-leaves = { $caller } returns too
tree-over = the search is over
tree-untried = never tries { $dirs }
tree-inside = { $count ->
    [1] 1 call inside
   *[other] { $count } calls inside
    }
tree-corridor = corridor of { $count } cells
tree-folded = { $count ->
    [1] 1 rejected try folded
   *[other] { $count } rejected tries folded
    }
tree-gap = { $count ->
    [1] 1 more caller
   *[other] { $count } more callers
    }
tree-from = from call { $n }, { $call }, at depth { $depth }
tree-no-calls = No call to show.
tree-no-calls-at = No call in view is made on { $cell }.
tree-left-out = Only the first { $shown } rows of the tree are here. `--format text` shows every call; `--fold`, `--depth N` and `--focus CALL` choose fewer.
    .page = Only the first { $shown } rows of the tree are here. The call tree as text has every call.

## The result

final-grid = Final grid (0 open, 1 wall, 2 blocked, 3 path):
final-grid-left-out = The final grid is too large for this view. It is shown when no view option is given.
counts = { $calls ->
    [1] 1 call
   *[other] { $calls } calls
    }{ $outcomes }, { $backtracks ->
    [1] 1 backtrack
   *[other] { $backtracks } backtracks
    }, greatest depth { $depth }.
count-explore = { $count } explore
count-wall = { $count } wall
count-visited = { $count } visited
count-outside = { $count } out of bounds
count-exit = { $count } exit
count-refused = { $count } rejected
result-true = Result: true.
result-false = Result: false.
result-crashed = Result: crash.
result-cut-off = Result: cut off, with no answer.
end-found = { $length ->
    [1] The search begins on the exit, so the path is that one cell.
   *[other] The solver reaches the exit along a path of { $length } cells.
    }
end-all-paths = { $count ->
    [1] The solver finds 1 path to the exit.
   *[other] The solver finds { $count } paths to the exit.
    }
end-unfounded = But no call reached an exit.
end-start-outside = The start, { $cell }, is outside the maze, so there is no way out from it.
end-start-on-wall = The start, { $cell }, is a wall, so there is no way out from it.
end-exit-walled = The exit is a wall, so no path can end on it.
end-no-way = No path leads from the start to the exit.
end-other-directions = No path reaches the exit by going only { $dirs }. With all four directions there is one.
end-missed = That is the wrong answer: there is a path to the exit.
end-read-outside = { $who }, reads `{ $read }` before anything has tested that the cell is inside the maze. It is not, so Java and C# stop here with an index error.
end-read-outside-test = The test of { $cell } reads `{ $read }` before anything has tested that the cell is inside the maze. It is not, so Java and C# stop here with an index error.
end-never-return = { $count ->
    [0] No other call was waiting.
    [1] The 1 call that was waiting never returns.
   *[other] The { $count } calls that were waiting never return.
    }
end-other-languages = Other languages can hide this mistake: C and C++ read whatever lies there, Python counts a negative index from the far end, and JavaScript gives `undefined` for a missing column.
end-repaired = With the bounds tested first, the solver returns { $result } after { $calls ->
    [1] 1 call
   *[other] { $calls } calls
    }.
end-crashed = The program stopped with an error after call { $calls }.
end-circle = The search goes in a circle: { $cells }. Call { $again } enters { $cell } while call { $first } is still waiting on that very cell, so the same calls would repeat until the stack overflows.
end-out-of-calls = The run was stopped after { $calls ->
    [1] 1 call
   *[other] { $calls } calls
    }, so it does not tell whether the search would end in true or in false. `--max-calls` sets the budget.
    .page = The run was stopped after { $calls ->
        [1] 1 call
       *[other] { $calls } calls
        }, so it does not tell whether the search would end in true or in false.
end-paths-so-far = { $count ->
    [1] By then it had found 1 path.
   *[other] By then it had found { $count } paths.
    }

## One step. $found is a step-found message; $who is a named call.

step-begin = No call has been made yet. The search will begin at { $cell }.
step-first = The search begins with call { $n }, `{ $call }`: { $found }.
step-call = Call { $caller } tries { $dir } with call { $n }, `{ $call }`: { $found }.
step-first-test = The start is tested before the first call: { $cell } { $is }, so `{ $function }` is never called.
step-test = Call { $caller } tests { $dir } before calling: { $cell } { $is }, so it makes no call.
step-test-crash = The test reads { $cell }, which is outside the maze, so the program crashes.
step-found-rejected = { $cell } { $is }, so it returns { $value }
step-found-refused = { $cell } is open, but a guard stops the call, so it returns { $value }
step-found-stuck = the program stops inside this call
step-found-crash = it reads { $cell }, which is outside the maze, so the program crashes
step-found-exit = { $cell } is the exit, so it { $marks ->
    [yes] marks the cell as path and returns { $value }
   *[no] returns { $value }
    }
step-found-exit-wall = { $cell } is a wall, but it is taken for the exit, so the call returns { $value }
step-found-explore = { $cell } is open, so it { $marks ->
    [yes] marks the cell as path and starts on its directions
   *[no] starts on its directions, without marking the cell
    }
step-found-explore-exit = { $cell } is the exit, but nothing tests for it, so the call starts on its directions
step-found-explore-anyway = { $cell } { $is }, but nothing stops the call, so it starts on its directions
is-outside = is outside the maze
is-wall = is a wall
is-on-path = is on the current path
is-blocked = is a known dead end
is-blocked-doubtful = is marked as blocked
is-marked = still has the path mark of an earlier call
is-exit = is the exit
is-explore = is open
is-refused = is open, but is rejected
is-stopped = is not searched, because a test stops the call
step-dead-end = { $who }, has tried every direction in vain, so it { $mark } and returns false{ $next }.
step-gives-up = { $who }, gives up, so it { $mark } and returns false{ $next }.
step-loses-true = { $who }, got true from one of its calls but ignored it, so it { $mark } and returns false{ $next }.
step-relays = { $who }, got true, so it returns true at once{ $next }{ $untried }.
step-collected = { $who }, has tried every direction and found a path, so it { $mark } and returns true{ $next }.
step-untried = ; it never tries { $dirs }
step-mark-blocked = marks { $cell } as blocked
step-mark-open = leaves { $cell } unmarked
step-mark-unknown = leaves { $cell }
step-mark-kept = leaves the path mark on { $cell }
step-next-tries = { " " }to call { $caller }, which tries { $dir } next
step-next-exhausted = { " " }to call { $caller }, which has no direction left
step-next-leaves = { " " }to call { $caller }
step-next-over = { " " }as the answer of the whole search

## A solver that makes a mistake on purpose

mistake-bounds = The bounds test is missing, so a step off the edge reads a cell that does not exist.
mistake-visited = The cell is not marked before the recursive calls, so a neighbour can walk straight back into it.
mistake-through-wall = The wall test is missing, so a wall is explored like any other cell.
mistake-exit-before-wall = The exit is tested before the wall, so an exit that is a wall counts as reached.
mistake-exit-test = The exit test is missing, so nothing ever returns true.
mistake-result-dropped = The results of the recursive calls are ignored, so the true from the exit is lost and the search goes on.
mistake-no-backtrack = Each call returns the result of its first open direction, so after a dead end, false just goes all the way up and no other direction is tried.
mistake-missing-direction = There is no call for { $dir }, so a path that needs that direction is never found.
mistake-always-false = One guard joins two `!=` tests with "or". Every cell differs from one of the two values, so every cell is rejected.
mistake-wrong-start = The first call counts rows and columns from 1, so the search begins on the wrong cell.
mistake-wrong-step = The call for { $dir } changes both coordinates, so it steps diagonally.
mistake-no-unmark = Marks are never removed, so a cell that one path has used is closed to every other path.
mistake-wrong-order = The first two directions are swapped, so the calls do not follow the order { $order }.
fault-parting = It first makes a difference at step { $step }. { $happens }
fault-instead = Without the mistake: { $should }
harm-wrong-answer = So the answer is wrong: without the mistake it is { $right }.
harm-starts-elsewhere = So its path is not a way out: it begins at { $cell }, not at the start.
harm-crosses-wall = So its path is not a way out: { $cell } is a wall.
harm-jumps = So its path is not a way out: it jumps from { $from } to { $to }.
harm-wrong-count = So it counts the paths wrongly: it finds { $found }, and there are { $right }.
harm-hidden = On this maze the answer is still right, so a test of the answer alone would miss the mistake. Without it, the number of calls is { $calls }.
harm-invisible = On this maze the mistake changes no call at all, so a test on this maze would miss it.
harm-unknown = Without the mistake the run uses up its calls, so the two answers can't be compared.
