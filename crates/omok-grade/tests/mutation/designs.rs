//! Correct solutions of different designs. They share no code with the grader.

use crate::mutant::{Answer, Design, Grid, Mutant, Step};

pub const DESIGNS: [(&str, Design); 4] =
    [("walk", walk), ("windows", windows), ("sweep", sweep), ("marks", marks)];

fn inside(m: &Mutant, row: i32, col: i32) -> bool {
    m.lt(m.n(-1), row) && m.lt(row, m.n(19)) && m.lt(m.n(-1), col) && m.lt(col, m.n(19))
}

fn steps(m: &Mutant) -> [(i32, i32); 4] {
    [(m.n(0), m.n(1)), (m.n(1), m.n(0)), (m.n(1), m.n(1)), (m.n(-1), m.n(1))]
}

/// From each stone that has none of its colour behind it, count on.
fn walk(m: &Mutant, b: &Grid) -> Step<Answer> {
    for r in m.n(0)..m.n(19) {
        for c in m.n(0)..m.n(19) {
            let s = b.at(r, c)?;
            if m.eq(s, 0) {
                continue;
            }
            for (dr, dc) in steps(m) {
                let (pr, pc) = (m.add(r, -m.or(dr, dc)), m.add(c, -m.or(dc, dr)));
                let has_before = m.lt(m.n(-1), pr)
                    && m.lt(pr, m.n(19))
                    && m.lt(m.n(-1), pc)
                    && m.lt(pc, m.n(19));
                if has_before && m.eq(b.at(pr, pc)?, s) {
                    if m.keeps() { continue } else { break }
                }
                let (mut n, mut y, mut x) = (m.n(1), r + dr, c + dc);
                while inside(m, y, x) && m.eq(b.at(y, x)?, s) {
                    m.tick()?;
                    (n, y, x) = (n + m.n(1), m.add(y, dr), m.add(x, dc));
                }
                if m.eq(n, m.n(5)) {
                    return Ok(Some((m.or(s, 1), m.or(r, y) + m.n(1), m.or(c, x) + m.n(1))));
                } else if n > 5 && !m.keeps() {
                    break;
                }
            }
        }
    }
    Ok(None)
}

/// A pair of loops for each direction, each with its own bounds and its own tests of both ends.
fn windows(m: &Mutant, b: &Grid) -> Step<Answer> {
    let five = |r: i32, c: i32, dr: i32, dc: i32| -> Step<Option<i32>> {
        let s = b.at(r, c)?;
        for k in m.n(1)..m.n(5) {
            if s == 0 || !m.eq(b.at(r + k * dr, c + k * dc)?, s) {
                return Ok(None);
            }
        }
        Ok(Some(s))
    };
    for r in m.n(0)..m.n(19) {
        for c in m.n(0)..m.n(15) {
            if let Some(s) = five(r, c, 0, 1)?
                && !(m.lt(m.n(0), c) && m.eq(b.at(r + m.n(0), c - m.n(1))?, s))
                && !(m.lt(c, m.n(14)) && m.eq(b.at(r + m.n(0), c + m.n(5))?, s))
            {
                return Ok(Some((s, r + m.n(1), c + 1)));
            }
        }
    }
    for r in m.n(0)..m.n(15) {
        for c in m.n(0)..m.n(19) {
            if let Some(s) = five(r, c, 1, 0)?
                && !(m.lt(m.n(0), r) && m.eq(b.at(r - m.n(1), c + m.n(0))?, s))
                && !(m.lt(r, m.n(14)) && m.eq(b.at(r + m.n(5), c + m.n(0))?, s))
            {
                return Ok(Some((s, r + 1, c + 1)));
            }
        }
    }
    for r in m.n(0)..m.n(15) {
        for c in m.n(0)..m.n(15) {
            if let Some(s) = five(r, c, 1, 1)?
                && !(m.lt(m.n(0), r) && m.lt(m.n(0), c) && m.eq(b.at(r - m.n(1), c - m.n(1))?, s))
                && !(m.lt(r, m.n(14)) && m.lt(c, m.n(14)) && m.eq(b.at(r + m.n(5), c + m.n(5))?, s))
            {
                return Ok(Some((s, r + 1, c + 1)));
            }
        }
    }
    for r in m.n(4)..m.n(19) {
        for c in m.n(0)..m.n(15) {
            if let Some(s) = five(r, c, -1, 1)?
                && !(m.lt(r, m.n(18)) && m.lt(m.n(0), c) && m.eq(b.at(r + m.n(1), c - m.n(1))?, s))
                && !(m.lt(m.n(4), r) && m.lt(c, m.n(14)) && m.eq(b.at(r - m.n(5), c + m.n(5))?, s))
            {
                return Ok(Some((s, r + 1, c + 1)));
            }
        }
    }
    Ok(None)
}

