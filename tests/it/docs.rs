//! The commands and links of the README and the manual.

use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::support::{Dir, files, finish, repository, toolchain};

fn pages() -> Vec<PathBuf> {
    let manual =
        files(&repository().join("docs")).into_iter().filter(|path| path.extension().unwrap() == "md");
    manual.chain(["README.md", "CHANGELOG.md"].map(|name| repository().join(name))).collect()
}

/// A block marked `console` shows commands: each `$` line is run, and the lines below it must be in its output.
/// A block whose info names a file, as `text maze.txt` does, is written there first.
/// A guide starts with what its reader would have from their students, which is in `tests/guides` under its name.
#[test]
fn every_command_runs_as_shown() {
    let mut commands = 0;
    for page in pages() {
        let (dir, text) = (Dir::new(), std::fs::read_to_string(&page).unwrap());
        if text.contains("```python ") && toolchain(&["python3"]).is_none() {
            continue;
        }
        let given = repository().join("tests/guides").join(page.file_stem().unwrap());
        for file in if given.is_dir() { files(&given) } else { Vec::new() } {
            dir.write(file.strip_prefix(&given).unwrap().to_str().unwrap(), std::fs::read(&file).unwrap());
        }
        let mut events = Parser::new(&text);
        while let Some(event) = events.next() {
            let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else { continue };
            let Some(Event::Text(block)) = events.next() else { continue };
            if let Some((_, file)) = info.split_once(' ') {
                dir.write(file, block.as_bytes());
            }
            for example in block.split("$ mazetrace ").skip(1).filter(|_| &*info == "console") {
                let (line, shown) = example.split_once('\n').unwrap();
                // Only what stands in quotes needs a shell's way of splitting.
                let line = line.split(" # ").next().unwrap();
                let (plain, quoted) = line.split_at(line.find('"').unwrap_or(line.len()));
                let run = finish(dir.command(plain).args(shlex::split(quoted).unwrap()));
                let printed = run.out + &run.err;
                assert!(
                    run.status < 2 || shown.starts_with("error:"),
                    "{}: {line}: {printed}",
                    page.display()
                );
                for expected in shown.lines().filter(|line| !line.contains('⋮')) {
                    assert!(
                        printed.contains(expected),
                        "{}: {line}: {expected:?} is not in\n{printed}",
                        page.display()
                    );
                }
                commands += 1;
            }
        }
    }
    assert!(commands > 20);
}

/// The names by which GitHub lets a link lead to the headings of a page.
fn anchors(page: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(page).unwrap();
    let headings = text.lines().filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&sign| sign.is_alphanumeric() || sign == '-').collect()
    };
    headings.map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_to_its_heading() {
    for page in pages() {
        for event in Parser::new(&std::fs::read_to_string(&page).unwrap()) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else {
                continue;
            };
            let (file, heading) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            let is_there =
                || target.exists() && (heading.is_empty() || anchors(&target).contains(&heading.to_owned()));
            assert!(dest_url.starts_with("https:") || is_there(), "{}: {dest_url}", page.display());
        }
    }
}
