//! Partizan values: no panic, and a value reads back from its printed form.
#![no_main]

use std::time::Duration;

use grundy_core::Limits;
use grundy_partizan::{Calculation, Forms, ParseError};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut forms = Forms::new(Limits::default().within(Duration::from_millis(10)).with_memory(256 << 20));
    let Ok(Calculation::Value(game)) = forms.calculate(text) else { return };
    let _ = forms.appraise(game, Some(80));
    let Ok(printed) = forms.text(game) else { return };
    match forms.parse(&printed) {
        Err(ParseError::Stopped(_)) => {}
        read => assert_eq!(read, Ok(game), "{printed}"),
    }
});
