//! The limits at which a compiler or a program is stopped, and what the user is told of each.

use std::sync::LazyLock;

use regex::Regex;

use crate::base::error::{Error, error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    CpuTime,
    /// The wall clock. Reaching it may be the machine's fault, so it must never cost marks.
    Clock,
    Memory,
    Output,
    Calls,
    /// The depth of the recursion.
    Depth,
}

impl Limit {
    /// Why a program that has reached this limit is not graded.
    pub fn of_program(self) -> Error {
        match self {
            Self::CpuTime => error!("program-limit"),
            Self::Clock => error!("program-limit-clock"),
            Self::Memory => error!("program-limit-memory"),
            Self::Output => error!("program-limit-output"),
            Self::Calls => error!("program-limit-calls"),
            Self::Depth => error!("program-limit-depth"),
        }
    }

    pub(super) fn of_compiler(self) -> Error {
        match self {
            Self::CpuTime => error!("program-compiler-time"),
            Self::Clock => error!("program-compiler-clock"),
            Self::Memory => error!("program-compiler-memory"),
            Self::Output => error!("program-compiler-output"),
            Self::Calls | Self::Depth => error!("program-compiler-stopped"),
        }
    }
}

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
