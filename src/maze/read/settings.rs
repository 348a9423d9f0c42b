//! What settles a reading: options, and the `start:`, `exit:`, `wall:` and `title:` lines of a file.

use std::ops::Range;
use std::str::FromStr;
use std::sync::LazyLock;

use regex::Regex;

use crate::base::error::{Error, Result, error};
use crate::base::lines::Lines;
use crate::base::message::Place;
use crate::base::text::{excerpt, printable};
use crate::maze::{Maze, Pos};

/// A start or an exit, as `--start` and `--exit` give it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// A row and a column.
    At(Pos),
    /// Wherever this symbol stands in the grid.
    Symbol(String),
    /// Every open cell of the border, other than the start. For exits only.
    Border,
}

impl FromStr for End {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("border") {
            Ok(End::Border)
        } else if text.chars().count() == 1 || !text.is_empty() && !text.contains([',', ';', ' ', '\t']) {
            Ok(End::Symbol(text.to_owned()))
        } else {
            text.parse().map(End::At)
        }
    }
}

/// Settles what a maze file leaves open. Each field replaces only its own part of the reading.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Where the search begins.
    pub start: Option<End>,
    /// Where it may end.
    pub exits: Vec<End>,
    /// The symbols that are walls.
    pub walls: Vec<String>,
    /// Which maze of a file that has several, from 1.
    pub case: Option<usize>,
}

#[derive(Clone, Debug)]
enum Setting {
    Start(End),
    Exit(End),
    Wall(String),
    Title(String),
    /// A position that a comment or a statement gives for an end, in an unknown axis order.
    Message(Pos),
    /// The digit that a legend gives for the wall.
    WallRemark(&'static str),
}

/// The name and the value of a setting, also as a spreadsheet quotes and pads it.
fn split(text: &str) -> Option<(&'static str, &str)> {
    let (name, value) = text.split_once(':')?;
    let names = [
        ("start", "시작"),
        ("exit", "출구"),
        ("wall", "벽"),
        ("title", "제목"),
        ("end", "도착"),
        ("goal", "목적지"),
    ];
    let bare = name.trim().trim_start_matches('"');
    let (key, _) =
        names.into_iter().find(|(english, korean)| bare.eq_ignore_ascii_case(english) || bare == *korean)?;
    let value = value.trim().trim_matches([',', ';', '\t']).trim();
    let value = if name.contains('"') { value.trim_end_matches('"') } else { value };
    // "Goal: find the exit" is a remark, and "goal: 2,3" another name for the exit.
    let key = if matches!(key, "end" | "goal") { value.parse::<Pos>().map(|_| "exit").ok()? } else { key };
    let unquoted = ['"', '\''].iter().find_map(|&quote| value.strip_prefix(quote)?.strip_suffix(quote));
    Some((key, unquoted.unwrap_or(value)))
}

pub(super) fn is_setting(text: &str) -> bool {
    split(text).is_some()
}

/// What a comment, a statement or a legend says of the ends and the walls.
fn remarks(text: &str) -> impl Iterator<Item = Setting> {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let end = r"(?i-u:\b(?:start|exit|end|goal|finish|dest|source|target|entr|from))|시작|출발|입구|출구|도착|목적지|목표";
        let pair = r"([0-9]{1,8})(?:행 *| *[,;] *)(?:[A-Za-z_ ]{1,16}=? *)?([0-9]{1,8})";
        let (wall, open) =
            ("(?i-u:wall|blocked|obstacle)s?|벽|장애물", "(?i-u:open|path|free|passage)|길|통로|빈 ?칸");
        let is = r"[ `]*(?:[=:|-]|is|are|means|은|는)(?: +(?:a|an|the|cell|is))*[ `]*";
        let digit_first = format!(r"(?-u:\b)([01]){is}(?:({wall})|{open})");
        let word_first = format!(r"(?:({wall})|{open}){is}([01])(?-u:\b)");
        [
            format!(r#"(?:{end})[A-Za-z가-힣_ "']{{0,12}}[ :=(\[{{]*{pair}"#),
            format!("{digit_first}|{word_first}"),
        ]
        .map(|pattern| Regex::new(&pattern).expect("a valid pattern"))
    });
    let ends = PATTERNS[0]
        .captures_iter(text)
        .filter_map(|found| format!("{},{}", &found[1], &found[2]).parse().ok());
    let walls = PATTERNS[1].captures_iter(text).map(|found| {
        let is_one = found.get(1).or(found.get(4)).is_some_and(|digit| digit.as_str() == "1");
        Setting::WallRemark(if is_one == found.get(2).or(found.get(3)).is_some() { "1" } else { "0" })
    });
    ends.map(Setting::Message).chain(walls)
}