/// Go along each whole line, and keep the colour, length and start of the current run.
fn sweep(m: &Mutant, b: &Grid) -> Step<Answer> {
    let lines = (m.n(0)..m.n(19)).map(|r| (r, m.n(0), 0, 1));
    let lines = lines.chain((m.n(0)..m.n(19)).map(|c| (m.n(0), c, 1, 0)));
    let lines = lines.chain((m.n(0)..m.n(15)).map(|r| (r, m.n(0), 1, 1)));
    let lines = lines.chain((m.n(1)..m.n(15)).map(|c| (m.n(0), c, 1, 1)));
    let lines = lines.chain((m.n(4)..m.n(19)).map(|r| (r, m.n(0), -1, 1)));
    let lines = lines.chain((m.n(1)..m.n(15)).map(|c| (m.n(18), c, -1, 1)));
    let (mut color, mut n, mut start) = (0, 0, (0, 0));
    for (mut r, mut c, dr, dc) in lines {
        if m.keeps() {
            (color, n) = (m.n(0), m.n(0));
        }
        while inside(m, r, c) {
            m.tick()?;
            let s = b.at(r, c)?;
            if m.eq(s, color) {
                n += m.n(1);
            } else {
                if color != 0 && m.eq(n, m.n(5)) && (s == 0 || m.keeps()) {
                    return Ok(Some((m.or(color, s), start.0 + 1, start.1 + 1)));
                } else if color != 0 && n > 5 && !m.keeps() {
                    break;
                }
                if color == 0 || m.keeps() {
                    start = (r, c);
                }
                if s == 0 || color == 0 || m.keeps() {
                    n = m.n(1);
                }
                color = s;
            }
            (r, c) = (r + dr, c + dc);
        }
        if color != 0 && m.eq(n, m.n(5)) {
            return Ok(Some((color, start.0 + m.n(1), start.1 + 1)));
        }
    }
    Ok(None)
}

/// Go column by column, and mark each run as seen in its direction.
fn marks(m: &Mutant, b: &Grid) -> Step<Answer> {
    let mut seen = [0; 4].map(|_| Grid([[0; 19]; 19]));
    for c in m.n(0)..m.n(19) {
        for r in m.n(0)..m.n(19) {
            let s = b.at(r, c)?;
            if s == 0 {
                continue;
            }
            for (d, (dr, dc)) in (0..).zip(steps(m)) {
                if m.eq(seen[m.or(d, 0) as usize].at(r, c)?, 1) {
                    if m.keeps() { continue } else { break }
                }
                let mut n = 0;
                while inside(m, r + n * dr, c + n * dc) && m.eq(b.at(r + n * dr, c + n * dc)?, s) {
                    m.tick()?;
                    n += 1;
                }
                if m.eq(n, m.n(5)) {
                    return Ok(Some((s, r + 1, c + 1)));
                }
                // Short runs and overlines are marked apart, so that a slip can touch only one.
                let (marked, also) = match n {
                    ..5 => (m.n(0)..m.n(n), m.n(0)),
                    _ => (m.n(0)..m.n(n), m.n(0)),
                };
                for k in marked.filter(|k| inside(m, r + k * dr, c + k * dc)) {
                    seen[d as usize].set(r + k * dr, c + k * dc, 1)?;
                    seen[(d + also).rem_euclid(4) as usize].set(r + k * dr, c + k * dc, 1)?;
                }
            }
        }
    }
    Ok(None)
}
