//! `--help` in Korean. Each text that clap would show is looked up by its English.

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::LazyLock;

use clap::builder::StyledStr;
use clap::{Arg, Command};

static TRANSLATIONS: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../templates/locales/help-ko.toml")).expect("a tested table")
});

type Translate<'a> = &'a dyn Fn(&str) -> String;

/// Whether `--lang`, the environment, or else the system asks for Korean.
pub(super) fn is_wanted(words: &[OsString]) -> bool {
    let words: Vec<String> = words.iter().map(|word| word.to_string_lossy().to_lowercase()).collect();
    let after_flag = words.windows(2).find(|pair| pair[0] == "--lang").map(|pair| pair[1].clone());
    let in_flag = || words.iter().find_map(|word| word.strip_prefix("--lang=")).map(str::to_owned);
    let chosen = after_flag
        .or_else(in_flag)
        .or_else(|| std::env::var("MAZETRACE_LANG").ok())
        .or_else(sys_locale::get_locale);
    chosen.is_some_and(|name| name.to_lowercase().split('-').next() == Some("ko"))
}

/// clap's own words for defaults and values can't be changed, so those become part of the help.
fn argument(arg: Arg, translate: Translate) -> Arg {
    let mut help = arg.get_help().map(|help| translate(&help.to_string())).unwrap_or_default();
    let takes_values = arg.get_action().takes_values();
    if let (Some(default), true) = (arg.get_default_values().first(), takes_values) {
        help += &format!(" [{}: {}]", translate("default"), default.to_string_lossy());
    }
    for value in arg.get_possible_values().iter().filter(|value| takes_values && !value.is_hide_set()) {
        let meaning = value.get_help().map(|help| format!(": {}", translate(&help.to_string())));
        help += &format!("\n- {}{}", value.get_name(), meaning.unwrap_or_default());
    }
    let usual = if arg.is_positional() { "Arguments" } else { "Options" };
    let heading = translate(arg.get_help_heading().unwrap_or(usual));
    let arg = arg.help(help).long_help(None::<&str>).help_heading(heading).hide_env(true);
    if takes_values { arg.hide_default_value(true).hide_possible_values(true) } else { arg }
}

fn command(mut whole: Command, translate: Translate) -> Command {
    // Examples stay as they are. They are the lines that are indented.
    let text = |text: &StyledStr| {
        let line = |line: &str| {
            if line.is_empty() || line.starts_with(' ') { line.to_owned() } else { translate(line) }
        };
        text.to_string().lines().map(line).collect::<Vec<_>>().join("\n")
    };
    if let Some(about) = whole.get_about().map(text) {
        whole = whole.about(about).long_about(None::<&str>);
    }
    if let Some(after) = whole.get_after_help().map(text) {
        whole = whole.after_help(after);
    }
    whole
        .help_template(format!(
            "{{about}}\n\n{}: {{usage}}\n\n{{all-args}}{{after-help}}",
            translate("Usage")
        ))
        .subcommand_help_heading(translate("Commands"))
        .mut_args(|arg| argument(arg, translate))
        .mut_subcommands(|inner| if inner.is_hide_set() { inner } else { command(inner, translate) })
}

fn built(mut english: Command) -> Command {
    english.build();
    english
}

pub(super) fn translated(english: Command) -> Command {
    command(built(english), &|text| TRANSLATIONS.get(text).map_or(text, String::as_str).to_owned())
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::collections::BTreeSet;

    use clap::CommandFactory;

    #[test]
    fn every_text_has_its_translation_and_no_other_is_kept() {
        let texts = RefCell::new(BTreeSet::new());
        super::command(super::built(crate::cli::Cli::command()), &|text| {
            texts.borrow_mut().insert(text.to_owned());
            text.to_owned()
        });
        let translated: BTreeSet<String> = super::TRANSLATIONS.keys().cloned().collect();
        let unmatched: Vec<String> = texts.into_inner().symmetric_difference(&translated).cloned().collect();
        assert!(unmatched.is_empty(), "in the help or in help-ko.toml, but not in both: {unmatched:#?}");
    }
}
