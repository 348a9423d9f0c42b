//! Message look-up. Every sentence lives in `templates/locales/`, in each language.

use std::fmt;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentError, FluentResource, FluentValue};
use unicode_width::UnicodeWidthStr;

use crate::base::choice::choice;
use crate::base::error::{Answer, Error, Question};
use crate::base::message::Message;
use crate::base::text::{excerpt, printable};

choice! {
    /// The language of what people read.
    #[derive(Default)]
    Lang {
        /// English
        #[default]
        En = "en",
        /// Korean
        Ko = "ko",
    }
}

macro_rules! catalogue {
    ($($file:literal),+) => {
        [
            concat!($(include_str!(concat!("../../templates/locales/en/", $file, ".ftl"))),+),
            concat!($(include_str!(concat!("../../templates/locales/ko/", $file, ".ftl"))),+),
        ]
    };
}

const CATALOGUES: [&str; 2] = catalogue![
    "answers", "app", "calls", "code", "compare", "course", "doctor", "errors", "grade", "handout", "form",
    "program", "lab", "quiz", "sheets", "mazes", "player", "report", "review", "teach", "trace"
];

/// The browser page has fields where the command has options. A message that names one has a wording `.page` too.
const IS_PAGE: bool = cfg!(all(feature = "web", not(feature = "programs")));

/// Looks a message up: `say!(lang, "id", name = value)`. The first argument may be a `Voice` too.
macro_rules! say {
    ($speaker:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $speaker.say(&$id, [$((stringify!($name), fluent_bundle::FluentValue::from($value))),*])
    };
}
pub(crate) use say;

impl Lang {
    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; 2] = [const { OnceLock::new() }; 2];
        BUNDLES[self as usize].get_or_init(|| {
            let resource = FluentResource::try_new(CATALOGUES[self as usize].to_owned());
            let mut bundle = FluentBundle::new_concurrent(vec![self.id().parse().expect("a language tag")]);
            // Otherwise Fluent wraps each value in invisible direction marks.
            bundle.set_use_isolating(false);
            bundle.add_resource(resource.expect("a tested catalogue")).expect("no repeated id");
            bundle
        })
    }

    pub(crate) fn has(self, id: &str) -> bool {
        self.bundle().has_message(id)
    }

    /// A missing message or value is our own fault, which tests catch. Users get the id, not a panic.
    pub(crate) fn say<'a>(
        self,
        id: &str,
        values: impl IntoIterator<Item = (&'a str, FluentValue<'a>)>,
    ) -> String {
        let mut faults = Vec::new();
        let text = self.wording(id, Some(&FluentArgs::from_iter(values)), &mut faults);
        debug_assert!(text.is_some() && faults.is_empty(), "message {id}: {faults:?}");
        text.unwrap_or_else(|| id.to_owned())
    }

    /// A value that is not given stays as `{$name}`.
    fn wording(self, id: &str, values: Option<&FluentArgs>, faults: &mut Vec<FluentError>) -> Option<String> {
        let message = self.bundle().get_message(id)?;
        let on_page = IS_PAGE.then(|| message.get_attribute("page")).flatten();
        let pattern = on_page.map(|own| own.value()).or_else(|| message.value())?;
        // A long message is wrapped in its file, but is one paragraph.
        Some(self.bundle().format_pattern(pattern, values, faults).replace('\n', " "))
    }

    /// Joins items as a sentence would: "a, b and c".
    pub(crate) fn list(self, items: impl IntoIterator<Item = String>) -> String {
        self.join("list", items)
    }

    /// The same, after a negation: "a, b or c".
    pub(crate) fn list_or(self, items: impl IntoIterator<Item = String>) -> String {
        self.join("list-or", items)
    }

    fn join(self, id: &str, items: impl IntoIterator<Item = String>) -> String {
        let mut items: Vec<String> = items.into_iter().collect();
        match items.pop() {
            Some(last) if !items.is_empty() => say!(self, id, first = items.join(", "), last = last),
            only => only.unwrap_or_default(),
        }
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    let is_word = !text.split(' ').next().unwrap_or_default().contains(['.', ',', ':'])
        && !text.starts_with("mazetrace");
    let first = chars.next().map(|first| if is_word { first.to_ascii_uppercase() } else { first });
    first.into_iter().chain(chars).collect()
}

