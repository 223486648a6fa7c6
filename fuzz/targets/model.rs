//! Any bytes are either refused, or a model that can be written and read again.
#![no_main]

use plica_portfolio::{Model, Schedule};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(model) = Model::from_bytes(bytes, Default::default()) {
        Model::from_bytes(&model.to_bytes(), Default::default())
            .expect("what is written reads back");
    }
    // The checksum keeps most changes from reaching the schedule's parser.
    if let Ok(Ok(schedule)) = str::from_utf8(bytes).map(str::parse::<Schedule>) {
        assert_eq!(schedule.to_string().parse(), Ok(schedule));
    }
});
