//! Teach: an assignment as one file, to keep or to open in another browser.
//!
//! It is a zip. Each field's files are in a folder of the field's name, and the rest is in `mazetrace-assignment.json`.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::maze::Drawn;
use super::reply::{Field, Given, Reply, Result, only_file};
use super::unpack::{Unpacking, contents_of};
use crate::base::archive::zipped;
use crate::base::error::{self, error};
use crate::base::files::{Files, MIB};
use crate::base::memory::Memory;

const RECORD: &str = "mazetrace-assignment.json";
const VERSION: u32 = 1;
/// What the page's fields take together.
const MAX_UNPACKED: u64 = 512 * MIB;

/// `Assignment` in `app/src/teach/assignments.js`, without what holds only in one browser.
#[derive(Serialize, Deserialize)]
pub(super) struct Assignment {
    name: String,
    points: Option<f64>,
    maze: Option<Drawn>,
    answered: Map<String, Value>,
    made: Option<Making>,
}

/// How the page made the set, so that it can be printed.
#[derive(Serialize, Deserialize)]
struct Making {
    lang: String,
    request: Map<String, Value>,
    lines: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Record<Content> {
    version: u32,
    assignment: Content,
}

impl Assignment {
    pub fn pack(self, given: &Given) -> Result<Reply> {
        let record = serde_json::json!(Record { version: VERSION, assignment: self });
        let mut files = vec![(RECORD.to_owned(), format!("{record:#}\n").into_bytes())];
        for (field, own) in given {
            let in_folder = |(name, bytes)| (format!("{}/{name}", field.id()), bytes);
            files.extend(contents_of(own, Path::new(""))?.into_iter().map(in_folder));
        }
        files.sort();
        Ok(Reply::file("download", zipped(&files)?))
    }

    fn read(bytes: &[u8]) -> error::Result<Self> {
        let damaged = |_| error!("app-not-an-assignment");
        let Record { version, assignment } = serde_json::from_slice(bytes).map_err(damaged)?;
        if version > VERSION {
            return Err(error!("assignment-newer", version = version, known = VERSION));
        }
        serde_json::from_value(assignment).map_err(damaged)
    }
}

/// Safari unpacks what it downloads, so the folder is taken as well as the zip.
fn opened(given: &Memory, path: &Path) -> error::Result<Reply> {
    let mut unpacking = Unpacking::up_to(MAX_UNPACKED);
    let files = if given.is_file(path) {
        unpacking.add_zip(given, path, |_| true).map(|()| &unpacking.files)?
    } else {
        given
    };
    let record =
        files.paths().filter(|path| path.ends_with(RECORD)).min_by_key(|path| path.components().count());
    let record = record.ok_or_else(|| error!("app-not-an-assignment"))?;
    let assignment = Assignment::read(&files.read(record, 64 * MIB)?)?;
    Ok(Reply { files: contents_of(files, record.parent().unwrap_or(path))?, ..Reply::of(assignment) })
}

/// Its files come as `FIELD/PATH`.
pub(super) fn open(given: &Given) -> Result<Reply> {
    let (files, path) = only_file(given, Field::Saved).ok_or_else(|| error!("file-missing"))?;
    Ok(opened(files, &path).map_err(|cause| cause.without_file().in_file(&path))?)
}
