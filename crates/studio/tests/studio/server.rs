use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::path::Path;
use std::thread::JoinHandle;

use serde_json::json;
use tilefall_solver::Resources;
use tilefall_studio::{Server, Store};

use crate::named;

struct Running {
    folder: tempfile::TempDir,
    host: String,
    token: String,
    resources: Resources,
    thread: Option<JoinHandle<()>>,
}

impl Running {
    fn new() -> Self {
        let (folder, resources) = (tempfile::tempdir().unwrap(), Resources::default());
        std::fs::write(folder.path().join("pack.jsonl"), named("secret")).unwrap();
        let store = Store::open(&folder.path().join("pack.jsonl")).unwrap();
        let server = Server::bind(store, 0, &resources).unwrap();
        let [_, _, host, token, _] =
            &server.address().split('/').map(String::from).collect::<Vec<_>>()[..]
        else {
            panic!()
        };
        let thread = Some(std::thread::spawn(|| server.run().unwrap()));
        Self { folder, host: host.clone(), token: token.clone(), resources, thread }
    }

    /// `HOST` and `TOKEN` in the request stand for the right ones.
    fn send(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let request = request.replace("HOST", &self.host).replace("TOKEN", &self.token);
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    /// The status and the body.
    fn ask(&self, start: &str, headers: &str, body: &str) -> (u16, String) {
        let length =
            if body.is_empty() { "".into() } else { format!("Content-Length: {}\r\n", body.len()) };
        answer(self.send(&format!("{start} HTTP/1.1\r\n{headers}{length}\r\n{body}")))
    }

    fn set(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("pack.jsonl")).unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.resources.interrupt();
        self.thread.take().unwrap().join().unwrap();
    }
}

fn answer(mut stream: TcpStream) -> (u16, String) {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    (text[9..12].parse().unwrap(), text.split_once("\r\n\r\n").unwrap().1.into())
}

const OURS: &str = "Host: HOST\r\n";
const SAVING: &str = "Pack-Version: 1\r\nDrafts-Length: 0\r\n";

#[test]
fn each_run_has_its_own_token_on_the_loopback_address() {
    let (one, other) = (Running::new(), Running::new());
    assert!(one.host.starts_with("127.0.0.1:") && one.token.len() == 32);
    assert_ne!(one.token, other.token);
}

#[test]
fn only_the_right_token_host_and_origin_get_in() {
    let studio = Running::new();
    let (wrong_token, short_token) =
        (format!("/{:032}/pack", 0), format!("/{}/pack", &studio.token[..31]));
    let port = studio.host.split_once(':').unwrap().1;
    for (path, headers) in [
        ("/", OURS),
        ("/pack", OURS),
        (&wrong_token, OURS),
        (&short_token, OURS),
        ("/TOKEN/pack", ""),
        ("/TOKEN/pack", &format!("Host: other.invalid:{port}\r\n")),
        ("/TOKEN/pack", "Host: 127.0.0.1:1\r\n"),
        ("/TOKEN/pack", "Host: HOST\r\nHost: other.invalid\r\n"),
        ("/TOKEN/pack", "Host: HOST\r\nOrigin: http://other.invalid\r\n"),
        ("/TOKEN/pack", "Host: HOST\r\nOrigin: http://HOST.other.invalid\r\n"),
        ("/TOKEN/pack", "Host: HOST\r\nOrigin: null\r\n"),
    ] {
        for (method, body) in [("GET", ""), ("PUT", &*named("theirs"))] {
            let (status, text) =
                studio.ask(&format!("{method} {path}"), &format!("{headers}{SAVING}"), body);
            assert_eq!(status, 403, "{method} {path} {headers}");
            assert!(!text.contains("secret") && !text.contains(&studio.token));
        }
    }
    assert_eq!(studio.ask("GET /TOKEN/pack", OURS, ""), (200, named("secret")));
    let headers = format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}\r\n{SAVING}");
    assert_eq!(studio.ask("PUT /TOKEN/pack", &headers, &named("mine")), (200, "2".into()));
    assert_eq!(studio.ask("PUT /TOKEN/pack", &headers, &named("stale")).0, 409);
    assert_eq!(studio.set(), named("mine"));
}

