#![no_main]

#[allow(dead_code, reason = "each fuzzer calls one of these")]
#[path = "../../tests/robustness/drive.rs"]
mod drive;

libfuzzer_sys::fuzz_target!(|text: &str| drive::sheet(text));
