#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tilefall_fuzz::check("same_moves", bytes));
