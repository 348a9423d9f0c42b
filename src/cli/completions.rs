//! `mazetrace completions`

use std::io::Write;

use clap::{CommandFactory, ValueEnum};
use clap_complete::Shell;
use clap_mangen::Man;

use super::Cli;
use super::output::Destination;
use crate::base::error::Result;

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Bash,
    Zsh,
    Fish,
    Powershell,
    /// The manual page, with every command's options
    Man,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazetrace completions bash > ~/.local/share/bash-completion/completions/mazetrace
  mazetrace completions man > ~/.local/share/man/man1/mazetrace.1")]
pub struct Args {
    /// A shell, or "man"
    kind: Kind,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (mut command, mut text) = (Cli::command().disable_help_subcommand(true), Vec::new());
        match [Shell::Bash, Shell::Zsh, Shell::Fish, Shell::PowerShell].get(self.kind as usize) {
            Some(&shell) => clap_complete::generate(shell, &mut command, "mazetrace", &mut text),
            None => {
                command.build();
                let main = Man::new(command.clone());
                main.render_title(&mut text)?;
                main.render_name_section(&mut text)?;
                main.render_synopsis_section(&mut text)?;
                // One page for all, where clap would make one for each command.
                for mut each in command.get_subcommands().filter(|each| !each.is_hide_set()).cloned() {
                    let help = each
                        .render_long_help()
                        .to_string()
                        .replace('\\', "\\e")
                        .replace('-', "\\-")
                        .replace("\n.", "\n\\&.")
                        .replace("\n'", "\n\\&'");
                    write!(text, ".SH {}\n.nf\n{help}.fi\n", each.get_name().to_uppercase())?;
                }
            }
        }
        Destination::new(None, &[])?.write(|out| Ok(out.write_all(&text)?))
    }
}
