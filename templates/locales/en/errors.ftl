## Why a command could not proceed. Each names the cause and the remedy.

error = error
at-line = line { $line }
at-column = line { $line }, column { $column }

## Files

file-missing = there is no such file. Check the name and the folder.
file-is-folder = this is a folder. Name a file in it.
no-file-matches = no file has such a name. Check the folder and the extension.
file-too-large = the file is larger than the limit of { $limit } MiB.
file-no-memory = the file does not fit in the memory that is free.
cannot-read = the file can't be read: { $cause }. Check that you are allowed to open it.
cannot-write = the output can't be written: { $cause }. Check that the folder exists, that you may write there and that the disk has room.
pipe-closed = the program that was reading the output has closed.
not-utf8 = a character here is damaged. Type it again, and save the file as UTF-8 (in Excel: "CSV UTF-8").
output-is-input = this file is an input, so it won't be overwritten. Give -o another name.
output-exists = this already exists. Choose another name, or add --force to replace it.
output-read-only = this file is read-only, so it won't be replaced or removed. Choose another name, or make the file writable.
output-not-folder = this is not a folder, so nothing can be written in it. Choose another name.
output-twice = two outputs of this command would have this name. Give -o or --feedback another one.
output-other-run = another run of mazetrace has just written here, so this one wrote nothing. Choose another folder, or run it again to replace those files.
output-unknown-kind = this command can't write a .{ $extension } file. Use one of { $formats }, or set --format.

## Options

bad-position = "{ $text }" is not a position. Write the row, a comma and the column, such as 0,3.
bad-order = "{ $text }" is not an order. Use each of N, E, S, W (or U, R, D, L) at most once, such as NESW or SE.
bad-budget = the number of calls must be from 1 to { $limit }.
mistake-needs-directions = --mistake { $mistake } needs an --order of two or more directions.
    .page = this mistake needs an order of two or more directions.
mistake-needs-classic = the exit-first solver finds its exit by the cell's value, so it can't take a wall for it. Use --solver classic.
    .page = the exit-first solver finds its exit by the cell's value, so it can't take a wall for it. Under “{ app-style }”, let the first test be for the edge.
no-such-call = there is no call { $call }: this run has { $calls }. Give --focus a call's number from the tree.
no-such-step = there is no step { $step }: this run has steps 0 to { $steps }. Give --step one of those, or "end".
no-such-backtrack = there is no backtrack { $number }: this run has { $count }.
option-needs-format = { $option } works only with { $formats }. Set --format, or leave the option out.

## Saved traces

trace-not-a-trace = this is not a saved trace. Make one with: mazetrace trace MAZE -o trace.json
    .page = this is not a run that mazetrace has saved. The command saves one with: mazetrace record FILE -o run.json
trace-newer = this trace has format version { $version }, and this mazetrace reads up to { $known }. Update mazetrace.
trace-partial = this trace was saved with view options, which left calls out. Save it again without them.
trace-unreadable = the trace is damaged: { $cause }. Save it again with "mazetrace trace".
trace-contradiction = the trace is damaged: "{ $field }" does not agree with the rest of it. Save it again with "mazetrace trace".
trace-bad-frame = the trace is damaged: call { $call } does not agree with the maze or with the calls before it. Save it again with "mazetrace trace".

## Templates

templates-none = this folder has no file that replaces a template. "mazetrace templates DIR" writes the set to start from.
template-broken = a template has a fault. Correct it, or remove it to use the built-in one. { $cause }
