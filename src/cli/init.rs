//! `mazetrace init`

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;

use super::homework;
use super::output::{Destination, FileSet, SetKind};
use crate::base::error::{Result, error};
use crate::base::{files, text};
use crate::course::assignment::Assignment;
use crate::course::language::Language;
use crate::program::language::dialect;
use crate::render::words::{Lang, say};

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../templates/assignment/", $name))
    };
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazetrace init lab3
  mazetrace init lab4 --language java
  mazetrace init lab4 --gradescope --force   (again after each change to the assignment)")]
pub struct Args {
    /// The folder for the assignment
    dir: PathBuf,
    /// Add homework to hand out (the task, a starter and sample mazes), and a driver that grades it
    #[arg(long, ignore_case = true)]
    language: Option<Language>,
    /// Pack the folder's assignment as autograder.zip for Gradescope
    #[arg(long)]
    gradescope: bool,
    /// The Linux build of mazetrace to put in the zip [default: the one that came with this one]
    #[arg(long, value_name = "FILE", requires = "gradescope")]
    binary: Option<PathBuf>,
    /// Replace files that are already there, with a backup of those that you edited. With --gradescope alone, the assignment is kept
    #[arg(long)]
    force: bool,
}

impl Args {
    fn starting_files(&self, lang: Lang) -> Vec<(String, Vec<u8>)> {
        let mut text = [template!("en.toml"), template!("ko.toml")][lang as usize].to_owned();
        let mut files = Vec::new();
        if let Some(homework) = self.language.map(|language| dialect(language).homework()) {
            files = homework::for_students(&homework, lang);
            let driver = homework.driver;
            let is_for_written_work = |part: &&str| {
                ["\nrequire =", "\ngiven_calls =", "\n[weights]"].iter().any(|key| part.contains(key))
            };
            text = text
                .split_inclusive("\n\n")
                .filter(|part| !is_for_written_work(part))
                .collect::<String>()
                .replace(
                    "mazes = [\"classic\"]",
                    &format!("mazes = [\"classic\", \"{}\"]", homework::LARGEST),
                )
                .replace("# directions =", "directions =")
                .replace("# accepts =", "accepts =")
                .replace("# input =", "input =")
                .replace("# ignore_main =", "ignore_main =")
                .replace("# support = [\"Driver.java\"]", &format!("support = [\"{}\"]", driver.name));
            files.push((driver.name, driver.text.into()));
            files.push((homework::LARGEST.to_owned(), homework::largest_maze().into_bytes()));
        }
        [vec![("assignment.toml".to_owned(), text.into_bytes())], files].concat()
    }

    fn linux_binary(&self) -> Result<Vec<u8>> {
        // The archives for Windows and macOS bring a Linux build along.
        let own = std::env::current_exe()?;
        let beside = Some(own.with_file_name("gradescope").join("mazetrace")).filter(|path| path.is_file());
        let path = self.binary.clone().or(beside).unwrap_or(own);
        Some(files::read(&path, 1024 * files::MIB)?)
            .filter(|bytes| bytes.starts_with(b"\x7fELF"))
            .ok_or_else(|| error!("gradescope-needs-linux").in_file(path))
    }

    /// `read` gives a file of the assignment by its name there.
    fn autograder(&self, lang: Lang, read: impl Fn(&str) -> Result<Vec<u8>>) -> Result<Vec<u8>> {
        let text = read("assignment.toml")?;
        let assignment = Assignment::parse(&text::exact_text(&text)?)?;
        let is_there =
            |name: &&String| crate::maze::bundled::find(name).is_none() || self.dir.join(name).is_file();
        let names: std::collections::BTreeSet<&String> = assignment.names().filter(is_there).collect();
        if let Some(name) = names.iter().find(|name| {
            !Path::new(name).components().all(|part| matches!(part, std::path::Component::Normal(_)))
        }) {
            return Err(error!("gradescope-outside", name = name));
        }
        let drivers: Vec<Language> = assignment
            .program
            .support
            .iter()
            .filter_map(|name| Language::of(name.rsplit('.').next()?))
            .collect();
        let languages = if drivers.is_empty() { Language::ALL } else { &drivers };
        let needed: Vec<&str> = languages.iter().map(|each| each.id()).collect();
        let scripts = [
            ("setup.sh", template!("setup.sh").replace("LANGUAGES", &needed.join(" "))),
            (
                "run_autograder",
                template!("run_autograder")
                    .replace("LANGUAGE", lang.id())
                    .replace("UNFINISHED", &say!(lang, "gradescope-unfinished")),
            ),
        ];
        let programs = scripts
            .map(|(name, text)| (name.to_owned(), text.into_bytes(), 0o755))
            .into_iter()
            .chain([("mazetrace".to_owned(), self.linux_binary()?, 0o755)]);
        let data: Vec<_> = names
            .into_iter()
            .map(|name| Ok((format!("assignment/{name}"), read(name)?, 0o644)))
            .collect::<Result<_>>()?;
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes, mode) in
            programs.chain(data).chain([("assignment/assignment.toml".to_owned(), text, 0o644)])
        {
            zip.start_file(
                name,
                SimpleFileOptions::default().unix_permissions(mode).compression_level(Some(1)),
            )
            .map_err(std::io::Error::from)?;
            zip.write_all(&bytes)?;
        }
        Ok(zip.finish().map_err(std::io::Error::from)?.into_inner())
    }

    pub fn run(self, lang: Lang) -> Result<()> {
        let packs_existing =
            self.gradescope && self.language.is_none() && self.dir.join("assignment.toml").is_file();
        let kind = if packs_existing { SetKind::Autograder } else { SetKind::Assignment };
        let set = FileSet::new(&self.dir, kind, self.force)?;
        let mut files = if packs_existing { Vec::new() } else { self.starting_files(lang) };
        if self.gradescope {
            let read = |name: &str| {
                files.iter().find(|(own, _)| own == name).map_or_else(
                    || files::read(&self.dir.join(name), 16 * files::MIB),
                    |(_, bytes)| Ok(bytes.clone()),
                )
            };
            let zip = self.autograder(lang, read).map_err(|e| e.in_file(self.dir.join("assignment.toml")))?;
            files.push(("autograder.zip".to_owned(), zip));
        }
        set.write(&files, self.binary.as_slice())?.tell(lang);
        let names = lang.list(files.iter().map(|(name, _)| name.clone()));
        let folder = text::printable(&self.dir.to_string_lossy());
        let mut lines = vec![say!(lang, "init-done", files = names, folder = &folder)];
        lines.extend(self.language.map(|_| say!(lang, "init-next", folder = &folder)));
        Destination::new(None, &[])?.write_text(&(lines.join("\n") + "\n"))
    }
}
