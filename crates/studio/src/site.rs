//! What each address does. None of them names a file: the page's own are compiled in, and the set is
//! the one that the command line named.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde_json::json;
use tilefall_calls::{CALLS, Failure, call_among, studio};
use tilefall_model::Error;
use tilefall_model::pipeline::lock;
use tilefall_pages::studio_file;
use tilefall_solver::Resources;

use crate::gate::Gate;
use crate::http::{Connection, Head, Rejection};
use crate::store::{Files, MOST_FILE_BYTES, Refusal, Store};

const OK: &str = "200 OK";
const JSON: &str = "application/json";
/// A whole set, with room for its drafts or for the escapes of a JSON string.
const MOST_PACK_BYTES: usize = MOST_FILE_BYTES / 2 * 3;
const MOST_TAB_BYTES: usize = 64;
/// A tab looks every second.
const TAB_MEMORY: Duration = Duration::from_secs(3);

pub(crate) struct Site {
    pub(crate) gate: Gate,
    pub(crate) store: Mutex<Store>,
    /// When each was last heard of.
    pub(crate) tabs: Mutex<HashMap<Vec<u8>, Instant>>,
    pub(crate) resources: Resources,
}

fn unreadable(error: Error) -> Rejection {
    Rejection("500 Internal Server Error", error.to_string())
}

impl Site {
    pub(crate) fn serve(&self, mut connection: Connection) {
        if let Err(rejection) = self.route(&mut connection) {
            connection.reject(rejection);
        }
    }

    fn route(&self, connection: &mut Connection) -> Result<(), Rejection> {
        let head = connection.head()?;
        let missing = || Rejection("404 Not Found", "the studio has no such address".into());
        match (head.method.as_str(), self.gate.admit(&head)?) {
            ("GET", "pack") => {
                let (version, files) = lock(&self.store).load().map_err(unreadable)?;
                let length = files.drafts.len();
                let headers = format!("Pack-Version: {version}\r\nDrafts-Length: {length}\r\n");
                let body = [files.drafts, files.set].concat();
                connection.answer(OK, "application/octet-stream", &headers, &body);
            }
            ("GET", "name") => {
                let name = lock(&self.store).name();
                connection.answer(OK, "text/plain; charset=utf-8", "", name.as_bytes());
            }
            ("GET", path) => {
                let (kind, text) = studio_file(path).ok_or_else(missing)?;
                connection.answer(OK, &format!("{kind}; charset=utf-8"), "", text.as_bytes());
            }
            ("PUT", "pack") => self.save(&head, connection)?,
            ("POST", path @ ("look" | "leave")) => {
                let tab = connection.body(&head, MOST_TAB_BYTES)?;
                let has_others = self.meet(tab, path == "look");
                let version = lock(&self.store).version().map_err(unreadable)?;
                let standing = json!({"version": version, "hasOtherTabs": has_others});
                connection.answer(OK, JSON, "", standing.to_string().as_bytes());
            }
            ("POST", path) => {
                let name = path.strip_prefix("call/").ok_or_else(missing)?;
                let arguments = connection.body(&head, MOST_PACK_BYTES)?;
                let arguments = String::from_utf8(arguments).map_err(Rejection::malformed)?;
                // Whoever has hung up needs no answer.
                let _ = self.call(name, &arguments, connection);
            }
            _ => return Err(missing()),
        }
        Ok(())
    }

    /// Whether there are other tabs.
    fn meet(&self, tab: Vec<u8>, stays: bool) -> bool {
        let mut tabs = lock(&self.tabs);
        tabs.retain(|other, heard| *other != tab && heard.elapsed() < TAB_MEMORY);
        let has_others = !tabs.is_empty();
        tabs.extend(stays.then(|| (tab, Instant::now())));
        has_others
    }

    fn save(&self, head: &Head, connection: &mut Connection) -> Result<(), Rejection> {
        let mut drafts = connection.body(head, MOST_PACK_BYTES)?;
        let (Some(version), Some(length)) =
            (head.number("Pack-Version")?, head.number("Drafts-Length")?)
        else {
            return Err(Rejection::malformed("give Pack-Version and Drafts-Length"));
        };
        if length > drafts.len() as u64 {
            return Err(Rejection::malformed("Drafts-Length is more than the body"));
        }
        let set = drafts.split_off(length as usize);
        let saved = lock(&self.store).save(version, Files { set, drafts }, &self.resources);
        let version = saved.map_err(|refusal| match refusal {
            Refusal::Conflict => Rejection("409 Conflict", "the file has changed".into()),
            Refusal::Unsound(cause) => Rejection("422 Unprocessable Content", cause.to_string()),
            Refusal::Unwritten(cause) => Rejection("507 Insufficient Storage", cause.to_string()),
        })?;
        connection.answer(OK, JSON, "", version.to_string().as_bytes());
        Ok(())
    }

    /// Writes a line for each result, and one that says how the call ended. To hang up cancels it.
    fn call(
        &self,
        name: &str,
        arguments: &str,
        connection: &mut Connection,
    ) -> std::io::Result<()> {
        let resources = self.resources.for_subtask();
        let (wait_for_hang_up, search) = (connection.hang_up_watch()?, resources.clone());
        std::thread::Builder::new().spawn(move || {
            wait_for_hang_up();
            search.interrupt();
        })?;
        connection.begin(OK, "application/x-ndjson", "")?;
        let mut sink = |result: &str| {
            connection.write(format!("{{\"result\":{result}}}\n").as_bytes()).is_ok()
        };
        let end = match call_among(&[CALLS, studio::CALLS], name, arguments, &resources, &mut sink)
        {
            Ok(()) => json!({"end": "done"}),
            Err(Failure::Input(message)) => json!({"end": "refused", "message": message}),
            Err(Failure::Interrupted) => {
                json!({"end": "unreachable", "message": "the studio's server has stopped"})
            }
            Err(failure) => json!({"end": "budget", "message": failure.to_string()}),
        };
        connection.write(format!("{end}\n").as_bytes())
    }
}
