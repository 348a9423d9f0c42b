## Verdicts and feedback

verdict-correct = correct
verdict-wrong = wrong
verdict-ungraded = ungraded
headline-correct = Correct: { $score }.
headline-wrong = Not quite right: { $score }.
headline-ungraded = Not graded. This is not a zero.
feedback-title = Feedback
feedback-reading = How it was read
feedback-first = The first mistake: { $name } ({ $id })
feedback-should = What should happen: { $should }
feedback-one-idea = This one misconception explains the whole answer.
feedback-hint = Hint: { $hint }
feedback-others = Other slips
feedback-more = and { $count } more
feedback-moment = The maze at that moment
feedback-just-before = The maze just before
feedback-right-end = The maze as the solver leaves it
feedback-failing-maze = A simple maze on which it fails
feedback-cell-exit = { $cell } is the exit, and its call marks it as path.
feedback-cell-unexplored = No call explores { $cell }, so it gets no mark and is not on the path.
feedback-cell-closed = { $cell } is a wall or outside the maze, so no call marks it.
feedback-line = Line { $line }:
feedback-own-calls = Your program's calls, with > where they part:
feedback-last-calls = Your program's last calls:
feedback-right-calls = A correct solver's calls:
feedback-command = To see the whole run:
style-mixed = some checks before the call
read-calls = Read as a list of calls: { $calls } in all, { $outcomes } with an outcome and { $values } with a value.
read-grid = Read as a final grid.
read-path = Read as a path of { $count } cells.
read-moves = Read as a path of { $count } moves.
read-no-path = Read as saying that there is no path.
read-passed-over = These lines name a cell, but were not read as calls: { $lines }.
read-other-file = No answer could be read from { $file }.

## What a student did. None of these tells what they should have done.

slip-skipped = A call is missing before your call { $n }, on { $cell }.
slip-extra = Your call { $n }, on { $cell }, is not made at this point.
slip-cell = Your call { $n } is on the wrong cell, { $cell }.
slip-outcome = Your call { $n }, on { $cell }, has the wrong outcome.
slip-resume = After a dead end, your call { $n }, on { $cell }, goes on from the wrong place.
slip-explores = Your call { $n } goes on to explore from { $cell }.
slip-goes-on = Your trace goes on searching after call { $n }, on { $cell }.
slip-turns-down = Your call { $n } turns { $cell } down.
slip-stops = Your trace ends in true at call { $n }, on { $cell }.
slip-gives-up = Your trace gives up after its first dead end. Its last call is on { $cell }.
slip-ends = Your trace stops after the call on { $cell }, but the search is not over.
slip-value = Your call { $n }, on { $cell }, has the wrong return value.
slip-caller = Your call { $n }, on { $cell }, names the wrong caller.
slip-direction = Your call { $n }, on { $cell }, names the wrong direction.
slip-result = Your result does not follow from your calls.
slip-other-order = Your calls follow the order { $order }, which is not the one that was set.
slip-other-checks = Your calls are those of a solver that tests cells in another place than the one that was set: before the call, or on entry.
slip-other-axes = Your positions have the row and the column the other way round.
slip-other-marks = Your calls are those of a solver that treats the marks of a dead end in another way than the one that was set.
slip-no-calls = The assignment asks for every call, and this answer has no list of calls.
slip-no-grid = The assignment asks for the final grid, and this answer has none.
slip-no-outcome = The assignment asks for each call's outcome. Your call { $n }, on { $cell }, is the first that has none.
slip-no-value = The assignment asks for each call's return value. Your call { $n }, on { $cell }, is the first that has none.
slip-no-answer = There is no answer for the maze { $name }.
slip-mark = Your grid has a { $digit } at { $cell }, which is wrong.
slip-path = Cell { $n } of your path, { $cell }, is not where the solver's path goes.
slip-path-closed = Cell { $n } of your path, { $cell }, is a wall or outside the maze.
slip-path-ends = Your path stops at { $cell }.
slip-no-path = You say that there is no path, which is wrong.

## Each mistake's name, and one hint

name-bounds = the edge of the maze
name-visited = going back to a marked cell
name-through-wall = walking through a wall
name-exit-before-wall = a wall taken for the exit
name-exit-test = the test for the exit
name-result-dropped = true is not passed on
name-no-backtrack = giving up at a dead end
name-missing-direction = a direction is never tried
name-always-false = every cell is turned down
name-wrong-start = the wrong start
name-wrong-step = a step to the wrong cell
name-no-unmark = marks are not removed
name-wrong-order = another order
name-skipped-call = a call is left out
name-extra-call = a call too many
name-wrong-outcome = the wrong outcome
name-wrong-return = the wrong return value
name-wrong-resume = going on from the wrong call
name-incomplete = an unfinished answer
name-wrong-mark = a wrong mark in the grid
name-wrong-path = a wrong cell in the path
name-unknown = a wrong answer
hint-bounds = Rows and columns run from 0 to one less than their number. Test all four sides before anything reads the cell.
hint-visited = A cell is marked before its recursive calls, and a call on a marked cell returns false at once.
hint-through-wall = A call on a wall returns false at once. It marks nothing and makes no calls.
hint-exit-before-wall = The exit's position can hold a wall. Test for a wall before you test for the exit.
hint-exit-test = Only the exit makes a call return true by itself. Check which cell that is, and where it is tested.
hint-result-dropped = When a recursive call returns true, its caller must return true too, at once.
hint-no-backtrack = False from one direction rules out only that direction. The caller goes on with its next one.
hint-missing-direction = A way out may have to lead away from the exit for a while. Count the directions that each call tries.
hint-always-false = Work your first test out for an open cell. With "or" between two "is not" tests, one of them is always true.
hint-wrong-start = Rows and columns count from 0, and the first call is on the start.
hint-wrong-step = Each recursive call changes one coordinate of its own caller's cell, by one.
hint-no-unmark = To find every path, a call takes its mark off before it returns, so that other paths can use the cell.
hint-wrong-order = Every call tries the directions in the same order: that of the lines in the code.
hint-skipped-call = Go through the code line by line for the waiting call. Even a direction that leads nowhere is tried.
hint-extra-call = A call tries each direction once, and stops trying as soon as one returns true.
hint-wrong-outcome = Take the tests in the order of the code, and use the marks as they are at that moment.
hint-wrong-return = A call returns true only if it is on the exit, or if one of its own calls returned true.
hint-wrong-resume = False goes to the call that made this one. That call is not started again: it carries on with its next direction.
hint-incomplete = The trace is over only when the first call has returned. Check also that you have given all that was asked for.
hint-wrong-mark = A cell is 3 if its call returned true, 2 if it was explored and returned false, and unchanged otherwise.
hint-wrong-path = The path is the cells of the calls that are waiting when the exit is reached. It need not be the shortest.
hint-unknown = Trace this maze by hand, and compare each call with your program's.