#[test]
fn the_page_is_served_whole_and_no_other_file() {
    let studio = Running::new();
    let pages = Path::new(env!("CARGO_MANIFEST_DIR")).join("../pages/src");
    let mut waiting =
        vec!["studio/native.mjs".to_owned(), "studio/frame.html".into(), "shared/tiles.svg".into()];
    let (status, page) = studio.ask("GET /TOKEN/", OURS, "");
    assert_eq!(status, 200);
    waiting.extend(page.split('"').filter(|word| word.ends_with(".css")).map(String::from));
    let mut seen = std::collections::BTreeSet::new();
    while let Some(path) = waiting.pop() {
        let (status, text) = studio.ask(&format!("GET /TOKEN/{path}"), OURS, "");
        assert_eq!(status, 200, "{path}");
        for import in text.lines().filter(|line| line.starts_with("import ")) {
            let file = pages.join(&path).with_file_name(import.split('"').nth(1).unwrap());
            let (file, root) = (file.canonicalize().unwrap(), pages.canonicalize().unwrap());
            let path = file.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
            waiting.extend(seen.insert(path.clone()).then_some(path));
        }
    }
    assert!(seen.len() > 20);
    let set = studio.folder.path().join("pack.jsonl").display().to_string();
    for path in ["pack.jsonl", "../pack.jsonl", "%2e%2e/pack.jsonl", "studio/mod.rs", &set] {
        assert_eq!(studio.ask(&format!("GET /TOKEN/{path}"), OURS, "").0, 404, "{path}");
    }
}

#[test]
fn a_huge_or_broken_request_is_refused_unread() {
    let studio = Running::new();
    let long_header = format!("Padding: {}\r\n", "x".repeat(100_000));
    for (headers, status) in [
        ("Content-Length: 9999999999\r\n", 413),
        ("Content-Length: -1\r\n", 400),
        ("Content-Length: 1\r\nContent-Length: 2\r\n", 400),
        ("Transfer-Encoding: chunked\r\n", 411),
        ("no colon\r\n", 400),
        (&long_header, 431),
    ] {
        for start in ["PUT /TOKEN/pack", "POST /TOKEN/call/verify", "POST /TOKEN/look"] {
            assert_eq!(studio.ask(start, &format!("{OURS}{headers}{SAVING}"), "").0, status);
        }
    }
    // A save that is cut short must not pass for an empty pack.
    let stream = studio
        .send(&format!("PUT /TOKEN/pack HTTP/1.1\r\n{OURS}{SAVING}Content-Length: 9\r\n\r\n"));
    stream.shutdown(Shutdown::Write).unwrap();
    assert_eq!((answer(stream).0, studio.set()), (400, named("secret")));
}

#[test]
fn slow_requests_hold_nobody_up_and_tabs_hear_of_each_other() {
    let studio = Running::new();
    let half = format!("PUT /TOKEN/pack HTTP/1.1\r\n{OURS}{SAVING}Content-Length: 9\r\n\r\n{{");
    let _slow: Vec<_> =
        ["", "GET /TOK", &half].repeat(10).iter().map(|it| studio.send(it)).collect();
    let has_others =
        |path, tab| studio.ask(&format!("POST /TOKEN/{path}"), OURS, tab).1.contains("true");
    assert!(!has_others("look", "one") && !has_others("look", "one") && has_others("look", "two"));
    has_others("leave", "two");
    assert!(!has_others("look", "one"));
}

#[test]
fn a_call_streams_and_ends_when_its_caller_hangs_up() {
    let studio = Running::new();
    let columns =
        [1, 7, 3, 9, 5].map(|first| (0..6).map(|y| (first + y - 1) % 10 + 1).collect::<Vec<_>>());
    let sketch = json!({"game": "mayan", "columns": columns, "height": 7, "vertical": true});
    let body = json!({"sketch": sketch, "moves": 30}).to_string();
    let length = body.len();
    let stream = studio.send(&format!(
        "POST /TOKEN/call/studio.inspect HTTP/1.1\r\n{OURS}Content-Length: {length}\r\n\r\n{body}"
    ));
    let mut lines =
        BufReader::new(&stream).lines().map(Result::unwrap).skip_while(|it| !it.starts_with('{'));
    assert!(lines.next().unwrap().starts_with(r#"{"result":{"tooFew":"#));
    stream.shutdown(Shutdown::Write).unwrap();
    assert!(lines.last().unwrap().starts_with(r#"{"end":"unreachable""#));
    let (_, text) = studio.ask("POST /TOKEN/call/nothing", OURS, "{}");
    assert!(text.contains(r#""end":"refused""#), "{text}");
}
