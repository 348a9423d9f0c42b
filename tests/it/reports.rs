//! Text, Markdown and HTML: snapshots, budgets, templates and users' text.

use insta::assert_snapshot;
use mazetrace::{Format, Maze, ReadOptions, RenderOptions, Solver, solve};

use crate::support::{Dir, assert_has, ok, text_formats};

#[test]
fn text() {
    assert_snapshot!("classic", ok("trace classic"));
    assert_snapshot!("korean", ok("trace dead-end --lang ko"));
    assert_snapshot!("crash", ok("trace first --solver exit-first"));
    assert_snapshot!("before_call", ok("trace dead-end --checks before-call --marks unmark --axes col-row"));
}

#[test]
fn markdown() {
    assert_snapshot!("markdown", ok("trace corridor --format markdown --code python"));
    assert_snapshot!("markdown_korean", ok("trace dead-end --format markdown --lang ko"));
    assert_snapshot!("markdown_all_paths", ok("trace two-paths --goal all --fold --format markdown"));
}

#[test]
fn html() {
    let page = ok("trace dead-end --format html");
    let main = &page[page.find("<main>").unwrap()..page.find("</main>").unwrap()];
    assert_snapshot!("html", regex::Regex::new("<svg.*?</svg>").unwrap().replace_all(main, "[picture]"));
}

#[test]
fn classic_has_twenty_explained_backtracks_in_an_offline_page() {
    let page = ok("trace classic --format html");
    assert_eq!(page.matches("<article class=\"card\"").count(), 20);
    assert_has(
        &page,
        &["Backtrack 1: (3, 7) is a dead end", "Backtrack 20: (5, 6)", "How true travels back"],
    );
    let address = regex::Regex::new(r##"(?:src|href)="([^"#][^"]*)"|url\(|@import"##).unwrap();
    assert_eq!(address.find_iter(&page).map(|found| found.as_str()).collect::<Vec<_>>(), ["href=\"data:,\""]);
}

#[test]
fn a_report_past_its_budget_says_how_to_see_the_rest() {
    let dir = Dir::new();
    dir.ok("generate --size 81x81 --seed 1 --unsolvable -o big.txt");
    let backtracks = dir.json("trace big.txt --summary")["stats"]["backtracks"].as_u64().unwrap();
    for lang in ["en", "ko"] {
        assert!(dir.ok(&format!("trace big.txt --format markdown --lang {lang}")).len() < 500 * 1024);
    }
    let report = dir.ok("trace big.txt --format markdown");
    let rest = format!("{} more backtracks are not explained here. `--from-backtrack 101`", backtracks - 100);
    assert_has(
        &report,
        &["Only the first 1500 rows", "`--format text`", &rest, "(rows 0 to 32, columns 0 to 32)"],
    );
    let next = dir.ok("trace big.txt --format markdown --from-backtrack 101");
    assert!(next.contains("#### Backtrack 101:") && !next.contains("#### Backtrack 100:"));
}

/// Counts what is written, and keeps none of it.
struct Counter(usize);

impl std::io::Write for Counter {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_corridor_a_million_cells_long_works_in_every_format() {
    let corridor =
        Maze::parse("0".repeat(1_000_000).as_bytes(), "corridor", &ReadOptions::default()).unwrap();
    let trace =
        solve(corridor, Solver { order: "ENSW".parse().unwrap(), ..Solver::default() }, None).unwrap();
    assert_eq!((trace.stats().calls, trace.stats().max_depth), (1_000_000, 1_000_000));
    for format in text_formats() {
        let mut size = Counter(0);
        mazetrace::render(&trace, &RenderOptions { format, ..RenderOptions::default() }, &mut size).unwrap();
        let limit = if matches!(format, Format::Text | Format::Json) { 250_000_000 } else { 5_000_000 };
        assert!((1000..limit).contains(&size.0), "{format:?}: {}", size.0);
    }
}

#[test]
fn deep_rows_show_their_depth_as_a_number() {
    let dir = Dir::new();
    let text = dir.write("long.txt", "0".repeat(300)).ok("trace long.txt --order E");
    assert_has(&text, &["[22] ├─ E find(0, 21)", "[300] ├─ E find(0, 299) → true"]);
    assert!(text.lines().filter(|line| line.contains("find(")).all(|line| line.chars().count() < 110));
}

#[test]
fn a_title_stays_text_in_every_format() {
    let dir = Dir::new();
    let title = "</script><b onx=\"1\">*a* [b](c) `d` {{ 1 }} \\N &amp; \u{1b}[31m www.x.y |";
    dir.write("m.txt", format!("title: {title}\n00\n00\n"));
    for format in ["text", "json", "markdown", "html", "svg", "dot", "mermaid"] {
        let output = dir.ok(&format!("trace m.txt --format {format}"));
        assert!(!output.contains('\u{1b}'), "{format}");
        assert!(
            ["text", "json", "dot"].contains(&format)
                || !output.contains("<b onx")
                || output.contains("\\<b onx"),
            "{format}"
        );
    }
    let markdown = dir.ok("trace m.txt --format markdown");
    let heading =
        pulldown_cmark::Parser::new(markdown.lines().next().unwrap()).filter_map(|event| match event {
            pulldown_cmark::Event::Text(text) => Some(text.to_string()),
            pulldown_cmark::Event::Start(pulldown_cmark::Tag::Heading { .. })
            | pulldown_cmark::Event::End(_) => None,
            other => panic!("markup: {other:?}"),
        });
    assert_eq!(
        heading.collect::<String>(),
        format!("Tracing find(x, y) on {}", title.replace('\u{1b}', "\u{fffd}"))
    );
    assert_has(&dir.ok("trace m.txt --format dot"), &["<b onx=\\\"1\\\">", "\\\\N &amp;amp;"]);
}

#[test]
fn templates_are_replaced_file_by_file() {
    let dir = Dir::new();
    dir.ok("templates all");
    assert_eq!(dir.ok("trace loop --format html --templates all"), ok("trace loop --format html"));
    assert_has(&dir.refusal("templates all"), &["--force"]);
    dir.write("own/report.md", "\u{feff}{% include \"_top.md\" %} {{ result }}")
        .write("own/_top.md", "{{ title }}:");
    assert_eq!(
        dir.ok("trace first --format markdown --templates own"),
        "Tracing find(x, y) on first: Result: true."
    );
    assert_has(&dir.ok("trace first --format html --templates own"), &["<!doctype html>"]);
    dir.write("own/report.md", "one\n{{ nothing }}");
    assert_has(
        &dir.refusal("trace first --format markdown --templates own"),
        &["own: a template has a fault", "nothing", "report.md:2"],
    );
    assert_has(
        &dir.write("none/notes.txt", "").refusal("trace first --templates none"),
        &["mazetrace templates DIR"],
    );
}