## The class

class-title = Class results
class-summary = { $correct } correct, { $wrong } wrong, { $ungraded } ungraded.
class-causes = First mistakes: { $list }.
class-misconceptions = Misconceptions, the commonest first
class-misconception = { $name }: { $count ->
    [1] 1 student
   *[other] { $count } students
    }
class-students = Students
class-unmatched = Matched to nobody on the list ({ $count }): { $list }
class-duplicates = More than one answer ({ $count }): { $list }
class-missing = Nothing handed in ({ $count }): { $list }
layout-line = Layout: { $parts }.
layout-canvas = a Canvas download ({ $count })
layout-moodle = a Moodle download ({ $count })
layout-blackboard = a Blackboard download ({ $count })
layout-entries = each file or folder inside is a student, known by its name ({ $count })
layout-paths = each path that was given is a student, known by its name ({ $count })
layout-folders = the paths share names, so students are known by their folders ({ $count })
layout-option = all the files are one student's
layout-batches = batches of the class: { $list }
layout-hint = If a folder holds several students, name it on the command line and add --batches.
passed-line = Passed over, { $reason } ({ $count }): { $list }
passed-teachers-file = as your own files
passed-earlier-results = as written by mazetrace
passed-litter = as left by a system or a tool
passed-empty-folder = as empty folders
passed-not-accepted = as a kind of work that the assignment does not take
passed-no-answer = with no answer in them
passed-other-counts = as the grade rests on the student's other files
column-student = student
column-verdict = verdict
column-score = score
csv-student = student
csv-name = name
csv-verdict = verdict
csv-score = score
csv-points = points
csv-mistake = mistake
csv-note = note
csv-file = file
note-late = late
note-no-calls = no list of calls, and none is required
note-duplicate = several answers; the best counts
note-other-maze = exactly right on the maze of { $student }
note-identical = the same program as { $students }
note-team = for the team { $team }
note-sheet = sheet { $sheet }
note-contradicted = not taken for { $student } { $name }, since the id and the name do not both fit
feedback-done = Wrote the feedback pages to { $folder }.
init-done = Wrote { $files } to { $folder }.

## Why something is not graded

submission-link = this is a link or a device, not a file, so it is not opened.
submission-too-large = the student's files are larger than the limit of { $limit } MiB in all.
submission-empty = nothing here can be graded. Hand in source code or a written answer, not only what a compiler made.
grade-wants-program = the assignment asks for a program, and there is no source code here.
grade-wants-written = the assignment asks for a written answer, and there is only a program here.
grade-which-work = there is a program and a written answer, and they earn different marks. Say which counts with --accepts.
grade-needs-command = this looks like a program, and programs can't be run here. Grade it with the command mazetrace grade.
grade-whose-file = this answer's file is not named for this student, and may be a classmate's, so a person must look at it.
grade-other-maze = this answer fits another sheet's maze, so a person must look at it.
archive-damaged = the archive can't be read ({ $cause }). Make it again, without a password.
archive-too-deep = archives are nested more than { $limit } deep.
too-many-files = there are more than the limit of { $limit } files.
grade-needs-maze = a written answer needs its maze. Give --maze or --assignment.
grade-unmatched = this file is matched to nobody on the list, so its maze is not known. Name it after the student's id, or add its name to that student's aliases.
grader-fault = mazetrace itself failed on this submission. Grade it by hand, and please report the fault.
grade-nothing = there is no submission here.
grade-needs-correct-solver = answers are graded against a correct solver. Leave out --solver exit-first, --mistake and --max-calls.

## Assignments and gradebooks

assignment-invalid = { $cause }. "mazetrace init DIR" writes an example with every key.
assignment-newer = this assignment has format version { $version }, and this mazetrace reads up to { $known }. Update mazetrace.
assignment-not-positive = the points and every weight must be greater than 0.
assignment-accepts-nothing = "accepts" must hold "program", "written" or both.
gradebook-other-name = The score of { $student } is not in the gradebook: the nearest row is that of "{ $row }", and its id and name do not both fit.
gradebook-shared-row = The score of { $student } is not in the gradebook: more than one submission points to that row.
gradebook-not-csv = the gradebook must be a CSV file. Export it again as CSV.
gradebook-column = it is not clear which column to fill. Name one with --column: { $columns }
gradebook-points = the gradebook does not say what full marks are. Give --points.
gradebook-no-row = The score of { $student } is not in the gradebook: no single row is theirs.
gradebook-excused = The score of { $student } is not in the gradebook: they are excused.
gradebook-done = Scores filled in: { $count }, in { $file }.
