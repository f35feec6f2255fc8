//! The studio below its page: the files, the server, and the calls that only it makes.

mod calls;
mod server;
mod store;

const LINE: &str = r#"{"format":1,"game":"mayan","id":"m626a3ed2150dd8e1f3d0","board":[[1],[1],[],[1],[]],"moves":1,"solution":[[3,0,-1]],"solutions":1,"origin":{}}"#;

/// [`LINE`] with a name, and its line feed.
fn named(name: &str) -> String {
    format!("{},\"name\":\"{name}\"}}\n", LINE.strip_suffix('}').unwrap())
}
