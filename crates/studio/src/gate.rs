//! Who may come in: only a page that was opened at the printed address.

use tilefall_model::{Error, Result};

use crate::http::{Head, Rejection};

pub(crate) struct Gate {
    port: u16,
    /// `/TOKEN/`, with which every path starts.
    prefix: String,
}

impl Gate {
    pub(crate) fn new(port: u16) -> Result<Self> {
        let mut token = [0; 16];
        getrandom::fill(&mut token)
            .map_err(|cause| Error::Invalid(format!("no random token could be drawn: {cause}")))?;
        Ok(Self { port, prefix: format!("/{:032x}/", u128::from_be_bytes(token)) })
    }

    pub(crate) fn address(&self) -> String {
        format!("http://127.0.0.1:{}{}", self.port, self.prefix)
    }

    /// The rest of the path. `Host` stops a site that has pointed its own name at the loopback
    /// address, `Origin` any other site, and the token the machine's other users.
    pub(crate) fn admit<'a>(&self, head: &'a Head) -> Result<&'a str, Rejection> {
        let refuse = |cause: &str| Err(Rejection("403 Forbidden", cause.into()));
        let [host] = head.values("Host").collect::<Vec<_>>()[..] else {
            return refuse("a request needs one Host");
        };
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        if !["127.0.0.1", "localhost"].contains(&name) || port != self.port.to_string() {
            return refuse("this Host is not the studio's");
        }
        if head.values("Origin").any(|origin| origin.strip_prefix("http://") != Some(host)) {
            return refuse("this Origin is not the studio's");
        }
        let path = head.target.split('?').next().unwrap_or_default();
        match path.split_at_checked(self.prefix.len()) {
            Some((prefix, rest)) if are_equal_in_even_time(prefix, &self.prefix) => Ok(rest),
            _ => refuse("open the whole address that `tilefall studio` printed"),
        }
    }
}

/// For texts of one length. The time that it takes does not tell how much of a guess was right.
fn are_equal_in_even_time(one: &str, other: &str) -> bool {
    let pairs = one.bytes().zip(other.bytes());
    pairs.fold(0, |differences, (a, b)| std::hint::black_box(differences | (a ^ b))) == 0
}
