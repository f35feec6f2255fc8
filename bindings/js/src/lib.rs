//! The calls for JavaScript. `lib/machine.js` is the other side of each import and export.
//!
//! Bytes come in through [`reserve`], and text goes out as an address and a length.

#![cfg(target_family = "wasm")]
#![allow(unsafe_code, reason = "imports and exports are declared with it")]

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use tilefall_calls::{CALLS, Call, Failure, Generation, call_among};
use tilefall_model::Limits;
use tilefall_model::host::Host;
use tilefall_solver::Resources;

/// A module's memory never shrinks, and a phone has little.
const MEMORY: usize = 256 << 20;

#[cfg(not(feature = "studio"))]
const TABLES: &[&[Call]] = &[CALLS];
#[cfg(feature = "studio")]
const TABLES: &[&[Call]] = &[CALLS, tilefall_calls::studio::CALLS];

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    /// Takes a result, and returns whether to go on.
    safe fn give(text: *const u8, length: usize) -> bool;
    /// Takes a failure's kind, a space and its message.
    safe fn fail(text: *const u8, length: usize);
    /// Puts a file of Same Game's weights in the inbox, or throws.
    safe fn send_weights(name: *const u8, length: usize);
}

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static GENERATIONS: RefCell<BTreeMap<u32, Generation>> = RefCell::default();
}

struct Browser;

impl Host for Browser {
    fn now(&self) -> Duration {
        Duration::from_micros((milliseconds() * 1e3) as u64)
    }
}

fn resources() -> Resources {
    Limits::on(&Browser).with_memory(MEMORY).into()
}

fn sink(result: &str) -> bool {
    give(result.as_ptr(), result.len())
}

fn tell(kind: &str, message: &dyn std::fmt::Display) {
    let text = format!("{kind} {message}");
    fail(text.as_ptr(), text.len());
}

fn report(outcome: Result<(), Failure>) {
    outcome.unwrap_or_else(|failure| tell(failure.kind(), &failure));
}

fn received_text() -> String {
    String::from_utf8(INBOX.take()).expect("JavaScript encodes text as UTF-8")
}

/// Comes before any other export.
#[unsafe(no_mangle)]
extern "C" fn start() {
    std::panic::set_hook(Box::new(|panic| tell("internal", panic)));
    tilefall_solver::same::supply_network(|name| {
        send_weights(name.as_ptr(), name.len());
        INBOX.take()
    });
}

/// Makes room in the inbox, for the host to fill.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    INBOX.set(vec![0; length]);
    INBOX.with_borrow_mut(|inbox| inbox.as_mut_ptr())
}

/// The inbox holds a call's name, a line feed and its arguments.
#[unsafe(no_mangle)]
extern "C" fn call() {
    let text = received_text();
    let (name, arguments) = text.split_once('\n').unwrap_or((&text, ""));
    report(call_among(TABLES, name, arguments, &resources(), &mut sink));
}

/// The inbox holds the arguments of `generate`.
#[unsafe(no_mangle)]
extern "C" fn order(number: u32) {
    report(Generation::new(&received_text(), &resources()).map(|generation| {
        GENERATIONS.with_borrow_mut(|all| all.insert(number, generation));
    }));
}

/// Goes on with an order, which is kept only if the host pauses it.
#[unsafe(no_mangle)]
extern "C" fn resume(number: u32) {
    let Some(mut generation) = GENERATIONS.with_borrow_mut(|all| all.remove(&number)) else {
        return;
    };
    let outcome = generation.run(&mut sink);
    if outcome == Err(Failure::Interrupted) {
        GENERATIONS.with_borrow_mut(|all| all.insert(number, generation));
    }
    report(outcome);
}

#[unsafe(no_mangle)]
extern "C" fn abandon(number: u32) {
    GENERATIONS.with_borrow_mut(|all| all.remove(&number));
}
