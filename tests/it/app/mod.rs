//! Drives the browser page in a real Chromium. `.ci/build-app target/site` must have built it.

mod code;
mod course;
mod drafts;
mod explore;
mod own_maze;
mod sheet;
mod teach;
mod weeks;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::ops::Deref;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use headless_chrome::protocol::cdp::types::Event;
use serde_json::json;

use crate::browser::Page;
use crate::support::{left_out, repository};

type Log = Arc<Mutex<Vec<String>>>;

fn site() -> PathBuf {
    repository().join("target/site")
}

/// Serves the page's two files, and notes the path of each request.
struct Server {
    origin: String,
    asked: Log,
}

impl Server {
    fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (origin, asked) = (format!("http://{}", listener.local_addr().unwrap()), Log::default());
        let log = asked.clone();
        let serve = move |mut stream: std::net::TcpStream| {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            // Chromium opens spare connections, on which it asks for nothing.
            let Some(path) = head.first().and_then(|line| line.split(' ').nth(1)) else { return };
            log.lock().unwrap().push(path.to_owned());
            let (file, kind) =
                if path == "/python.js" { ("python.js", "javascript") } else { ("index.html", "html") };
            let body = std::fs::read(site().join(file)).unwrap();
            let head = format!(
                "HTTP/1.0 200 OK\r\nContent-Type: text/{kind}\r\nContent-Length: {}\r\n\r\n",
                body.len()
            );
            let _ = stream.write_all(&[head.into_bytes(), body].concat());
        };
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let serve = serve.clone();
                std::thread::spawn(move || serve(stream));
            }
        });
        Self { origin, asked }
    }

    fn asked(&self) -> Vec<String> {
        self.asked.lock().unwrap().clone()
    }
}

struct App {
    page: Page,
    server: Server,
    /// The address of every request that the page makes.
    requests: Log,
}

impl Deref for App {
    type Target = Page;

    fn deref(&self) -> &Page {
        &self.page
    }
}

impl App {
    fn new() -> Option<Self> {
        if !site().join("index.html").exists() {
            left_out("the page, from .ci/build-app target/site");
            return None;
        }
        let (page, requests) = (Page::new((1400, 950))?, Log::default());
        let log = requests.clone();
        let listener = move |event: &Event| {
            if let Event::NetworkRequestWillBeSent(sent) = event {
                log.lock().unwrap().push(sent.params.request.url.chars().take(200).collect());
            }
        };
        page.tab.register_response_handling("network", Box::new(|_, _| ())).unwrap();
        page.tab.add_event_listener(Arc::new(listener)).unwrap();
        Some(Self { page, server: Server::start(), requests })
    }

    fn load(&self, address: &str) {
        self.tab.navigate_to("about:blank").unwrap().wait_until_navigated().unwrap();
        self.tab.navigate_to(address).unwrap().wait_until_navigated().unwrap();
        self.wait_for("nav [aria-current]");
    }

    fn open(&self, fragment: &str) {
        self.load(&format!("{}/#{fragment}", self.server.origin));
    }

    fn reload(&self) {
        self.get("document.querySelector('nav').remove()");
        self.tab.reload(false, None).unwrap().wait_until_navigated().unwrap();
        self.wait_for("nav [aria-current]");
    }

    /// Puts values into the page's storage, by their names.
    fn store(&self, values: &serde_json::Value) {
        self.get(&format!(
            "new Promise((done) => Object.assign(indexedDB.open('mazetrace /'), {{
                onupgradeneeded: ({{ target }}) => target.result.createObjectStore('work'),
                onsuccess({{ target }}) {{
                    const writing = Object.assign(target.result.transaction('work', 'readwrite'), {{ oncomplete: () => done() }});
                    for (const [name, value] of Object.entries({values})) writing.objectStore('work').put(value, name);
                }},
            }}))"
        ));
    }

    /// Until the page's storage has this text somewhere.
    #[track_caller]
    fn wait_for_stored(&self, part: &str) {
        self.wait_until(&format!(
            "await new Promise((done) => indexedDB.open('mazetrace /').onsuccess = ({{ target }}) =>
                target.result.transaction('work').objectStore('work').getAll().onsuccess = ({{ target }}) =>
                    done(JSON.stringify(target.result).includes({})))",
            json!(part)
        ));
    }

    #[track_caller]
    fn wait_until(&self, condition: &str) {
        let begun = Instant::now();
        while self.get(&format!("Boolean({condition})")) != true {
            let seen = || format!("{} {}", self.get("location.hash"), self.text(".refusal, .note"));
            assert!(begun.elapsed().as_secs() < 120, "never {condition}: {}", seen());
            std::thread::sleep(Duration::from_millis(25));
        }
    }

    #[track_caller]
    fn wait_for(&self, selector: &str) {
        self.wait_until(&format!(
            "[...document.querySelectorAll({selector:?})].some(e => e.checkVisibility())"
        ));
    }

    #[track_caller]
    fn wait_for_text(&self, selector: &str, part: &str) {
        self.wait_until(&format!(
            "document.querySelector({selector:?})?.textContent.includes({})",
            json!(part)
        ));
    }

    /// As if it had been typed or chosen.
    fn set(&self, selector: &str, value: &str) {
        self.get(&format!(
            "['input', 'change'].map(type => Object.assign(document.querySelector({selector:?}), {{value: {}}})
                .dispatchEvent(new Event(type, {{bubbles: true}})))",
            json!(value)
        ));
    }

    fn choose_file(&self, selector: &str, file: &str) {
        let path = self.dir.path(file).display().to_string();
        self.tab.find_element(selector).unwrap().set_input_files(&[&path]).unwrap();
    }

    fn give(&self, field: &str, file: &str) {
        self.choose_file(&format!("[data-field={field}] input"), file);
    }

    /// The file of one entry in a list of formats.
    fn download_from(&self, list: &str, stem: &str, ending: &str) -> Vec<u8> {
        self.get(&format!("document.querySelector({list:?}).closest('details').open = true"));
        self.download(&format!("{list} [data-file='{ending}']"), &format!("{stem}{ending}"))
    }

    #[track_caller]
    fn assert_download_is(&self, (list, stem, ending): (&str, &str, &str), command: &str) {
        let saved = String::from_utf8(self.download_from(list, stem, ending)).unwrap();
        assert_eq!(saved, self.dir.ok(command), "{command}");
    }

    fn assert_nothing_left_the_origin(&self) {
        let requests = self.requests.lock().unwrap().clone();
        let own = [&self.server.origin, "blob:", "data:", "about:", "file:"];
        assert!(!requests.is_empty());
        assert!(
            requests.iter().all(|address| own.iter().any(|start| address.starts_with(start))),
            "{requests:?}"
        );
        assert!(self.server.asked().iter().all(|path| ["/", "/python.js"].contains(&path.as_str())));
    }
}
