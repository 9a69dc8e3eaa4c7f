//! RenLib's `.lib`: a tree on 15x15, depth first, two bytes a node.

use std::{borrow::Cow, cell::Cell};

use memchr::{memchr, memmem};
use omok::{Color, Point, Record, Size, Step};

use super::cut::{At, Context, Cut, Cutter, Fault, Parser, Scope};
use crate::{
    cause::{GameCause, SourceCause, excerpt},
    limits, lines,
    options::Form,
};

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

#[derive(Default)]
pub struct Library {
    is_read: bool,
}

impl Cutter for Library {
    fn cut(&mut self, bytes: &[u8], scope: &Scope<'_>) -> Cut {
        if !has_header(bytes) && (self.is_read || !is_headerless(&bytes[..bytes.len().min(512)])) {
            return match bytes
                .iter()
                .take_while(|&&byte| byte == 0 || lines::is_blank(byte))
                .count()
            {
                0 => {
                    let text = excerpt(&String::from_utf8_lossy(&bytes[..bytes.len().min(256)]));
                    Cut::broken(bytes.len(), SourceCause::Stray { form: Form::RenLib, text }.at(0))
                }
                padding => Cut::Skip(padding),
            };
        } else if !scope.is_last {
            return Cut::More;
        }
        self.is_read = true;
        let file = &bytes[..memmem::find(&bytes[1..], MAGIC).map_or(bytes.len(), |next| 1 + next)];
        let mut walk = Walk::new(file);
        while let Ok(Some(_)) = walk.next() {}
        let length = if walk.parent.is_none() { walk.at.min(file.len()) } else { file.len() };
        Cut::Game(length, Parser::Binary(parse))
    }
}

fn parse(file: &[u8], context: &mut Context<'_>) -> Result<Record, Fault> {
    if has_header(file) && file.len() < HEADER_BYTES {
        return Err(GameCause::TreeEndsEarly.at(file.len()));
    }

    // RenLib labels a move, and SGF the position before it, so labels must be known in advance.
    let (mut labels, mut items) = (Vec::new(), 0);
    let mut walk = Walk::new(file);
    while let Some(node) = walk.next()? {
        items += 1 + usize::from(!node.comment.is_empty()) + usize::from(!node.label.is_empty());
        if items > limits::GAME_ITEMS {
            return Err(GameCause::TooManyItems.at(walk.at));
        }
        if let Some(point) = point(node.byte).filter(|_| !node.label.is_empty()) {
            labels.push((node.parent.index, point, node.label));
        }
    }
    labels.sort_by_key(|&(parent, ..)| parent);
    if walk.parent.is_some() && file.len() != HEADER_BYTES {
        context.warnings.push(GameCause::TreeEndsEarly.at(file.len()));
    }
    let is_garbled = Cell::new(false);
    let decode = |bytes: &[u8]| {
        let (text, has_errors) = context.encoding.decode_part(bytes);
        is_garbled.set(is_garbled.get() || has_errors);
        text.into_owned()
    };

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
    let mut walk = Walk::new(file);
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
            let comment =
                decode(&node.comment()).replace("\r\n", "\n").replace(['\x08', '\r'], "\n");
            record.add_property("C", comment.trim_matches('\n'));
        }
        for (flag, key) in [(IS_MARKED, "HO"), (IS_START, "START")] {
            if node.flags & flag != 0 {
                record.add_property(key, "1");
            }
        }
    }
    context.is_garbled = is_garbled.get();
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

impl RawNode<'_> {
    /// The byte that ends an old comment is its last letter, with the top bit set.
    fn comment(&self) -> Cow<'_, [u8]> {
        match self.comment.split_last() {
            Some((last, before)) if self.flags & HAS_COMMENT == 0 => {
                before.iter().copied().chain(Some(last & 0x7f).filter(|&last| last != 0)).collect()
            }
            _ => self.comment.into(),
        }
    }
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
    fn new(file: &'a [u8]) -> Walk<'a> {
        let at = if has_header(file) { HEADER_BYTES } else { 0 };
        let parent = Some(Parent { index: 0, depth: 0, turn: Color::Black });
        Walk { file, at, is_first: true, last_index: 0, parent, awaiting_siblings: Vec::new() }
    }

    /// `None` at the end of the tree, or of the nodes that are there whole.
    #[inline(always)]
    fn next(&mut self) -> Result<Option<RawNode<'a>>, Fault> {
        let (Some(parent), Some(&[byte, flags])) =
            (self.parent, self.file.get(self.at..self.at + 2))
        else {
            return Ok(None);
        };
        self.at += 2;
        let has_texts = flags & (HAS_MORE_FLAGS | HAS_COMMENT | HAS_OLD_COMMENT) != 0;
        let Some([comment, label]) =
            (if has_texts { self.texts(flags) } else { Some([&[][..]; 2]) })
        else {
            return Ok(None);
        };

        let is_root = std::mem::take(&mut self.is_first) && byte == 0;
        if flags & HAS_SIBLING != 0 {
            if self.awaiting_siblings.len() == limits::NESTING {
                return Err(GameCause::TooDeep.at(self.at));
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

    /// A node's comment and label.
    fn texts(&mut self, flags: u8) -> Option<[&'a [u8]; 2]> {
        let mut has_label = false;
        if flags & HAS_MORE_FLAGS != 0 {
            has_label = self.file.get(self.at + 1)? & 1 != 0;
            self.at += 2;
        }
        let comment = match flags {
            _ if flags & HAS_COMMENT != 0 => self.text(|rest| memchr(0, rest))?.split_last()?.1,
            _ if flags & HAS_OLD_COMMENT != 0 => {
                self.text(|rest| rest.iter().position(|&byte| byte == 0 || byte >= 0x80))?
            }
            _ => &[],
        };
        let label =
            if has_label { self.text(|rest| memchr(0, rest))?.split_last()?.1 } else { &[] };
        Some([comment, label])
    }

    /// A text with its closing byte, which is padded to an even length.
    fn text(&mut self, end: impl Fn(&[u8]) -> Option<usize>) -> Option<&'a [u8]> {
        let rest = self.file.get(self.at..)?;
        let length = end(rest)? + 1;
        self.at += length.next_multiple_of(2);
        Some(&rest[..length])
    }
}
