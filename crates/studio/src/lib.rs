//! What `tilefall studio` puts behind its page: the calls, and one set with its drafts.

#![forbid(unsafe_code)]

mod gate;
mod http;
mod server;
mod site;
mod store;

pub use server::Server;
pub use store::{Files, Refusal, Store};
