//! The diagram as SVG, in the manner of a book's: wood, star points and shaded stones.

use std::fmt::{self, Write};

use omok::{Color, Line, Point, Zone};

use super::{Diagram, Mark, Stretch, glyphs};

/// The distance between lines.
const CELL: i32 = 40;
/// The distance from the outer lines to the edge.
const MARGIN: i32 = 52;

const INK: &str = "#4a3315";
const RED: &str = "#b3150f";
const GREEN: &str = "#0b6b34";
const BLUE: &str = "#14499e";
/// Lies under marks, so that they show on wood and on either stone.
const HALO: &str = "#fff8e8";

/// Every picture defines these alike, so several may share a page.
const DEFINITIONS: &str = r##"<defs>
<linearGradient id="omok-wood" x2="1" y2="1"><stop stop-color="#efcf94"/><stop offset=".55" stop-color="#e6bf7a"/><stop offset="1" stop-color="#dcb068"/></linearGradient>
<radialGradient id="omok-black" cx=".36" cy=".3" r=".75"><stop stop-color="#62666c"/><stop offset=".45" stop-color="#24262a"/><stop offset="1" stop-color="#08090a"/></radialGradient>
<radialGradient id="omok-white" cx=".36" cy=".3" r=".8"><stop stop-color="#fff"/><stop offset=".55" stop-color="#f3f1ec"/><stop offset="1" stop-color="#c6c2b8"/></radialGradient>
<radialGradient id="omok-shadow"><stop offset=".72" stop-color="#3a2408" stop-opacity=".5"/><stop offset="1" stop-color="#3a2408" stop-opacity="0"/></radialGradient>
</defs>"##;

pub(super) fn draw(diagram: &Diagram) -> String {
    let mut canvas = Canvas { diagram, out: String::new() };
    canvas.all().expect("writing to a string cannot fail");
    canvas.out
}

fn place(index: u8) -> i32 {
    MARGIN + CELL * i32::from(index)
}

fn centre(point: Point) -> (i32, i32) {
    (place(point.col), place(point.row))
}

/// Text as XML character data. XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

struct Canvas<'a> {
    diagram: &'a Diagram,
    out: String,
}

