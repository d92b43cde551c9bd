//! The playground's engine. Its host, `host.js`, writes a request as JSON and is sent messages as JSON.
#![allow(unsafe_code, reason = "WebAssembly passes text as an address and a length")]

#[cfg(target_family = "wasm")]
mod allocator;
mod commands;
mod failure;

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use grundy::Limits;
use serde_json::{Value as Json, json};

/// A quarter of what WebAssembly can address. It never gives memory back, and a table that grows is copied.
const MEMORY: u64 = 1 << 30;
const STACK: usize = 16 << 20;

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: allocator::Recycler = allocator::Recycler::new();

static REQUEST: Mutex<Vec<u8>> = Mutex::new(Vec::new());
static RUNNING: Mutex<Option<Limits>> = Mutex::new(None);

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Has the host read a message.
    safe fn receive(address: *const u8, length: usize);
}

fn send(message: &Json) {
    let text = message.to_string();
    receive(text.as_ptr(), text.len());
}

/// Makes room for a request of `length` bytes, and says where.
#[unsafe(no_mangle)]
pub extern "C" fn prepare(length: usize) -> *mut u8 {
    let mut request = REQUEST.lock().unwrap_or_else(PoisonError::into_inner);
    request.resize(length, 0);
    request.as_mut_ptr()
}

/// Carries out the request, and sends `{answer}` or `{failure}`. Each `{warning}` comes before that.
#[unsafe(no_mangle)]
pub extern "C" fn run() {
    std::panic::set_hook(Box::new(|panic| {
        send(&json!({ "failure": { "text": panic.to_string(), "trouble": "crashed" } }))
    }));
    let request = std::mem::take(&mut *REQUEST.lock().unwrap_or_else(PoisonError::into_inner));
    let request: Json = serde_json::from_slice(&request).expect("the host writes JSON");
    let reply = stacker::grow(STACK, || {
        let limits = Limits::default().with_memory(MEMORY).with_threads(1);
        let limits = limits.on_warning(|warning| send(&json!({ "warning": warning.to_string() })));
        let limits =
            request["seconds"].as_u64().map(Duration::from_secs).into_iter().fold(limits, Limits::within);
        *RUNNING.lock().unwrap_or_else(PoisonError::into_inner) = Some(limits.clone());
        match commands::answer(&request, &limits) {
            Ok(answer) => json!({ "answer": answer }),
            Err(error) => json!({ "failure": failure::describe(&error, &limits) }),
        }
    });
    send(&reply);
}

/// The positions searched so far. The host asks while it tells the time.
#[unsafe(no_mangle)]
pub extern "C" fn progress() -> f64 {
    RUNNING.try_lock().ok().and_then(|limits| limits.as_ref().map(Limits::progress)).unwrap_or(0) as f64
}
