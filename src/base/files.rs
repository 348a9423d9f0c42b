//! Reading users' files, within a limit.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use super::error::{Result, error};

pub const MIB: u64 = 1 << 20;

/// Reads a file, or standard input for `-`, and refuses one of more than `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large = || error!("file-too-large", limit = limit / MIB).in_file(path);
    let unreadable = |cause: std::io::Error| {
        match cause.kind() {
            ErrorKind::NotFound => error!("file-missing"),
            ErrorKind::IsADirectory => error!("file-is-folder"),
            ErrorKind::OutOfMemory => error!("file-no-memory"),
            _ => error!("cannot-read", cause = cause),
        }
        .in_file(path)
    };
    let mut bytes = Vec::new();
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(std::io::stdin())
    } else {
        let file = File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        if size > limit {
            return Err(too_large());
        }
        bytes.try_reserve_exact(size as usize).map_err(|cause| unreadable(cause.into()))?;
        Box::new(file)
    };
    source.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}
