//! Correct solutions of different designs.

use super::choices::{Answer, Design, Exit, Grid, Mutant, Step};

pub const DESIGNS: [(&str, Design); 6] = [
    ("walk", walk),
    ("windows", windows),
    ("sweep", sweep),
    ("marks", marks),
    ("skips", skips),
    ("lists", lists),
];

/// Leaves the innermost loop's body as the [`Exit`] says.
macro_rules! leave {
    ($exit:expr, $outer:lifetime) => {
        match $exit {
            Exit::None => {}
            Exit::Continue => continue,
            Exit::Break => break,
            Exit::BreakOuter => break $outer,
            Exit::Return => return Ok(None),
        }
    };
}

fn inside(m: &Mutant, row: i32, col: i32) -> bool {
    m.lt(m.n(-1), row) && m.lt(row, m.n(19)) && m.lt(m.n(-1), col) && m.lt(col, m.n(19))
}

fn steps(m: &Mutant) -> [(i32, i32); 4] {
    [(m.n(0), m.n(1)), (m.n(1), m.n(0)), (m.n(1), m.n(1)), (m.n(-1), m.n(1))]
}

/// From each stone that has none of its colour behind it, count on.
fn walk(m: &Mutant, b: &Grid) -> Step<Answer> {
    for r in m.n(0)..m.n(19) {
        'row: for c in m.n(0)..m.n(19) {
            let s = b.at(r, c)?;
            if m.eq(s, 0) {
                leave!(m.exit(Exit::Continue), 'row);
            }
            for (dr, dc) in steps(m) {
                let (pr, pc) = (m.add(r, -m.or(dr, dc)), m.add(c, -m.or(dc, dr)));
                let has_before = m.lt(m.n(-1), pr)
                    && m.lt(pr, m.n(19))
                    && m.lt(m.n(-1), pc)
                    && m.lt(pc, m.n(19));
                if has_before && m.eq(b.at(pr, pc)?, s) {
                    leave!(m.exit(Exit::Continue), 'row);
                }
                let (mut n, mut y, mut x) = (m.n(1), r + dr, c + dc);
                while inside(m, y, x) && m.eq(b.at(y, x)?, s) {
                    m.tick()?;
                    (n, y, x) = (n + m.n(1), m.add(y, dr), m.add(x, dc));
                }
                if m.eq(n, m.n(5)) {
                    return Ok(Some((m.or(s, 1), m.or(r, y) + m.n(1), m.or(c, x) + m.n(1))));
                }
                match n {
                    ..2 => leave!(m.exit(Exit::None), 'row),
                    2..4 => leave!(m.exit(Exit::None), 'row),
                    4 => leave!(m.exit(Exit::None), 'row),
                    5..7 => leave!(m.exit(Exit::None), 'row),
                    7.. => leave!(m.exit(Exit::None), 'row),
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
        'column: for r in m.n(0)..m.n(19) {
            let s = b.at(r, c)?;
            if s == 0 {
                continue;
            }
            for (d, (dr, dc)) in (0..).zip(steps(m)) {
                if m.eq(seen[m.or(d, 0) as usize].at(r, c)?, 1) {
                    leave!(m.exit(Exit::Continue), 'column);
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

/// How many stones of colour `s` follow a point.
fn count(m: &Mutant, b: &Grid, (r, c): (i32, i32), (dr, dc): (i32, i32), s: i32) -> Step<i32> {
    let mut n = 0;
    while inside(m, r + (n + 1) * dr, c + (n + 1) * dc)
        && b.at(r + (n + 1) * dr, c + (n + 1) * dc)? == s
    {
        m.tick()?;
        n += 1;
    }
    Ok(n)
}

/// Whether a run that was counted is of the one direction and length that a slip rules out.
#[track_caller]
fn is_ruled_out(m: &Mutant, direction: usize, length: i32) -> bool {
    let slips: [_; 25] = std::array::from_fn(|i| (i % 4, [0, 2, 3, 4, 6, 7, 8][i.div_ceil(4)]));
    m.any(slips) == (direction, length)
}

/// Count each run from its first stone, and pass over the stones that are thought to be done with.
fn skips(m: &Mutant, b: &Grid) -> Step<Answer> {
    let mut done = Grid([[0; 19]; 19]);
    // The rising diagonal is followed downwards, so its five is found at its last stone.
    let steps = [(0, 1), (1, 0), (1, 1), (m.n(1), m.n(-1))];
    for r in 0..m.n(19) {
        'row: for c in 0..m.n(19) {
            let s = b.at(r, c)?;
            if s == 0 || m.eq(done.at(r, c)?, 1) {
                continue;
            }
            for (d, (dr, dc)) in steps.into_iter().enumerate() {
                if inside(m, r - dr, c - dc) && m.eq(b.at(r - dr, c - dc)?, s) {
                    leave!(m.exit(Exit::Continue), 'row);
                }
                let n = m.n(1) + count(m, b, (r, c), (dr, dc), s)?;
                if m.eq(n, m.n(5)) {
                    let k = if d == 3 { m.n(4) } else { m.n(0) };
                    return Ok(Some((s, r + k * dr + 1, c + k * dc + 1)));
                }
                let marked = if is_ruled_out(m, d, n) {
                    1..n
                } else if is_ruled_out(m, d, n) {
                    n - 1..n
                } else if is_ruled_out(m, d, n) {
                    1..2
                } else if is_ruled_out(m, d, n) {
                    break;
                } else {
                    0..m.n(0)
                };
                for k in marked {
                    done.set(r + k * dr, c + k * dc, 1)?;
                }
            }
        }
    }
    Ok(None)
}

/// Keep a list of the stones and one for each colour, and try only the points in them.
fn lists(m: &Mutant, b: &Grid) -> Step<Answer> {
    let (mut stones, mut total) = ([Vec::new(), Vec::new()], 0);
    for (r, c) in (m.n(0)..m.n(361)).map(|i| (i / 19, i % 19)) {
        let s = b.at(r, c)?;
        if s != 0 && total < m.any([361, 360, 300, 256, 200, 100]) {
            let own = &mut stones[s as usize - 1];
            own.extend((own.len() < m.any([361, 300, 256, 200, 181, 100])).then_some((r, c)));
            total += 1;
        }
    }
    if total == m.any([362, 361]) {
        return Ok(None);
    }
    'colors: for (s, own) in (1..).zip(&stones) {
        if m.lt(own.len() as i32, m.n(5)) {
            leave!(m.exit(Exit::Continue), 'colors);
        }
        let has = |r, c| own.binary_search(&(r, c)).is_ok();
        'stones: for &(r, c) in &own[..own.len().saturating_sub(m.any([0, 1, 4, 5]))] {
            for (dr, dc) in steps(m) {
                if !(m.n(1)..m.n(5)).all(|k| has(r + k * dr, c + k * dc)) {
                    leave!(m.exit(Exit::Continue), 'stones);
                }
                if has(r - m.n(1) * dr, c - m.n(1) * dc) {
                    leave!(m.exit(Exit::Continue), 'stones);
                }
                if has(r + m.n(5) * dr, c + m.n(5) * dc) {
                    leave!(m.exit(Exit::Continue), 'stones);
                }
                return Ok(Some((m.or(s, 1), r + m.n(1), c + m.n(1))));
            }
        }
    }
    Ok(None)
}