/// The settings of a file, in order.
pub(super) struct Settings(Vec<(Place, Setting)>);

impl Settings {
    /// `raw` is the text before it was tidied, from which titles are taken as written.
    pub fn scan(text: &str, raw: &str) -> Result<Self> {
        let mut settings = Vec::new();
        let mut raw_lines = Lines::new(raw);
        for line in Lines::new(text).filter(|line| line.text.bytes().fold(0, u8::max) > b'9') {
            let Some((name, value)) = split(line.text) else {
                settings.extend(remarks(line.text).map(|remark| (line.place, remark)));
                continue;
            };
            if let Some(index) = line.text.chars().position(|c| c == '\u{fffd}') {
                return Err(error!("not-utf8").at(line.at(index)));
            }
            let end = || value.parse().map_err(|e: Error| e.at(line.place));
            let setting = match name {
                "start" => Setting::Start(end()?),
                "exit" => Setting::Exit(end()?),
                "wall" => Setting::Wall(value.to_owned()),
                _ => {
                    let written =
                        raw_lines.find(|raw| raw.place == line.place).and_then(|raw| split(raw.text));
                    Setting::Title(excerpt(written.map_or(value, |(_, title)| title), 200))
                }
            };
            settings.push((line.place, setting));
        }
        Ok(Self(settings))
    }

    /// The options and title of the maze whose own lines are `own`.
    ///
    /// An option wins over the maze's own lines, which win over the lines of earlier mazes.
    pub fn for_maze(&self, own: &Range<usize>, given: &ReadOptions) -> (ReadOptions, Option<String>) {
        let mut options = given.clone();
        let mut title = None;
        for lines in [own.clone(), 0..own.start] {
            let mut written = ReadOptions::default();
            for (place, setting) in self.0.iter().filter(|(place, _)| lines.contains(&place.line)) {
                match setting.clone() {
                    Setting::Start(end) => written.start = Some(end),
                    Setting::Exit(end) => written.exits.push(end),
                    Setting::Wall(symbol) => written.walls.push(symbol),
                    Setting::Title(text) if own.contains(&place.line) && !text.is_empty() => {
                        title = Some(printable(&text))
                    }
                    _ => {}
                }
            }
            options.start = options.start.or(written.start);
            if options.exits.is_empty() {
                options.exits = written.exits;
            }
            if options.walls.is_empty() {
                options.walls = written.walls;
            }
        }
        (options, title)
    }

    /// Whether a legend such as `1 = wall` stands among these lines.
    pub fn has_legend(&self, own: &Range<usize>) -> bool {
        self.0
            .iter()
            .any(|(place, setting)| own.contains(&place.line) && matches!(setting, Setting::WallRemark(_)))
    }

    /// Refuses two `start:` lines, and a reading that a remark such as `start = (1, 2)` contradicts.
    pub fn check_remarks(&self, own: &Range<usize>, maze: &Maze, options: &ReadOptions) -> Result<()> {
        let own = || self.0.iter().filter(|(place, _)| own.contains(&place.line));
        if let Some((place, _)) = own().filter(|(_, setting)| matches!(setting, Setting::Start(_))).nth(1) {
            return Err(error!("maze-two-start-lines").at(*place));
        }
        let is_digit = options.walls.is_empty() && matches!(maze.origin.wall.as_str(), "0" | "1");
        if let Some((place, _)) = own().find(|(_, setting)| {
            is_digit && matches!(setting, Setting::WallRemark(digit) if *digit != maze.origin.wall)
        }) {
            return Err(error!("maze-which-wall").offering("wall", [1, 0]).at(*place));
        }
        let agrees = |pos: Pos| pos == maze.start || maze.is_exit(pos);
        let settled = options.start.is_some() && !options.exits.is_empty();
        match own().find(|(_, setting)| matches!(*setting, Setting::Message(pos) if !agrees(pos) && !agrees(pos.transposed()))) {
            Some((place, _)) if !settled => Err(error!("maze-bare-coordinates").at(*place)),
            _ => Ok(()),
        }
    }
}
