//! Boards that repeat a layout, but whose cells take several bytes or none: `●`, `-1`, `null`.

use std::{hint::select_unpredictable, ops::Range};

/// Three meanings, and the corners, edges and star points of a drawn board.
const MOST_SPELLINGS: usize = 16;

/// A board's text as cells with fixed text between them.
#[derive(Clone, Debug)]
pub struct Elastic {
    head: Vec<u8>,
    /// So many cells with `separator` after each, then one with this text after it.
    runs: Vec<(usize, Vec<u8>)>,
    separator: Vec<u8>,
    /// Each cell with its quotes, padding or colour, and its value. The first three are the
    /// commonest for 0, 1 and 2.
    spellings: Vec<(Vec<u8>, u8)>,
    /// Those three with the separator, as numbers: their bytes, a mask and their length.
    quick: [(u128, u128, usize); 3],
}

impl Elastic {
    /// Learns from a board with both colours, whose cells have these `spans` and `values`.
    pub fn new(text: &[u8], spans: &[Range<usize>], values: &[u8]) -> Option<Elastic> {
        let side = values.len().isqrt();
        let gap = |pair: [u8; 2]| {
            let is_pair = |&at: &usize| at % side < side - 1 && values[at..at + 2] == pair;
            (0..values.len() - 1)
                .find(is_pair)
                .and_then(|at| text.get(spans[at].end..spans[at + 1].start))
        };
        // Whatever differs between the gaps beside the three values belongs to those values.
        let (before, after) = (
            [gap([0, 0])?, gap([0, 1])?, gap([0, 2])?],
            [gap([0, 0])?, gap([1, 0])?, gap([2, 0])?],
        );
        let prefix = before.iter().map(|gap| shared(gap.iter(), before[0].iter())).min()?;
        let suffix =
            after.iter().map(|gap| shared(gap.iter().rev(), after[0].iter().rev())).min()?;
        let dressed = spans.iter().zip(values).map(|(span, &value)| {
            let value = usize::from(value);
            Some(
                span.start.checked_sub(before[value].len() - prefix)?
                    ..span.end + after[value].len() - suffix,
            )
        });
        let spans: Vec<Range<usize>> = dressed.collect::<Option<_>>()?;

        let mut counted: Vec<(usize, &[u8], u8)> = Vec::new();
        for (span, &value) in spans.iter().zip(values) {
            let spelling = text.get(span.clone())?;
            match counted.iter_mut().find(|seen| seen.1 == spelling) {
                Some(seen) => seen.0 += usize::from(seen.2 == value),
                None => counted.push((1, spelling, value)),
            }
        }
        let total: usize = counted.iter().map(|seen| seen.0).sum();
        (total == values.len() && counted.len() <= MOST_SPELLINGS).then_some(())?;
        for value in 0..3 {
            let commonest = (value..counted.len())
                .max_by_key(|&at| (usize::from(counted[at].2) == value, counted[at].0))?;
            counted.swap(value, commonest);
        }

        let ends = spans[1..].iter().map(|span| span.start).chain([text.len()]);
        let gaps: Vec<&[u8]> = spans
            .iter()
            .zip(ends)
            .map(|(span, end)| text.get(span.end..end))
            .collect::<Option<_>>()?;
        let (separator, mut runs, mut length) = (gaps[0], Vec::new(), 0);
        for (index, &gap) in gaps.iter().enumerate() {
            if gap == separator && index + 1 < gaps.len() {
                length += 1;
            } else {
                runs.push((std::mem::take(&mut length), gap.to_vec()));
            }
        }
        let quick = [0, 1, 2].map(|value| {
            let (whole, mut bytes, mut mask) =
                ([counted[value].1, separator].concat(), [0; 16], [0; 16]);
            if let (Some(bytes), Some(mask)) =
                (bytes.get_mut(..whole.len()), mask.get_mut(..whole.len()))
            {
                bytes.copy_from_slice(&whole);
                mask.fill(u8::MAX);
            } else {
                // Nothing matches this, so a long cell takes the slow way.
                bytes[0] = 1;
            }
            (u128::from_le_bytes(bytes), u128::from_le_bytes(mask), whole.len())
        });
        let spellings =
            counted.into_iter().map(|(_, spelling, value)| (spelling.to_vec(), value)).collect();
        Some(Elastic {
            head: text[..spans[0].start].to_vec(),
            runs,
            separator: separator.to_vec(),
            spellings,
            quick,
        })
    }

    /// Whether the three values differ in length.
    pub fn stretches(&self) -> bool {
        self.quick.iter().any(|quick| quick.2 != self.quick[0].2)
    }

    /// The text of a board with these values.
    pub fn spell(&self, values: &[u8]) -> Vec<u8> {
        let gaps = self
            .runs
            .iter()
            .flat_map(|(length, gap)| std::iter::repeat_n(&self.separator, *length).chain([gap]));
        let mut text = self.head.clone();
        for (&value, gap) in values.iter().zip(gaps) {
            text.extend([&self.spellings[usize::from(value)].0, gap].into_iter().flatten());
        }
        text
    }

    /// Writes the board at the start of `text` to `cells`, and returns the text after it.
    pub fn decode<'t>(&self, text: &'t [u8], mut cells: &mut [u8]) -> Option<&'t [u8]> {
        let mut text = text.strip_prefix(&self.head[..])?;
        let [empty, black, white] = self.quick;
        for (length, gap) in &self.runs {
            let (run, rest) = cells.split_at_mut(*length);
            for cell in run {
                // Cells come in no predictable order, so none of this branches on them.
                let next = text.first_chunk().map(|&bytes| u128::from_le_bytes(bytes));
                let is = |(bytes, mask, _): (u128, u128, usize)| {
                    next.is_some_and(|next| next & mask == bytes)
                };
                let (is_empty, is_black, is_white) = (is(empty), is(black), is(white));
                if u8::from(is_empty) + u8::from(is_black) + u8::from(is_white) == 1 {
                    *cell = u8::from(is_black) + 2 * u8::from(is_white);
                    text = &text[select_unpredictable(
                        is_empty,
                        empty.2,
                        select_unpredictable(is_black, black.2, white.2),
                    )..];
                } else {
                    (*cell, text) = self.decode_cell(text, &self.separator)?;
                }
            }
            (rest[0], text) = self.decode_cell(text, gap)?;
            cells = &mut rest[1..];
        }
        Some(text)
    }

    fn decode_cell<'t>(&self, text: &'t [u8], gap: &[u8]) -> Option<(u8, &'t [u8])> {
        let after = |text: &'t [u8], start: &[u8]| {
            (shared(text.iter(), start.iter()) == start.len()).then(|| &text[start.len()..])
        };
        self.spellings
            .iter()
            .find_map(|(spelling, value)| Some((*value, after(after(text, spelling)?, gap)?)))
    }
}

/// How many items two sequences start with alike.
#[inline]
fn shared<'a>(a: impl Iterator<Item = &'a u8>, b: impl Iterator<Item = &'a u8>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).count()
}
