//! The command. `crates/studio` tests the server, and `tests/outside/browser/studio` the page.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::Sandbox;

#[cfg(unix)]
#[test]
fn it_prints_its_address_first_and_ends_on_ctrl_c() {
    let sandbox = Sandbox::new();
    let mut studio = sandbox.command("studio new.jsonl --no-open");
    let mut studio = studio.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let address = BufReader::new(studio.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let (port, _) = address.strip_prefix("http://127.0.0.1:").unwrap().split_once('/').unwrap();
    let rival = sandbox.run(&format!("studio --no-open --port {port}"), "");
    crate::support::interrupt(&studio);
    assert!(studio.wait().unwrap().success());
    rival.expect(2, &format!("127.0.0.1:{port}: "));
    assert_eq!(sandbox.files(""), [""; 0]);
}

#[test]
fn it_refuses_what_is_no_set() {
    let sandbox = Sandbox::new();
    sandbox.write("grid.txt", "..1..\n11.1.\n");
    sandbox.run("studio grid.txt --no-open", "").expect(2, "`certify` makes a set");
}
