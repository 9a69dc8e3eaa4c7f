//! RenLib's `.lib`: a tree on 15x15, depth first, two bytes a node.

use memchr::memchr;
use omok::{Color, Point, Record, Size, Step};

use super::{Options, error::Fault, limits};
use crate::text::Detector;

const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
const CENTRE: u8 = 0x78;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
const IS_START: u8 = 0x04;
const IS_NO_MOVE: u8 = 0x02;
const HAS_MORE_FLAGS: u8 = 0x01;

pub fn has_header(head: &[u8]) -> bool {
    head.starts_with(MAGIC)
}

/// Whether this could be one of the oldest libraries, whose first node has no modern flag.
pub fn is_headerless(head: &[u8]) -> bool {
    matches!(*head, [CENTRE, flags, ..] if flags & (IS_NO_MOVE | HAS_MORE_FLAGS) == 0)
        && str::from_utf8(head).ok().is_none_or(|text| text.contains('\0'))
}

fn point(byte: u8) -> Option<Point> {
    Some(Point::new(byte >> 4, (byte & 15).checked_sub(1)?))
        .filter(|&point| Size::FIFTEEN.contains(point))
}

pub fn parse(file: &[u8], options: Options) -> Result<Record, Fault> {
    let start = if has_header(file) { HEADER_BYTES } else { 0 };
    if file.len() < start {
        return Err(Fault::at(file.len(), "the header is cut short"));
    }

    // RenLib labels a move, and SGF the position before it, so labels must be known in advance.
    // So must the code page.
    let (mut labels, mut texts, mut items) = (Vec::new(), Vec::new(), 0);
    let mut walk = Walk::new(file, start);
    while let Some(node) = walk.next()? {
        items += 1 + usize::from(!node.comment.is_empty()) + usize::from(!node.label.is_empty());
        if items > limits::GAME_ITEMS {
            return Err(Fault::at(walk.at, limits::too_many_items()));
        }
        if let Some(point) = point(node.byte).filter(|_| !node.label.is_empty()) {
            labels.push((node.parent.index, point, node.label));
        }
        for text in [node.comment, node.label].into_iter().filter(|text| !text.is_ascii()) {
            texts.extend(text.iter().chain(b" "));
        }
    }
    labels.sort_by_key(|&(parent, ..)| parent);
    let mut detector =
        Detector::new(options.encoding.filter(|forced| forced.utf16_mark().is_none()));
    detector.observe(&texts);
    let decode = |text| detector.decoder().decode_code_page(text);

    let mut record = Record::new(Size::FIFTEEN);
    let mut labels = labels.into_iter().peekable();
    let mut add_labels = |record: &mut Record, index: u32| {
        while let Some((_, Point { row, col }, text)) =
            labels.next_if(|&(parent, ..)| parent == index)
        {
            let [x, y] = [col, row].map(|number| char::from(b'a' + number));
            record.add_property("LB", &format!("{x}{y}:{}", decode(text)));
        }
    };
    add_labels(&mut record, 0);
    let mut walk = Walk::new(file, start);
    while let Some(node) = walk.next()? {
        if node.index > 0 {
            record.branch(node.parent.depth as usize);
            match (node.byte, point(node.byte)) {
                _ if node.flags & IS_NO_MOVE != 0 => record.push_empty(),
                (0, _) => record.push(node.parent.turn, Step::Pass),
                (_, Some(point)) => record.push(node.parent.turn, Step::Place(point)),
                (byte, None) => {
                    record.push(node.parent.turn, Step::Malformed(&format!("{byte:#04x}")))
                }
            }
            add_labels(&mut record, node.index);
        }
        if !node.comment.is_empty() {
            // Byte 8 parts the title from the body.
            let comment = decode(node.comment).replace("\r\n", "\n").replace(['\x08', '\r'], "\n");
            record.add_property("C", comment.trim_matches('\n'));
        }
        for (flag, key) in [(IS_MARKED, "HO"), (IS_START, "START")] {
            if node.flags & flag != 0 {
                record.add_property(key, "1");
            }
        }
    }
    Ok(record)
}

#[derive(Clone, Copy)]
struct Parent {
    index: u32,
    depth: u32,
    turn: Color,
}

struct RawNode<'a> {
    /// Depth first, with 0 for the root, which only some files store.
    index: u32,
    parent: Parent,
    byte: u8,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

struct Walk<'a> {
    file: &'a [u8],
    at: usize,
    is_first: bool,
    last_index: u32,
    /// `None` once the tree is complete.
    parent: Option<Parent>,
    awaiting_siblings: Vec<Parent>,
}

impl<'a> Walk<'a> {
    fn new(file: &'a [u8], at: usize) -> Walk<'a> {
        let parent = Some(Parent { index: 0, depth: 0, turn: Color::Black });
        Walk { file, at, is_first: true, last_index: 0, parent, awaiting_siblings: Vec::new() }
    }

    /// Real files may end with a stray byte, or with siblings still promised.
    fn next(&mut self) -> Result<Option<RawNode<'a>>, Fault> {
        let Some(&[byte, flags]) = self.file.get(self.at..self.at + 2) else { return Ok(None) };
        let Some(parent) = self.parent else {
            if self.file[self.at..].iter().all(|&byte| byte == 0 || super::lines::is_blank(byte)) {
                return Ok(None);
            }
            return Err(Fault::at(self.at, "more data follows the end of the tree"));
        };
        self.at += 2;
        let mut has_label = false;
        if flags & HAS_MORE_FLAGS != 0 {
            let low = self.file.get(self.at + 1).ok_or_else(|| self.cut_short())?;
            has_label = low & 1 != 0;
            self.at += 2;
        }
        let comment = match flags {
            _ if flags & HAS_COMMENT != 0 => self.text(|rest| memchr(0, rest))?,
            _ if flags & HAS_OLD_COMMENT != 0 => {
                self.text(|rest| rest.iter().position(|&byte| byte == 0 || byte >= 0x80))?
            }
            _ => &[],
        };
        let label = if has_label { self.text(|rest| memchr(0, rest))? } else { &[] };

        let is_root = std::mem::take(&mut self.is_first) && byte == 0;
        if flags & HAS_SIBLING != 0 {
            if self.awaiting_siblings.len() == limits::NESTING {
                return Err(Fault::at(self.at, limits::too_deep()));
            }
            self.awaiting_siblings.push(parent);
        }
        self.last_index += u32::from(!is_root);
        self.parent = match flags {
            _ if flags & IS_LEAF != 0 => self.awaiting_siblings.pop(),
            _ if is_root => Some(parent),
            _ => Some(Parent {
                index: self.last_index,
                depth: parent.depth + 1,
                turn: if flags & IS_NO_MOVE != 0 { parent.turn } else { !parent.turn },
            }),
        };
        Ok(Some(RawNode { index: self.last_index, parent, byte, flags, comment, label }))
    }

    /// A text up to its closing byte, padded to an even length.
    fn text(&mut self, end: impl Fn(&[u8]) -> Option<usize>) -> Result<&'a [u8], Fault> {
        let rest = self.file.get(self.at..).unwrap_or_default();
        let length = end(rest).ok_or_else(|| self.cut_short())?;
        self.at += (length + 1).next_multiple_of(2);
        Ok(&rest[..length])
    }

    fn cut_short(&self) -> Fault {
        Fault::at(self.at, "the file ends inside a node's comment or label")
    }
}
