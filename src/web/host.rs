//! The one function that the module exports, and the three that it imports.
//!
//! `docs/book/live/worker.js` is the other side.

// Naming a function for the linker counts as unsafe, and there is no other way in or out.
#![allow(unsafe_code)]

use std::panic::PanicHookInfo;
use std::time::Duration;

use serde_json::{Value, json};

use super::Request;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    /// Writes the request at `address`.
    fn receive(address: *mut u8);
    /// Reads a message, and keeps no hold on it.
    fn send(address: *const u8, length: usize);
}

/// Fetches a request of `length` bytes, and sends its answer or an error.
#[unsafe(no_mangle)]
extern "C" fn answer(length: usize) {
    crate::set_clock(|| Duration::from_secs_f64(milliseconds() / 1000.0));
    std::panic::set_hook(Box::new(report));
    let mut bytes: Vec<u8> = vec![0; length];
    // SAFETY: the host writes the `length` bytes that it announced.
    unsafe { receive(bytes.as_mut_ptr()) };
    let request = serde_json::from_slice(&bytes).map_err(Into::into);
    tell(&match request.and_then(|request| Request(request).answer()) {
        Ok(answer) => json!({ "answer": answer }),
        Err(error) => json!({ "error": error.to_string() }),
    });
}

fn report(panic: &PanicHookInfo<'_>) {
    // An array too large for 32 bits is a lack of memory, which the worker reports when we abort.
    let message: String = panic.to_string();
    if !message.ends_with("capacity overflow") {
        tell(&json!({ "crash": message }));
    }
}

pub(super) fn tell(message: &Value) {
    let text: String = message.to_string();
    // SAFETY: the range is `text`, which outlives the call.
    unsafe { send(text.as_ptr(), text.len()) }
}
