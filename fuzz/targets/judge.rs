//! The judges: no panic, and the same verdicts however the input arrives.
#![no_main]

use std::io::Read;
use std::time::Duration;

use grundy_contest::{Contest, JudgeError};
use grundy_core::Limits;

/// The verdicts and the error, unless a limit cut the work short.
fn judge(game: Contest, input: impl Read) -> Option<(Vec<u8>, Option<String>)> {
    let limits = Limits::default().within(Duration::from_millis(5)).with_threads(1);
    let mut verdicts = Vec::new();
    match game.judge(input, &mut verdicts, &limits) {
        Err(JudgeError::Stopped(_)) => None,
        end => Some((verdicts, end.err().map(|error| error.to_string()))),
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, input)) = data.split_first() else { return };
    let game = Contest::ALL[usize::from(choice) % Contest::ALL.len()];
    // Long chains take a good part of a second, and their input is read like any other.
    if game == Contest::GameWithPowers && input.iter().filter(|byte| byte.is_ascii_digit()).count() > 10 {
        return;
    }
    let (head, tail) = input.split_at(input.len() * usize::from(choice) / 256);
    // A form feed is a space that only the plain reader takes, so this also holds the fast one against it.
    if let (Some(whole), Some(parted)) =
        (judge(game, input), judge(game, head.chain(tail).chain(&b"\x0c"[..])))
    {
        assert_eq!(whole, parted);
    }
});
