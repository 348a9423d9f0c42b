//! A zip archive, whose members are read one at a time.

use std::fmt::Display;
use std::io::Read;
use std::sync::{Mutex, PoisonError};

use zip::ZipArchive;

use crate::base::error::{Error, Result, error};
use crate::base::files::{MIB, Source};
use crate::base::text;

const MAX_NESTING: usize = 3;
/// Bit 11 of a member's flags.
const NAME_IS_UTF8: u16 = 1 << 11;

pub(crate) struct Archive {
    zip: Mutex<ZipArchive<Box<dyn Source>>>,
    /// How many archives lie around this one.
    pub nesting: usize,
    pub members: Vec<Member>,
}

/// A file in an archive. Folders exist only as parts of their files' paths.
pub(crate) struct Member {
    index: usize,
    /// Never empty.
    pub path: Vec<String>,
    pub is_link: bool,
}

fn damaged(cause: impl Display) -> Error {
    error!("archive-damaged", cause = cause)
}

/// Windows writes names in its own encoding, and many tools write UTF-8 without saying so. One name is too
/// short to tell which, so all that are not marked as UTF-8 are decoded as one text.
fn names(zip: &ZipArchive<Box<dyn Source>>) -> Result<Vec<String>> {
    let (mut marked, mut unmarked) = (Vec::new(), Vec::new());
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(damaged)?;
        if entry.flags().as_u16() & NAME_IS_UTF8 != 0 {
            marked.push(Some(String::from_utf8_lossy(entry.name_raw()).into_owned()));
        } else {
            marked.push(None);
            // The end comes first, so that no name is taken for a byte-order mark.
            unmarked.push(b'\0');
            unmarked.extend(entry.name_raw().iter().filter(|&&byte| byte != b'\0'));
        }
    }
    let decoded = text::decode(&unmarked);
    let mut decoded = decoded.split('\0').skip(1).map(str::to_owned);
    Ok(marked.into_iter().map(|name| name.or_else(|| decoded.next()).unwrap_or_default()).collect())
}

impl Archive {
    pub fn open(source: Box<dyn Source>, nesting: usize) -> Result<Self> {
        if nesting >= MAX_NESTING {
            return Err(error!("archive-too-deep", limit = MAX_NESTING));
        }
        let zip = ZipArchive::new(source).map_err(damaged)?;
        let mut members = Vec::new();
        for (index, name) in names(&zip)?.into_iter().enumerate() {
            let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | ".."));
            let path: Vec<String> = parts.map(str::to_owned).collect();
            if !path.is_empty() && !name.ends_with(['/', '\\']) {
                let is_link = zip.by_index_data(index).is_ok_and(|entry| entry.is_symlink());
                members.push(Member { index, path, is_link });
            }
        }
        Ok(Self { zip: Mutex::new(zip), nesting, members })
    }

    /// At most the first `length` bytes of a member.
    pub fn read_start(&self, member: usize, length: u64) -> Result<Vec<u8>> {
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = zip.by_index(self.members[member].index).map_err(damaged)?;
        let mut bytes = Vec::new();
        entry.take(length).read_to_end(&mut bytes).map_err(damaged)?;
        Ok(bytes)
    }

    /// The size that the archive states may be a lie, so the bytes are counted as they come.
    pub fn read(&self, member: usize, limit: u64) -> Result<Vec<u8>> {
        let bytes = self.read_start(member, limit + 1)?;
        if bytes.len() as u64 > limit {
            return Err(error!("file-too-large", limit = limit / MIB));
        }
        Ok(bytes)
    }
}
