## Why a written answer can't be read

answer-empty = the file is empty.
answer-not-found = no list of calls, final grid or path was found in the file. Write one call on each line, such as find(0, 1).
answer-is-prose = this tells of the directions in sentences, which only a person can judge. Write one call on each line, such as find(0, 1).
answer-partly-picture = a part of the answer is missing, and may be in a picture, which can't be read. Type all of the answer.
answer-unsupported = this kind of file can't be read. Hand in text, CSV, xlsx, docx or source code.
answer-damaged-json = the trace's JSON is damaged. Save it again.
answer-too-long = the answer is longer than the limit of { $limit } calls or moves.
sheet-cut-short = this is only a part of what the sheet saved. Hand in all of it, from [mazetrace-sheet] to [end].
sheet-too-long = this is longer than any sheet saves. The limit is { $limit } bytes.
sheet-newer = this sheet was made by a newer mazetrace. Update mazetrace to grade it.
sheet-page-itself = this is the sheet's own page, which holds no answers. Open it, press "Save answers", and hand in the file that it saves.
answer-unreadable-line = "{ $text }" looks like a call, but its cell can't be read. Write two numbers, such as find(0, 1).
answer-right-but-unread = "{ $text }" looks like a call, but its cell can't be read. All the rest is right, so this line needs a person's eye.
answer-grid-size = this grid is { $found }, but the maze is { $rows }×{ $cols }. Write every cell of every row.
workbook-damaged = this is not a workbook that can be read ({ $cause }). Save it as xlsx or CSV.
workbook-too-large = a sheet reaches past the limit of { $rows } rows and { $columns } columns.
workbook-too-full = the workbook holds more than the limit of { $sheets } sheets, or of { $limit } MiB of text or of formats. Copy what is needed into a new one.
workbook-changed-cell = cell { $cell } holds "{ $text }" where a position belongs. Spreadsheets turn an entry such as 1-2 into a date or a number, and what was typed is lost. Write it as find(1, 2).
workbook-struck-cell = it can't be told which part of cell { $cell } is struck out. Delete the text that is not meant.
document-damaged = the document can't be read ({ $cause }). Save it again.
document-too-deep = the document's parts are nested deeper than the limit of { $limit }.
