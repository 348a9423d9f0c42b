//! Gathers the files under the given paths. Archives are read in memory, and never unpacked to disk.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{Result, error};
use crate::input::{self, MIB};

const MAX_FILE: u64 = 32 * MIB;
/// For all that is read out of one archive or folder.
const MAX_ARCHIVE: u64 = 512 * MIB;
/// For an archive inside a folder or another archive: one student's.
const MAX_INNER_ARCHIVE: u64 = 64 * MIB;
const MAX_ENTRIES: usize = 50_000;
const MAX_NESTING: usize = 3;

#[derive(Clone, Debug)]
pub(crate) struct File {
    /// As the teacher would find it.
    pub shown: String,
    /// The folders and the name, below the folder or archive that was given.
    pub parts: Vec<String>,
    /// The parts of the given path that it came from.
    pub source: Arc<[String]>,
    /// Whether it is itself one of the given paths.
    pub is_direct: bool,
    pub on_disk: Option<PathBuf>,
    /// A file that can't be read spoils only its own student's grade.
    pub bytes: Result<Vec<u8>>,
}

impl File {
    pub fn name(&self) -> &str {
        self.parts.last().map_or("", String::as_str)
    }

    pub fn extension(&self) -> String {
        extension(self.name())
    }
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

/// What operating systems, editors and compilers leave beside a student's work.
fn is_litter(part: &str) -> bool {
    let names = [
        "__macosx",
        "thumbs.db",
        "desktop.ini",
        "__pycache__",
        "node_modules",
        "obj",
        "assignment.toml",
        "submission_metadata.yml",
    ];
    let extensions =
        ["class", "pyc", "o", "exe", "dll", "pdb", "iml", "sln", "csproj", "vcxproj", "filters", "user"];
    (part.starts_with('.') && part != "..")
        || part.starts_with("~$")
        || names.contains(&part.to_lowercase().as_str())
        || extensions.contains(&extension(part).as_str())
}

/// Photos and the like are never read, so that their size costs the class nothing.
fn is_media(name: &str) -> bool {
    let extensions = ["jpg", "jpeg", "png", "gif", "heic", "bmp", "pdf", "hwp", "hwpx", "pptx", "mp4", "mov"];
    extensions.contains(&extension(name).as_str())
}

fn size(files: &[File]) -> u64 {
    files.iter().flat_map(|file| &file.bytes).map(|bytes| bytes.len() as u64).sum()
}

/// `skip` are the teacher's own files and folders, which may lie among the submissions.
pub(crate) fn collect(paths: &[PathBuf], skip: &[PathBuf]) -> Result<Vec<File>> {
    let skip: Vec<PathBuf> = skip.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let is_skipped = |path: &Path| path.canonicalize().is_ok_and(|path| skip.contains(&path));
    let mut files = Vec::new();
    let parts_of =
        |path: &Path| path.iter().map(|part| part.to_string_lossy().into_owned()).collect::<Vec<_>>();
    for given in paths {
        let source: Arc<[String]> = parts_of(given).into();
        let file = |path: &Path, parts: Vec<String>, bytes| File {
            shown: path.display().to_string(),
            parts,
            source: source.clone(),
            is_direct: path == given,
            on_disk: Some(path.to_owned()),
            bytes,
        };
        if given.is_dir() {
            let mut total = 0;
            let walk = walkdir::WalkDir::new(given).sort_by_file_name().min_depth(1).into_iter();
            for entry in walk.filter_entry(|entry| {
                !is_litter(&entry.file_name().to_string_lossy()) && !is_skipped(entry.path())
            }) {
                let entry = entry.map_err(|cause| error!("cannot-read", cause = cause).in_file(given))?;
                // A link could lead to the answers, or to another student's work.
                let bytes = match entry.file_type() {
                    kind if kind.is_dir() => continue,
                    _ if is_media(&entry.file_name().to_string_lossy()) => Err(error!("answer-unsupported")),
                    kind if kind.is_file() => input::read(entry.path(), MAX_FILE),
                    _ => Err(error!("submission-link")),
                };
                let known = files.len();
                add(
                    file(
                        entry.path(),
                        parts_of(entry.path().strip_prefix(given).unwrap_or(entry.path())),
                        bytes,
                    ),
                    1,
                    &mut files,
                );
                total += size(&files[known..]);
                if total > MAX_ARCHIVE {
                    return Err(error!("folder-too-large", limit = MAX_ARCHIVE / MIB).in_file(given));
                } else if files.len() > MAX_ENTRIES {
                    return Err(error!("too-many-files", limit = MAX_ENTRIES).in_file(given));
                }
            }
        } else if extension(&given.to_string_lossy()) == "zip" {
            let archive = file(given, Vec::new(), Ok(Vec::new()));
            let opened = std::fs::File::open(given).map_err(|_| error!("file-missing").in_file(given))?;
            match unpack(&archive, std::io::BufReader::new(opened), 0) {
                Ok(entries) => files.extend(entries),
                Err(cause) if paths.len() == 1 => return Err(cause.in_file(given)),
                Err(cause) => files.push(file(given, parts_of(given), Err(cause))),
            }
        } else {
            match input::read(given, MAX_FILE) {
                Err(cause) if cause.id() == "file-missing" => return Err(cause),
                bytes => files.push(file(given, parts_of(given), bytes)),
            }
        }
    }
    Ok(files)
}

/// Adds a file, or if it is an archive, the files in it.
fn add(file: File, nesting: usize, files: &mut Vec<File>) {
    match &file.bytes {
        Ok(bytes) if file.extension() == "zip" => match unpack(&file, Cursor::new(bytes), nesting) {
            Ok(entries) if entries.is_empty() => {
                files.push(File { bytes: Err(error!("answer-empty")), ..file })
            }
            Ok(entries) => files.extend(entries),
            Err(cause) => files.push(File { bytes: Err(cause), ..file }),
        },
        _ => files.push(file),
    }
}

fn unpack(archive: &File, reader: impl Read + std::io::Seek, nesting: usize) -> Result<Vec<File>> {
    let damaged = |cause: &dyn std::fmt::Display| error!("archive-damaged", cause = cause);
    let limit = if nesting == 0 { MAX_ARCHIVE } else { MAX_INNER_ARCHIVE };
    let mut zip = zip::ZipArchive::new(reader).map_err(|cause| damaged(&cause))?;
    if nesting >= MAX_NESTING {
        return Err(error!("archive-too-deep", limit = MAX_NESTING));
    } else if zip.len() > MAX_ENTRIES {
        return Err(error!("too-many-files", limit = MAX_ENTRIES));
    }
    let (mut files, mut total) = (Vec::new(), 0);
    for index in 0..zip.len() {
        let name = zip.name_for_index(index).and_then(Result::ok).unwrap_or_default().into_owned();
        // Many tools write UTF-8 names without saying so.
        let raw =
            zip.by_index_raw(index).ok().and_then(|entry| String::from_utf8(entry.name_raw().to_vec()).ok());
        let name = raw.unwrap_or(name);
        let inner = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | ".."));
        if name.ends_with(['/', '\\']) || inner.clone().any(is_litter) {
            continue;
        }
        let mut bytes = Vec::new();
        let bytes = match zip.by_index(index) {
            Ok(entry) if entry.is_symlink() => Err(error!("submission-link")),
            Ok(_) if is_media(&name) => Err(error!("answer-unsupported")),
            Ok(entry) if entry.size() > MAX_FILE => Err(error!("file-too-large", limit = MAX_FILE / MIB)),
            // The stated size may be a lie.
            Ok(entry) => {
                match entry.take(MAX_FILE + 1).read_to_end(&mut bytes).inspect(|&size| total += size as u64) {
                    Ok(size) if size as u64 > MAX_FILE => {
                        Err(error!("file-too-large", limit = MAX_FILE / MIB))
                    }
                    read => read.map(|_| bytes).map_err(|cause| damaged(&cause)),
                }
            }
            Err(cause) => Err(damaged(&cause)),
        };
        let parts = archive.parts.iter().cloned().chain(inner.map(str::to_owned)).collect();
        let known = files.len();
        let file = File {
            shown: format!("{}/{name}", archive.shown),
            parts,
            source: archive.source.clone(),
            is_direct: false,
            on_disk: None,
            bytes,
        };
        let is_archive = file.extension() == "zip";
        add(file, nesting + 1, &mut files);
        total += if is_archive { size(&files[known..]) } else { 0 };
        if total > limit {
            return Err(error!("archive-too-large", limit = limit / MIB));
        } else if files.len() > MAX_ENTRIES {
            return Err(error!("too-many-files", limit = MAX_ENTRIES));
        }
    }
    Ok(files)
}
