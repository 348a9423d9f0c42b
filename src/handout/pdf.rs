//! Prints a page with the Chrome, Chromium or Edge that is installed.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use lopdf::{Document, Object};

use super::{Binding, pages};
use crate::base::cleanup::{Process, Temporary};
use crate::base::error::{Result, error};

const NAMES: [&str; 7] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "msedge",
];
/// Where installers put a browser that is not on PATH: under an environment variable, or absolute.
const PLACES: [(&str, &str); 7] = [
    ("", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
    ("", "/Applications/Chromium.app/Contents/MacOS/Chromium"),
    ("", "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge"),
    ("ProgramFiles", r"Google\Chrome\Application\chrome.exe"),
    ("LocalAppData", r"Google\Chrome\Application\chrome.exe"),
    ("ProgramFiles(x86)", r"Microsoft\Edge\Application\msedge.exe"),
    ("ProgramFiles", r"Microsoft\Edge\Application\msedge.exe"),
];

pub(crate) struct Printer(PathBuf);

impl Printer {
    pub fn find(chosen: Option<&Path>) -> Result<Self> {
        let installed = || {
            let mut places = PLACES
                .iter()
                .map(|(base, path)| PathBuf::from(std::env::var_os(base).unwrap_or_default()).join(path));
            NAMES
                .iter()
                .find_map(|name| which::which(name).ok())
                .or_else(|| places.find(|path| path.is_absolute() && path.is_file()))
        };
        chosen
            .map_or_else(installed, |path| which::which(path).ok())
            .map(Self)
            .ok_or_else(|| error!("pdf-no-browser"))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Ubuntu's Chromium is a snap, which has temporary files of its own, and sees only its folder in ours.
    fn scratch_folder(&self) -> std::io::Result<Temporary> {
        let is_chromium =
            self.0.file_name().is_some_and(|name| name.to_string_lossy().starts_with("chromium"));
        match std::env::home_dir().filter(|_| is_chromium && Path::new("/snap/bin/chromium").exists()) {
            Some(home) => {
                let own = home.join("snap/chromium/common");
                std::fs::create_dir_all(&own).and_then(|()| Temporary::folder_in(&own))
            }
            None => Temporary::folder(),
        }
    }

    /// The PDFs of a document that holds this many sheets.
    pub fn print(&self, html: &str, sheets: usize, binding: Binding) -> Result<Vec<Vec<u8>>> {
        let failed = |cause: &str| error!("pdf-failed", browser = self.0.display(), cause = cause);
        let folder = self.scratch_folder()?;
        let [page, pdf, log, profile] =
            ["sheets.html", "sheets.pdf", "log", "profile"].map(|name| folder.path().join(name));
        std::fs::write(&page, html)?;
        let mut command = Command::new(&self.0);
        command
            .args([
                "--headless",
                "--disable-gpu",
                "--no-first-run",
                "--no-pdf-header-footer",
                "--disable-pdf-tagging",
                "--disable-extensions",
            ])
            .args([
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-breakpad",
            ])
            .args([
                format!("--user-data-dir={}", profile.display()),
                format!("--print-to-pdf={}", pdf.display()),
            ])
            .arg(file_url(&page))
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(std::fs::File::create(&log)?);
        // Chromium refuses to start as root with its sandbox on.
        #[cfg(unix)]
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let limit = Duration::from_secs(90 + 3 * sheets as u64);
        Process::start(&mut command)
            .and_then(|mut browser| browser.wait(limit))
            .map_err(|cause| failed(&cause.to_string()))?;
        // Chromium's exit status is 0 even when it has written nothing, so only the file can tell.
        let document = Document::load(&pdf).ok().filter(|document| document.get_pages().len() >= sheets);
        let last_words =
            || std::fs::read_to_string(&log).unwrap_or_default().lines().last().unwrap_or("–").to_owned();
        let mut document = document.ok_or_else(|| failed(&last_words()))?;
        // Without its dates, the same sheets give the same file.
        if let Ok(info) = document
            .trailer
            .get(b"Info")
            .and_then(Object::as_reference)
            .and_then(|id| document.get_dictionary_mut(id))
        {
            info.remove(b"CreationDate");
            info.remove(b"ModDate");
        }
        let bound = pages::bind(document, sheets, binding).map_err(|cause| failed(&cause.to_string()))?;
        let saved = |mut document: Document| {
            let mut bytes = Vec::new();
            document.save_to(&mut bytes)?;
            Ok(bytes)
        };
        bound.ok_or_else(|| error!("pdf-no-anchors"))?.into_iter().map(saved).collect()
    }
}

/// The address of an absolute path, in which a user's name may have spaces or Hangul.
fn file_url(path: &Path) -> String {
    let mut url = String::from(if cfg!(windows) { "file:///" } else { "file://" });
    for &byte in path.as_os_str().as_encoded_bytes() {
        match byte {
            b'\\' if cfg!(windows) => url.push('/'),
            _ if byte.is_ascii_alphanumeric() || b"/:.-_".contains(&byte) => url.push(char::from(byte)),
            _ => url += &format!("%{byte:02X}"),
        }
    }
    url
}
