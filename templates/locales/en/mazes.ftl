## The point of each bundled maze

mazes-name = maze
mazes-size = size
mazes-calls = calls
mazes-point = what it shows
point-first = A first trace: every step forward is right.
point-dead-end = One dead end, so one backtrack.
point-corridor = A retreat along a corridor, one return at a time.
point-loop = A loop. Only the path mark stops the search from circling.
point-no-way-out = No way out: every cell in reach ends up blocked.
point-walled-exit = The exit is a wall. Try --mistake exit-before-wall.
point-wide = Not square, so rows and columns can't be swapped.
point-uphill = The way out needs all four directions. Try --order SE.
point-detour = The first path found is not the shortest.
point-order-matters = The order matters. Try: mazetrace compare order-matters
point-two-paths = Two ways out. Try --goal all.
point-classic = The lesson's own maze.

## Making mazes

bad-size = "{ $text }" is not a size. Write the rows, an x and the columns, such as 9x13.
bad-range = "{ $text }" is not a range. Write the least and the most, such as 20-40.
generate-too-small = a { $rows }×{ $cols } maze is too small for { $option }. Give --size a larger one.
    .page = a { $rows }×{ $cols } maze is too small for this. Give it more rows or columns.
generate-impossible-calls = no such { $rows }×{ $cols } maze takes that many calls: the number is always between { $least } and { $most }. Change --calls or --size.
generate-impossible-backtracks = no such maze has that many backtracks: with this size and these calls there are at most { $most }. Lower --min-backtracks, or raise --size or --calls.
generate-not-found = none of { $tries } mazes met the target. They took { $least } to { $most } calls, with at most { $backtracks } backtracks. Widen the target, or change --size.
generate-seed = Made with --seed { $seed }.

## Why a maze file is refused

maze-unknown = there is no such file, and no bundled maze has this name. "mazetrace mazes" lists the bundled ones.
maze-unknown-like = there is no such file or bundled maze. Did you mean { $name }?
maze-binary = this is a binary file, not text. Save the maze as plain text, or from a spreadsheet as CSV.
maze-empty = there is no maze here. Write one row on each line, with 0 for an open cell and 1 for a wall.
maze-too-large = the maze has more than the limit of { $limit } cells.
maze-irregular = the lines change their shape more than { $limit } times, so this is not a file of mazes.
maze-too-deep = brackets are nested more than { $limit } deep. Paste only the maze's array.
maze-unclosed = this bracket is never closed, so rows may be missing. Paste the whole array.
maze-not-a-row = "{ $text }" stands among the rows, but is not a row of cells. Write every row out in full.
maze-short-row = this row is too short: its length is { $found }, and the other rows have { $expected } cells. Complete it, or delete the line if it is not a row.
maze-long-row = this row is too long: its length is { $found }, and the other rows have { $expected } cells. Shorten it, or delete the line if it is not a row.
maze-row-numbers = these numbers count up, so they may number the rows or columns, or be cells. Delete them, or mark the ends with S and E.
maze-missing-cell = a cell is empty here. Write 0 or 1 in it.
maze-stray-symbol = "{ $symbol }" is not one of this maze's symbols. If it marks an end, add --start "{ $symbol }" or --exit "{ $symbol }". If it is a wall, give --wall for each kind of wall. Otherwise correct it.
    .page = "{ $symbol }" is not one of this maze's symbols. If it marks an end, write it in “{ app-tool-start }” or “{ app-tool-exit }”. If it is a wall, write each kind of wall in “{ app-tool-wall }”, with spaces between. Otherwise correct it.
maze-no-such-symbol = the grid has no "{ $symbol }". Give a symbol that is in it, or for an end a position such as 0,3.
maze-bad-drawing = "{ $text }" does not fit the drawing's walls. Line the + corners up, and close the last row with a line of walls.
maze-blank-margin = the blank space beside this grid may be a margin, or open cells. Remove it, or write open cells as dots.
maze-trailing-space = the spaces at the end of this row may be a slip, or a column of open cells. Delete them, or write open cells as dots.
maze-wrong-size = "{ $text }" is not the size of the grid, which is { $rows }×{ $cols }. Look for a missing row, or delete this line.
maze-wrong-count = "{ $text }" is not the number of mazes in the file, which is { $count }. Correct or delete this header line.
maze-size-or-end = the header "{ $text }" is not the size of the grid, which is { $rows }×{ $cols }. Correct or delete this line. If it places an end, give --start ROW,COL and --exit ROW,COL.
    .page = the header "{ $text }" is not the size of the grid, which is { $rows }×{ $cols }. Correct or delete this line. If it places an end, fill in “{ app-tool-start }” and “{ app-tool-exit }”, each as row,column.
maze-odd-header = this line is neither a row nor the size of the grid. If it is a header, delete it, or begin it with "title:".
maze-several = the file holds { $count } mazes, and the second begins here. Choose one with --case, from 1 to { $count }. If it is one maze, delete the line that splits it.
    .page = the file holds { $count } mazes, and the second begins here. Choose one, from 1 to { $count }. If it is one maze, delete the line that splits it.
maze-no-such-case = there is no maze { $case } in this file. Give --case a number from 1 to { $count }.
    .page = there is no maze { $case } in this file. “{ app-case }” takes a number from 1 to { $count }.
maze-two-starts = this is a second start; the first is at line { $line }, column { $column }. Remove one, or choose with --start ROW,COL. If this symbol is the wall, name it with --wall.
    .page = this is a second start; the first is at line { $line }, column { $column }. Remove one, or write its row,column in “{ app-tool-start }”. If this symbol is the wall, write it in “{ app-tool-wall }”.
maze-two-start-lines = this is a second "start:" line. Remove one of them.
maze-doubtful-exit = "{ $symbol }" may mark an end, or be a wall or a floor. Name the exit with --exit, and the wall with --wall.
    .page = "{ $symbol }" may mark an end, or be a wall or a floor. Fill in “{ app-tool-exit }” and “{ app-tool-wall }”.
maze-bare-coordinates = these coordinates could be row,col or x,y, and could be the start or the exit. Give --start ROW,COL and --exit ROW,COL.
    .page = these coordinates could be row,column or x,y, and could be the start or the exit. Fill in “{ app-tool-start }” and “{ app-tool-exit }”, each as row,column.
maze-lone-two = a 2 with no 3 could be the start or the exit. Give --start and --exit; one of them may be 2.
    .page = a 2 with no 3 could be the start or the exit. Fill in “{ app-tool-start }” and “{ app-tool-exit }”; one of them may be 2.
maze-no-ends = the grid does not show where the start and the exit are. Give --start ROW,COL and --exit ROW,COL, or mark them with S and E.
    .page = the grid does not show where the start and the exit are. Fill in “{ app-tool-start }” and “{ app-tool-exit }”, each as row,column, or mark them with S and E.
maze-which-wall = either 0 or 1 could be the wall here. Give --wall 1 or --wall 0, or write "wall: 1" above the grid.
    .page = either 0 or 1 could be the wall here. Which is it?
maze-start-on-border = "border" can only be an exit. Give --start a position or a symbol.
    .page = "border" can only be an exit. Write a position or a symbol in “{ app-tool-start }”.
maze-closed-border = the border has no open cell to be an exit. Give --exit ROW,COL.
    .page = the border has no open cell to be an exit. Write a row,column in “{ app-tool-exit }”.
maze-exit-outside = the exit { $exit } is outside the { $rows }×{ $cols } grid. Give --exit the row first, counting from 0.
    .page = the exit { $exit } is outside the { $rows }×{ $cols } grid. In “{ app-tool-exit }”, the row comes first, and both count from 0.
