//! The command line. Each subcommand turns its arguments into library values, and nothing more.

mod args;
mod check;
mod compare;
mod completions;
mod doctor;
#[cfg(windows)]
mod double_click;
mod generate;
mod grade;
mod handout;
mod homework;
mod init;
mod korean;
mod lesson;
mod linux_build;
mod mazes;
mod output;
mod progress;
mod quiz;
mod record;
mod render;
mod show;
mod solution;
mod templates;
mod trace;
mod wildcards;

use std::io::Write;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::base::error::Result;
use crate::render::words::{Lang, say};

/// Trace the recursive maze solver find(x, y) and explain every backtrack.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "Start here:\n  mazetrace trace classic\n  mazetrace trace classic -o report.html"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The language of reports and messages
    #[arg(
        long,
        global = true,
        env = "MAZETRACE_LANG",
        default_value = "en",
        ignore_case = true,
        hide_env_values = true,
        help_heading = "Output"
    )]
    lang: Lang,
}

#[derive(Subcommand)]
enum Command {
    /// Run the solver and show its call tree
    Trace(trace::Args),
    /// Show a saved trace in any format
    Render(render::Args),
    /// Compare direction orders
    Compare(compare::Args),
    /// Make a maze
    Generate(generate::Args),
    /// List the bundled mazes
    Mazes(mazes::Args),
    /// Make worksheets and their keys
    Handout(handout::Args),
    /// Write out the default lesson, to change it
    Lesson(lesson::Args),
    /// Trace somebody's own program: a maze solver, or any other recursion
    Record(record::Args),
    /// Grade written answers and programs
    Grade(grade::Args),
    /// Start an assignment
    Init(init::Args),
    /// Check your own program before you hand it in
    Check(check::Args),
    /// Try which languages and which browser work on this machine
    Doctor(doctor::Args),
    /// Print the shell's completions, or the man page
    Completions(completions::Args),
    #[cfg(target_os = "linux")]
    #[command(hide = true)]
    Launcher {
        #[arg(long)]
        limits_only: bool,
    },
    /// Write out the built-in templates, to change them
    Templates(templates::Args),
}

impl Command {
    fn run(self, lang: Lang) -> Result<ExitCode> {
        #[cfg(target_os = "linux")]
        let is_launcher = matches!(self, Command::Launcher { .. });
        #[cfg(not(target_os = "linux"))]
        let is_launcher = false;
        // Confinement binds one thread, so the launcher must have no other.
        if !is_launcher {
            crate::base::cleanup::on_interrupt();
        }
        match self {
            Command::Trace(args) => args.run(lang)?,
            Command::Render(args) => args.run(lang)?,
            Command::Compare(args) => args.run(lang)?,
            Command::Generate(args) => args.run(lang)?,
            Command::Mazes(args) => args.run(lang)?,
            Command::Record(args) => args.run(lang)?,
            Command::Grade(args) => return args.run(lang),
            Command::Check(args) => return args.run(lang),
            Command::Doctor(args) => return args.run(lang),
            Command::Init(args) => args.run(lang)?,
            Command::Completions(args) => args.run()?,
            #[cfg(target_os = "linux")]
            Command::Launcher { limits_only } => {
                crate::program::run::confine::launcher::serve(limits_only)
                    .map_err(|cause| crate::base::error::error!("program-cannot-run", cause = cause))?
            }
            Command::Handout(args) => args.run(lang)?,
            Command::Lesson(args) => args.run(lang)?,
            Command::Templates(args) => args.run(lang)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Tells the user something that is no part of the output. A closed standard error is no reason to stop.
fn tell(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

/// Ends the process if the arguments are wrong, or ask for help.
fn parse() -> Cli {
    let words: Vec<_> = std::env::args_os().collect();
    Cli::try_parse_from(&words).unwrap_or_else(|stop| {
        #[cfg(windows)]
        if double_click::is_the_start(&words) {
            double_click::welcome(&words);
            std::process::exit(stop.exit_code());
        }
        let is_help = matches!(
            stop.kind(),
            ErrorKind::DisplayHelp | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
        );
        if is_help && korean::is_wanted(&words) {
            korean::translated(Cli::command()).get_matches_from(&words);
        }
        stop.exit()
    })
}

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    let Cli { command, lang } = parse();
    match command.run(lang) {
        Ok(status) => status,
        Err(cause) if cause.write_failure == Some(std::io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Err(cause) => {
            tell(&format!("{}: {}", say!(lang, "error"), cause.full_message(lang)));
            ExitCode::from(2)
        }
    }
}
