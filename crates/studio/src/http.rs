//! One request a connection, within a deadline and a size. `httparse` reads the protocol.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const MOST_HEAD_BYTES: usize = 64 << 10;
const MOST_HEADERS: usize = 100;
/// For reading a whole request, however it trickles, and for each write.
const PATIENCE: Duration = Duration::from_secs(10);
/// To close on unread bytes resets the connection, which may wipe out the answer.
const LINGER: Duration = Duration::from_millis(500);

/// A status other than 200, and why.
pub(crate) struct Rejection(pub(crate) &'static str, pub(crate) String);

impl Rejection {
    pub(crate) fn malformed(cause: impl ToString) -> Self {
        Self("400 Bad Request", cause.to_string())
    }
}

impl From<io::Error> for Rejection {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock => {
                Self("408 Request Timeout", "the request took too long".into())
            }
            _ => Self::malformed(error),
        }
    }
}

pub(crate) struct Head {
    pub(crate) method: String,
    pub(crate) target: String,
    headers: Vec<(String, String)>,
}

impl Head {
    pub(crate) fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        let named = self.headers.iter().filter(move |(known, _)| known.eq_ignore_ascii_case(name));
        named.map(|(_, value)| value.as_str())
    }

    pub(crate) fn number(&self, name: &str) -> Result<Option<u64>, Rejection> {
        match self.values(name).map(str::parse).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [Ok(number)] => Ok(Some(number)),
            _ => Err(Rejection::malformed(format!("{name} must be one number"))),
        }
    }
}

pub(crate) struct Connection {
    stream: TcpStream,
    deadline: Instant,
    /// Read, and not yet taken.
    buffer: Vec<u8>,
}

impl Connection {
    pub(crate) fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(PATIENCE))?;
        Ok(Self { stream, deadline: Instant::now() + PATIENCE, buffer: Vec::new() })
    }

    fn read_more(&mut self) -> io::Result<()> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        let mut chunk = [0; 1 << 15];
        match self.stream.read(&mut chunk) {
            Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
            Ok(length) => self.buffer.extend_from_slice(&chunk[..length]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    pub(crate) fn head(&mut self) -> Result<Head, Rejection> {
        while self.buffer.len() < MOST_HEAD_BYTES {
            self.read_more()?;
            let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            let status = request.parse(&self.buffer).map_err(Rejection::malformed)?;
            let httparse::Status::Complete(length) = status else { continue };
            let text =
                |it: &httparse::Header| (it.name.into(), String::from_utf8_lossy(it.value).into());
            let head = Head {
                method: request.method.unwrap_or_default().into(),
                target: request.path.unwrap_or_default().into(),
                headers: request.headers.iter().map(text).collect(),
            };
            self.buffer.drain(..length);
            return Ok(head);
        }
        let cause = format!("the limit is {MOST_HEAD_BYTES} bytes");
        Err(Rejection("431 Request Header Fields Too Large", cause))
    }

    /// A body of more than `most` bytes is refused unread.
    pub(crate) fn body(&mut self, head: &Head, most: usize) -> Result<Vec<u8>, Rejection> {
        if head.values("Transfer-Encoding").next().is_some() {
            return Err(Rejection("411 Length Required", "give a Content-Length".into()));
        }
        let length = usize::try_from(head.number("Content-Length")?.unwrap_or(0)).ok();
        let Some(length) = length.filter(|&length| length <= most) else {
            return Err(Rejection("413 Content Too Large", format!("the limit is {most} bytes")));
        };
        while self.buffer.len() < length {
            self.read_more()?;
        }
        self.buffer.truncate(length);
        Ok(std::mem::take(&mut self.buffer))
    }

    /// Starts an answer that ends with the connection. `headers` are whole lines.
    pub(crate) fn begin(&mut self, status: &str, kind: &str, headers: &str) -> io::Result<()> {
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\n{headers}Connection: close\r\n\
             Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\
             Referrer-Policy: same-origin\r\nCross-Origin-Resource-Policy: same-origin\r\n\
             Content-Security-Policy: frame-ancestors 'self'\r\n\r\n"
        );
        self.write(head.as_bytes())
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.write_all(bytes)
    }

    /// A whole answer. With its length stated, one that is cut short cannot pass for a shorter one.
    pub(crate) fn answer(&mut self, status: &str, kind: &str, headers: &str, body: &[u8]) {
        let headers = format!("{headers}Content-Length: {}\r\n", body.len());
        // Whoever has hung up needs no answer.
        let _ = self.begin(status, kind, &headers).and_then(|()| self.write(body));
    }

    pub(crate) fn reject(&mut self, Rejection(status, cause): Rejection) {
        self.answer(status, "text/plain; charset=utf-8", "", format!("{cause}\n").as_bytes());
        let _ = self.stream.shutdown(Shutdown::Write);
        self.deadline = Instant::now() + LINGER;
        while self.read_more().is_ok() {
            self.buffer.clear();
        }
    }

    /// What blocks until the other side hangs up, or this one does.
    pub(crate) fn hang_up_watch(&self) -> io::Result<impl FnOnce() + Send + use<>> {
        let mut stream = self.stream.try_clone()?;
        stream.set_read_timeout(None)?;
        Ok(move || drop(io::copy(&mut stream, &mut io::sink())))
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}
