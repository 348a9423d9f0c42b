//! Tells that a compiler or a program has run out of memory.

use std::sync::LazyLock;

use regex::Regex;

/// The system only refuses memory, so it takes a runtime's own last words to tell that it has run out.
///
/// Each starts a line, since error messages also quote the student's source.
const OUT_OF_MEMORY: [&str; 9] = [
    // Python and NumPy
    r"[\w.]*MemoryError\b",
    r"OSError: \[Errno 12\]",
    // Java
    r#"(Exception in thread ".*" |Caused by: |Exception: )?java\.lang\.OutOfMemoryError"#,
    // Mono and .NET
    r"(\[ERROR\] .*: |Unhandled exception\. )?System\.OutOfMemoryException|Out of memory\.",
    r"Error: Garbage collector could not allocate",
    // Node
    r"(FATAL ERROR|# Fatal).*(out of memory|OOM)|RangeError: Array buffer allocation failed",
    // C++, and our probe.c
    r"(terminate called|libc\+\+abi).*(std::|St9)bad_alloc",
    r"mazetrace: out of memory",
    // GCC and Clang
    r"virtual memory exhausted|(cc1\w*|LLVM ERROR): out of memory",
];

/// Whether a job that failed says that it ran out of memory.
pub(super) fn tells_of_no_memory(stderr: &str) -> bool {
    static SIGNS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!("(?m)^({})", OUT_OF_MEMORY.join("|"))).expect("a valid pattern")
    });
    SIGNS.is_match(stderr)
}
