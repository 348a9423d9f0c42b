## Comparing direction orders

compare-title = Direction orders on { $name }
compare-title-many = Direction orders on { $count } mazes
compare-more-mazes = … and { $count } more.
compare-chart = Calls for each order
compare-chart-mean = Mean calls for each order
compare-gallery = The cells that each order explores
compare-gallery-key = A dot is a cell that is still marked as path at the end. A cross is a cell that was explored and left.
compare-picture = { $order }: { $calls ->
    [1] 1 call
   *[other] { $calls } calls
    }
compare-picture-group = { compare-picture } ({ $group })
compare-best = best
compare-worst = worst
compare-lesson = the lesson's order
compare-cut-off = cut off
compare-unfinished-on = no answer on { $count }
column-order = order
column-result = result
column-calls = calls
column-backtracks = backtracks
column-depth = depth
column-explored = explored
column-path = path
column-shortest = shortest
column-group = group
column-note = note
column-mean = mean calls
column-least = least
column-most = most
column-wins = wins
column-solved = solved
csv-maze = maze
csv-order = order
csv-result = result
csv-calls = calls
csv-max-depth = max_depth
csv-backtracks = backtracks
csv-explored = explored
csv-path-length = path_length
csv-shortest = shortest
csv-group = group

## One maze

compare-range = The calls run from { $least } ({ $best }) to { $most } ({ $worst }).
compare-same-answer = The order changes the work, not the answer.
compare-tie = The order makes no difference to the number of calls here: it is { $calls } for each.
compare-tie-no-way = { compare-tie } With no way out, every order must try every cell in reach.
compare-tie-all-paths = { compare-tie } To find all paths, every order must try all of them.
compare-some-miss = { $count ->
    [1] One order ends in false although another ends in true.
   *[other] { $count } orders end in false although another ends in true.
    }
compare-unfinished = { $count ->
    [1] One run crashed or was cut off. It has no answer, and is not ranked.
   *[other] { $count } runs crashed or were cut off. They have no answer, and are not ranked.
    }
compare-longer = { $count ->
    [1] One order finds
   *[other] { $count } orders find
    } a first path that is longer than the shortest, which has { $shortest } cells: the search takes the first way that works, not the best.
compare-groups = Orders with the same group letter explore exactly the same cells.

## Several mazes

compare-none-always-wins = No order always wins. The most wins go to { $orders }: { $wins } of { $mazes } mazes.
compare-always-wins = No order beats { $orders } on any of these { $mazes } mazes. That is a fact about these mazes, not about every maze.
compare-all-ties = On each of these { $mazes } mazes, every order takes the same number of calls.
compare-no-winner = No run gave an answer, so no order wins.
compare-wins-mean = An order wins a maze if no other solves it with fewer calls, so several can win the same maze.

## Two orders

duel-heading = { $first } and { $second }
duel-same-calls = The two make exactly the same calls.
duel-first-call = They first part at call { $n }: { $first } calls `{ $one }`, and { $second } calls `{ $other }`.
duel-one-stops = They first part at call { $n }, which only { $order } makes.
duel-junction = They first take different paths at the junction { $cell }: { $first } turns { $one }, and { $second } turns { $other }.
duel-same-walk = They walk through the same cells in the same sequence. Only the tries that are rejected differ.
duel-no-exit = By going { $dir } at { $cell }, { $order } spends { $calls } of its { $total } calls on a region with no exit, and has to come back.
duel-false = By going { $dir } at { $cell }, { $order } spends { $calls } of its { $total } calls, and comes back with false.
duel-true = By going { $dir } at { $cell }, { $order } finds the exit. That branch takes { $calls } of its { $total } calls.
duel-true-after-dead-ends = By going { $dir } at { $cell }, { $order } finds the exit. That branch takes { $calls } of its { $total } calls, and { $wasted } of them go on dead ends further on.
duel-never = After going { $dir } at { $cell }, { $order } never comes back: the run stops there.
duel-total = In all, the calls come to { $one } for { $first } ({ $answer }) and { $other } for { $second } ({ $other_answer }).
duel-account = { $order } makes { $calls } calls: { $path } on its path, { $rejected } rejected beside that path, and { $wasted } in dead ends{ $list }.
duel-dead-end = { $calls } from { $cell }
duel-other-dead-ends = { $calls } in { $count } more
duel-difference = From { $first } to { $second } the change is { $calls }: { $path } on the path, { $rejected } rejected, and { $wasted } in dead ends.

option-needs-generate = the options for new mazes need --generate N, which says how many to make.
generate-too-many = the new mazes would have more than { $limit } cells in all. Ask for fewer or smaller ones.