impl Canvas<'_> {
    fn all(&mut self) -> fmt::Result {
        let diagram = self.diagram;
        let side = diagram.board.size().get();
        let edge = place(side - 1) + MARGIN;
        writeln!(
            self.out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{edge}" height="{edge}" viewBox="0 0 {edge} {edge}" role="img" fill="none" stroke-linecap="round" stroke-linejoin="round">"#
        )?;
        let title = diagram.title.as_deref().map_or_else(|| format!("{side}x{side}"), escaped);
        writeln!(self.out, "<title>{title}</title>\n{DEFINITIONS}")?;
        self.wood(edge)?;
        self.zone()?;
        self.grid(side)?;
        self.labels(side, edge)?;
        diagram.lines.iter().try_for_each(|&line| self.line(line))?;
        diagram
            .shapes
            .iter()
            .try_for_each(|&shape| self.outline(shape, "shape", [BLUE, HALO], 2))?;
        self.stones()?;
        // In reverse, so that the marks that matter most lie on top.
        diagram.marks.iter().rev().try_for_each(|&(point, mark)| self.mark(point, mark))?;
        writeln!(self.out, "</svg>")
    }

    fn wood(&mut self, edge: i32) -> fmt::Result {
        writeln!(
            self.out,
            r#"<rect width="{edge}" height="{edge}" rx="10" fill="url(#omok-wood)"/>"#
        )?;
        // The grain is uneven by arithmetic, so that a board always gives the same picture.
        for (width, step) in [(1, 17), (3, 43), (9, 101)] {
            write!(
                self.out,
                r##"<path stroke="#9a6420" stroke-opacity=".055" stroke-width="{width}" stroke-linecap="butt" d=""##
            )?;
            for x in (18..edge - 30).step_by(step) {
                let (shift, bend) = (x * x % 13, x * 7 % 19 - 9);
                write!(self.out, "M{} 0q{bend} {} 0 {edge}", x + shift, edge / 3 + 20 * shift)?;
            }
            writeln!(self.out, r#""/>"#)?;
        }
        Ok(())
    }

    fn zone(&mut self) -> fmt::Result {
        let (zone, size) = (self.diagram.zone, self.diagram.board.size());
        if zone == Zone::Anywhere {
            return Ok(());
        }
        write!(self.out, r##"<path class="zone" fill="#3fae6a" fill-opacity=".4" d=""##)?;
        for (x, y) in size.points().filter(|&point| zone.contains(point, size)).map(centre) {
            write!(self.out, "M{} {}h{CELL}v{CELL}h-{CELL}z", x - CELL / 2, y - CELL / 2)?;
        }
        writeln!(self.out, r#""/>"#)
    }

    fn grid(&mut self, side: u8) -> fmt::Result {
        let span = place(side - 1) - MARGIN;
        write!(self.out, r#"<path stroke="{INK}" stroke-opacity=".8" d=""#)?;
        for at in (1..side - 1).map(place) {
            write!(self.out, "M{MARGIN} {at}h{span}M{at} {MARGIN}v{span}")?;
        }
        writeln!(self.out, r#""/>"#)?;
        writeln!(
            self.out,
            r#"<rect x="{MARGIN}" y="{MARGIN}" width="{span}" height="{span}" stroke="{INK}" stroke-width="2"/>"#
        )?;
        let diagram = self.diagram;
        for (x, y) in diagram.board.size().points().filter(|&at| diagram.is_star(at)).map(centre) {
            writeln!(self.out, r#"<circle cx="{x}" cy="{y}" r="4" fill="{INK}"/>"#)?;
        }
        Ok(())
    }

    fn labels(&mut self, side: u8, edge: i32) -> fmt::Result {
        let names = self.diagram.names();
        for index in 0..side {
            for rim in [18, edge - 18] {
                self.write(names.row(index), (rim, place(index)), 1.15, INK)?;
                self.write(names.col(index), (place(index), rim), 1.15, INK)?;
            }
        }
        Ok(())
    }

    fn write(&mut self, label: &str, (x, y): (i32, i32), scale: f32, ink: &str) -> fmt::Result {
        let (width, path) = glyphs::outline(label);
        let (left, base) =
            (x as f32 - scale * width / 2.0, y as f32 + scale * glyphs::HEIGHT / 2.0);
        writeln!(
            self.out,
            r#"<path transform="translate({left:.1} {base:.1}) scale({scale})" stroke="{ink}" stroke-width="1.3" d="{path}"/>"#
        )
    }

    /// A loop around a run of five or more: solid if it wins, dashed if not.
    fn line(&mut self, line: Line) -> fmt::Result {
        let stretch = Stretch { from: line.anchor(), to: line.end(), counts: line.wins() };
        if line.wins() {
            self.outline(stretch, "winning", [GREEN, "#8fe0a8"], 3)
        } else {
            self.outline(stretch, "not-winning", [RED, HALO], 3)
        }
    }

    fn outline(
        &mut self,
        stretch: Stretch,
        class: &str,
        [ink, fill]: [&str; 2],
        width: u8,
    ) -> fmt::Result {
        let ((x, y), (end_x, end_y)) = (centre(stretch.from), centre(stretch.to));
        let (across, down) = (f64::from(end_x - x), f64::from(end_y - y));
        let (angle, length) = (down.atan2(across).to_degrees(), across.hypot(down) + 47.0);
        let dashes = if stretch.counts { "none" } else { "5 7" };
        writeln!(
            self.out,
            r#"<rect class="{class}" fill="{fill}" fill-opacity=".6" stroke="{ink}" stroke-width="{width}" stroke-dasharray="{dashes}" transform="translate({x} {y}) rotate({angle:.0})" x="-23.5" y="-23.5" width="{length:.1}" height="47" rx="23.5"/>"#
        )
    }

    fn stones(&mut self) -> fmt::Result {
        let diagram = self.diagram;
        for (x, y) in diagram.board.occupied().iter().map(centre) {
            let (x, y) = (x + 1, y + 2);
            writeln!(self.out, r#"<circle cx="{x}" cy="{y}" r="21" fill="url(#omok-shadow)"/>"#)?;
        }
        for color in Color::ALL {
            let ink = if color == Color::Black { "#fff" } else { "#16181b" };
            for point in diagram.board.stones(color) {
                let (x, y) = centre(point);
                writeln!(
                    self.out,
                    r#"<circle class="{color}" cx="{x}" cy="{y}" r="18.5" fill="url(#omok-{color})"/>"#
                )?;
                if let Some(&number) = diagram.numbers.get(&point) {
                    let scale = if number < 100 { 1.35 } else { 1.1 };
                    self.write(&number.to_string(), (x, y), scale, ink)?;
                }
            }
        }
        if let Some((point, color)) = diagram.imagined {
            let (x, y) = centre(point);
            writeln!(
                self.out,
                r#"<circle cx="{x}" cy="{y}" r="18.5" fill="url(#omok-{color})" opacity=".45"/>"#
            )?;
        }
        Ok(())
    }

    fn mark(&mut self, point: Point, mark: Mark) -> fmt::Result {
        const RING: &str = "m-18.5 0a18.5 18.5 0 1 0 37 0 18.5 18.5 0 1 0-37 0";
        let (class, path, ink, width, extra) = match mark {
            Mark::Focus => ("focus", RING, BLUE, 4.0, ""),
            Mark::Winning => ("winning", RING, GREEN, 3.0, ""),
            Mark::NotWinning => ("not-winning", RING, RED, 3.0, r#" stroke-dasharray="5 6.6""#),
            Mark::Involved => ("involved", RING, BLUE, 1.5, ""),
            Mark::Forbidden => ("forbidden", "m-8-8l16 16m0-16l-16 16", RED, 4.5, ""),
            Mark::ApparentFoul => {
                ("apparent-foul", "m0-10l10 10-10 10-10-10z", BLUE, 2.5, r##" fill="#fff8e8""##)
            }
            Mark::RuledOut => (
                "ruled-out",
                "m-8-8h16v16h-16zl16 16m0-16l-16 16",
                RED,
                2.0,
                r##" fill="#fff8e8""##,
            ),
            Mark::Offered => (
                "offered",
                "m-13 0a13 13 0 1 0 26 0 13 13 0 1 0-26 0",
                "#16181b",
                3.0,
                r##" fill="#16181b" fill-opacity=".35""##,
            ),
            Mark::WinningPoint => (
                "winning-point",
                "m0-11l6.5 20-17-12.4h21l-17 12.4z",
                GREEN,
                2.0,
                r##" fill="#0b6b34""##,
            ),
            Mark::Defence => ("defence", "m-10 1l7 7 13-16", GREEN, 5.0, ""),
            Mark::Delay => ("delay", "m0-10l10 17h-20z", BLUE, 2.5, r##" fill="#fff8e8""##),
            Mark::Extension => ("extension", "m-4-4h8v8h-8z", BLUE, 2.0, r##" fill="#14499e""##),
        };
        let ((x, y), halo) = (centre(point), width + 3.0);
        writeln!(
            self.out,
            r#"<g class="{class}"><path d="M{x} {y}{path}" stroke="{HALO}" stroke-width="{halo}"/><path d="M{x} {y}{path}" stroke="{ink}" stroke-width="{width}"{extra}/></g>"#
        )
    }
}
