//! Listening, with a thread for each connection.

use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use tilefall_model::pipeline::lock;
use tilefall_model::{Error, Result};
use tilefall_solver::Resources;

use crate::gate::Gate;
use crate::http::Connection;
use crate::site::Site;
use crate::store::Store;

/// Each costs a thread. One more is closed at once.
const MOST_CONNECTIONS: usize = 400;
const NAP: Duration = Duration::from_millis(50);

/// The studio, listening on the loopback address.
pub struct Server {
    listener: TcpListener,
    site: Arc<Site>,
}

impl Server {
    /// Port 0 is any that is free.
    pub fn bind(store: Store, port: u16, resources: &Resources) -> Result<Self> {
        let failed = || Error::io(format!("127.0.0.1:{port}"));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failed())?;
        let gate = Gate::new(listener.local_addr().map_err(failed())?.port())?;
        let (store, tabs, resources) = (Mutex::new(store), Mutex::default(), resources.clone());
        Ok(Self { listener, site: Arc::new(Site { gate, store, tabs, resources }) })
    }

    /// The page's address, with its token.
    pub fn address(&self) -> String {
        self.site.gate.address()
    }

    /// Serves until its resources are interrupted or run out of time, and until a save under way has ended.
    pub fn run(self) -> Result<()> {
        let Self { listener, site } = self;
        let address = listener.local_addr().map_err(Error::io("127.0.0.1"))?;
        thread::scope(|scope| {
            scope.spawn(|| {
                while site.resources.check().is_ok() {
                    thread::sleep(NAP);
                }
                // Nothing else wakes a thread that waits for a connection.
                let _ = TcpStream::connect(address);
            });
            for stream in listener.incoming().take_while(|_| site.resources.check().is_ok()) {
                match stream.and_then(Connection::new) {
                    Ok(_) if Arc::strong_count(&site) > MOST_CONNECTIONS => {}
                    Ok(connection) => {
                        let site = site.clone();
                        let _ = thread::Builder::new().spawn(move || site.serve(connection));
                    }
                    // Out of file handles, most likely, until some connection ends.
                    Err(_) => thread::sleep(NAP),
                }
            }
        });
        drop(lock(&site.store));
        Ok(())
    }
}
