use std::path::PathBuf;

use tilefall::{OutOfBudget, Resources, Result};
use tilefall_files::Output;
use tilefall_studio::{Server, Store};

use super::common::{Status, catch_interrupt, note};

/// Draw levels in a browser, and see them proven as you draw
///
/// The first line of standard output is the page's address. Each change is saved at once: proven levels
/// in SET, and the others in SET.drafts. Ctrl-C ends it.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilefall studio pack.jsonl")]
pub struct Args {
    /// The pack; one that does not exist is made with its first proven level
    #[arg(default_value = "pack.jsonl")]
    set: PathBuf,
    /// Listen on this port of 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "P")]
    port: Option<u16>,
    /// Do not open the page in a browser
    #[arg(long)]
    no_open: bool,
}

impl Args {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        let server = Server::bind(Store::open(&self.set)?, self.port.unwrap_or(0), resources)?;
        catch_interrupt(resources);
        let mut output = Output::file(None)?;
        output.line(server.address())?;
        output.finish()?;
        note!(
            "changes are saved in {} as you make them; Ctrl-C ends the studio",
            self.set.display()
        );
        if !self.no_open && open::that_detached(server.address()).is_err() {
            note!("no browser could be started; open the address in one");
        }
        server.run()?;
        match resources.check() {
            Err(OutOfBudget::Interrupted) | Ok(()) => Ok(Status::Done),
            Err(limit) => Err(limit.into()),
        }
    }
}
