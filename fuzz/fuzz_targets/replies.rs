//! Whatever an engine prints is some replies, however it is cut, and never a point off the board.
#![no_main]

use omok::Size;
use omok_formats::protocol::{Lines, Reply, about, message};

fn replies<'a>(chunks: impl Iterator<Item = &'a [u8]>) -> Vec<Reply> {
    let (mut lines, mut replies) = (Lines::default(), Vec::new());
    for chunk in chunks {
        lines.feed(chunk, |line| {
            let reply = Reply::parse(line);
            if let Reply::Points(1, [xy, ..]) = reply {
                // The slow way to the same point.
                let numbers = str::from_utf8(line)
                    .unwrap()
                    .split(',')
                    .map(|text| text.trim().parse::<i64>().ok());
                let numbers = Vec::from_iter(
                    numbers.map(|number| number.filter(|number| (0..15).contains(number))),
                );
                let point = xy.on(Size::FIFTEEN).map(|point| (point.col.into(), point.row.into()));
                assert_eq!(point, numbers[0].zip(numbers[1]));
            }
            for text in [about(line, "name"), message(line)].into_iter().flatten() {
                assert!(!text.contains(char::is_control));
            }
            replies.push(reply);
        });
        assert!(lines.unfinished().len() <= 4096);
    }
    replies
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Three copies can pass the limit on a line.
    let text = bytes.repeat(3);
    let length = 1 + usize::from(bytes.first().copied().unwrap_or_default());
    assert_eq!(replies([&text[..]].into_iter()), replies(text.chunks(length)));
});
