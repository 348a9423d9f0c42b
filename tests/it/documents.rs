//! Written answers as Word, Excel and course sites save them.
