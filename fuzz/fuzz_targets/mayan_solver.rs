#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tilefall_fuzz::check("mayan_solver", bytes));
