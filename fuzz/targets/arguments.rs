//! Arguments and ranges, parted by `;`: no panic, and a value reads back from its printed form.
#![no_main]

use grundy_inputs::{Parameter, Ranges, read_input, read_value};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let arguments: Vec<&str> = text.split(';').collect();
    let parameters =
        [Parameter::new("a", ""), Parameter::new("b", ["", "str", "tuple[str, ...]"][text.len() % 3])];
    for parameters in [&parameters[..1], &parameters] {
        let _ = read_input(&arguments, parameters);
        if let Ok(ranges) = Ranges::read(&arguments, parameters) {
            let count = ranges.count();
            assert_eq!(ranges.iter().take(20).count() as u64, count.min(20));
            assert_eq!(ranges.small_first().iter().take(20).count() as u64, count.min(20));
        }
    }
    if let Ok(value) = read_value(text) {
        assert_eq!(read_value(&value.to_string()), Ok(value));
    }
});
