//! Where output goes. A file appears whole or not at all, and never in place of an input, of a
//! read-only file or of another output.

mod destination;
mod grading;
mod moves;
mod record;
mod set;
mod unrecorded;

use std::io;
use std::path::{Path, PathBuf};

use clap::{Args, ColorChoice, ValueEnum};

pub use self::destination::Destination;
pub use self::grading::{GradeOutputs, written_files};
pub use self::record::SetKind;
pub use self::set::FileSet;
use crate::base::error::{Result, error};
use crate::render::Templates;

/// Extensions that promise a kind of file, so that plain text under one would be a broken file.
const OTHER_KINDS: [&str; 20] = [
    "json", "markdown", "html", "svg", "dot", "mermaid", "csv", "pdf", "png", "jpg", "jpeg", "gif", "doc",
    "docx", "hwp", "hwpx", "pptx", "xlsx", "zip", "junit",
];

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs<F: ValueEnum + Send + Sync + 'static> {
    /// The form of the output [default: from the extension of -o, else text]
    #[arg(long, ignore_case = true)]
    format: Option<F>,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Take templates from this folder where it has them
    #[arg(long, value_name = "DIR")]
    templates: Option<PathBuf>,
    /// Colour the text. "auto" does so on a terminal, unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value = "auto", num_args = 0..=1, default_missing_value = "always")]
    color: ColorChoice,
}

impl<F: ValueEnum + Default + Send + Sync + 'static> OutputArgs<F> {
    pub fn format(&self) -> Result<F> {
        let (None, Some(path)) = (&self.format, &self.output) else {
            return Ok(self.format.clone().unwrap_or_default());
        };
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = match extension.as_str() {
            "md" => "markdown",
            "htm" => "html",
            "gv" => "dot",
            "mmd" => "mermaid",
            "xml" => "junit",
            other => other,
        };
        match F::from_str(name, true) {
            Ok(format) => Ok(format),
            Err(_) if OTHER_KINDS.contains(&name) => {
                let names: Vec<_> = F::value_variants().iter().filter_map(F::to_possible_value).collect();
                let formats = names.iter().map(|name| name.get_name()).collect::<Vec<_>>().join(", ");
                Err(error!("output-unknown-kind", extension = extension, formats = formats).in_file(path))
            }
            Err(_) => Ok(F::default()),
        }
    }

    pub fn templates(&self) -> Result<Templates> {
        self.templates.as_ref().map_or(Ok(Templates::default()), Templates::from_folder)
    }

    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    pub fn destination(&self, inputs: &[PathBuf]) -> Result<Destination> {
        Destination::new(self.output.as_deref(), inputs)
    }

    pub fn wants_color(&self) -> bool {
        let to_screen = self.output.as_deref().is_none_or(|path| path == Path::new("-"));
        match self.color {
            ColorChoice::Auto => {
                to_screen && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
            }
            choice => choice == ColorChoice::Always,
        }
    }
}