impl Message {
    /// An error is worded to follow a file's name. Alone it gets a capital, unless it begins with a user's word.
    pub fn sentence(&self, lang: Lang) -> String {
        let begins_with_value =
            lang.wording(self.id, None, &mut Vec::new()).is_some_and(|own| own.starts_with('{'));
        let is_users = self.file.is_some() || (self.place.is_none() && begins_with_value);
        if is_users { self.text(lang) } else { capitalised(&self.text(lang)) }
    }

    /// The place and the sentence, in one line.
    pub fn text(&self, lang: Lang) -> String {
        let mut text = self.file.as_deref().map(printable).unwrap_or_default();
        if let Some(place) = self.place {
            let id = if place.column == 0 { "at-line" } else { "at-column" };
            text += if text.is_empty() { "" } else { ", " };
            text += &say!(lang, id, line = place.line, column = place.column);
        }
        text += if text.is_empty() { "" } else { ": " };
        // A wording chooses its plural only by a number.
        let typed = |value: &str| match value.parse::<u32>() {
            Ok(count) if count.to_string() == value => FluentValue::from(count),
            _ => excerpt(value, 600).into(),
        };
        text + &lang.say(self.id, self.values.iter().map(|(name, value)| (*name, typed(value))))
    }
}

#[cfg(not(feature = "programs"))]
impl Message {
    /// The options that the command's wording names, without their dashes. The page's fields have their names.
    pub fn options(&self) -> Vec<String> {
        let bundle = Lang::En.bundle();
        let Some(pattern) = bundle.get_message(self.id).and_then(|message| message.value()) else {
            return Vec::new();
        };
        let text = bundle.format_pattern(pattern, None, &mut Vec::new());
        let name = |rest: &str| rest.chars().take_while(|&c| c.is_ascii_lowercase() || c == '-').collect();
        text.split("--").skip(1).map(name).collect()
    }
}

impl Error {
    /// The place, the cause and the remedy, in one line.
    pub fn message(&self, lang: Lang) -> String {
        self.message.text(lang)
    }

    /// The message, and below it what a compiler or a program printed, or the options that would settle it.
    pub fn full_message(&self, lang: Lang) -> String {
        self.with_details(self.message(lang))
    }

    #[cfg(feature = "web")]
    pub(crate) fn full_sentence(&self, lang: Lang) -> String {
        self.with_details(self.message.sentence(lang))
    }

    fn with_details(&self, message: String) -> String {
        let choices = self.question.iter().flat_map(|question| question.lines());
        [message].into_iter().chain(self.output.clone()).chain(choices).collect::<Vec<_>>().join("\n")
    }
}

/// A word that every shell passes on as it is. Double quotes also work on Windows, but keep only plain text.
fn shell_word(text: &str) -> String {
    let is_made_of = |signs: &str| text.chars().all(|c| c.is_alphanumeric() || signs.contains(c));
    if is_made_of("-_./:") {
        text.to_owned()
    } else if is_made_of("-_./ ()[]<>|:;,+=#&*?'") {
        format!("\"{text}\"")
    } else {
        shlex::try_quote(text).unwrap_or_default().into_owned()
    }
}

impl Question {
    /// Each answer as it is typed, beside its preview.
    fn lines(&self) -> Vec<String> {
        if self.is_in_message {
            return Vec::new();
        }
        let typed = |answer: &Answer| format!("--{}={}", self.option, shell_word(&printable(&answer.value)));
        let width = self.answers.iter().map(|answer| typed(answer).width()).max().unwrap_or(0);
        let line = |answer: &Answer| {
            let (typed, preview) = (typed(answer), answer.preview.iter().map(|text| excerpt(text, 40)));
            let padding = " ".repeat(width - typed.width());
            format!("  {typed}{padding}  {}", preview.collect::<Vec<_>>().join(" | ")).trim_end().to_owned()
        };
        self.answers.iter().map(line).collect()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Lang::En))
    }
}

impl std::error::Error for Error {}
