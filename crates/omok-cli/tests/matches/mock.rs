//! An engine with any fault or quirk on demand. It lives in this test program, so that it needs no
//! other language, runs on every system and is never installed.
//!
//! It also holds the referee to the protocol: it panics at a line without CRLF, a request that does
//! not lead with `INFO time_left`, or a `BOARD` out of playing order.

use std::{
    env,
    fs::File,
    hint::black_box,
    io::{self, BufRead, Write},
    process::{self, Command, Stdio},
    sync::LazyLock,
    thread,
    time::Duration,
};

use omok::{Game, Point, Rule, Size};

use crate::Scratch;

/// The test that turns into the engine when its arguments say so.
pub const ENTRY: &str = "mock::two_honest_mocks_finish_their_games";

#[test]
fn two_honest_mocks_finish_their_games() {
    if env::args().any(|arg| arg == "as-engine") {
        Mock::new().serve();
    }
    let played = Scratch::new().play_and_audit(&["", "weak"], "");
    assert_eq!((played.each("black"), played.each("reason")), (vec!["A", "B"], vec!["five"; 2]));
    assert_eq!((played.winners(), &*played.stderr), (vec!["A"; 2], ""));
}

/// The value of the quirk `name=value`, with `_` for a space; or an empty one for a bare `name`.
fn quirk(name: &str) -> Option<String> {
    let value = |arg: &String| {
        Some(arg.strip_prefix(name)?.to_owned())
            .filter(|rest| rest.is_empty() || rest.starts_with('='))
    };
    static ARGS: LazyLock<Vec<String>> = LazyLock::new(|| env::args().collect());
    ARGS.iter()
        .rev()
        .find_map(value)
        .map(|rest| rest.get(1..).unwrap_or_default().replace('_', " "))
}

fn has(name: &str) -> bool {
    quirk(name).is_some()
}

fn sleep(name: &str) {
    thread::sleep(Duration::from_millis(quirk(name).map_or(0, |time| time.parse().unwrap())));
}

/// Writes without end. The file `flooded` appears once 64 MiB have gone out.
fn flood(chunk: &[u8], write: fn(&[u8])) -> ! {
    (0..(64 << 20) / chunk.len()).for_each(|_| write(chunk));
    File::create("flooded").unwrap();
    loop {
        write(chunk);
    }
}

/// Not quite for ever, so that a failed test leaves nothing behind for long.
fn hang() -> ! {
    thread::sleep(Duration::from_secs(300));
    process::exit(9)
}

fn write(bytes: &[u8]) {
    let mut out = io::stdout().lock();
    if out.write_all(bytes).and_then(|()| out.flush()).is_err() {
        hang();
    }
}

fn say(line: &str) {
    let end = match quirk("ends").as_deref() {
        Some("cr") => "\r",
        Some("lf") => "\n",
        Some("spaces") => " \t\r\n\r\n",
        _ => "\r\n",
    };
    let line = format!("{line}{end}");
    line.as_bytes().chunks(if has("byte-by-byte") { 1 } else { line.len() }).for_each(write);
}

/// Closes a standard stream, by putting an empty file in its place.
#[cfg(unix)]
fn close(stream: &str) {
    let null = File::options().read(true).write(true).open("/dev/null").unwrap();
    if stream == "input" {
        rustix::stdio::dup2_stdin(null)
    } else {
        rustix::stdio::dup2_stdout(null)
    }
    .unwrap();
}

/// Keeps a file growing, which shows a test that this process lives.
fn pulse(path: &str) {
    let mut file = File::options().append(true).create(true).open(path).unwrap();
    file.write_all(b".").unwrap();
    thread::spawn(move || {
        while file.write_all(b".").is_ok() {
            thread::sleep(Duration::from_millis(20));
        }
    });
}

/// Starts a process that shares our pipes and never ends.
#[expect(clippy::zombie_processes, reason = "ending it is the referee's job")]
fn start_child(pulse: &str) {
    let mut child = Command::new(env::current_exe().unwrap());
    child
        .args(["-q", "--exact", ENTRY, "as-engine", "idle", &format!("pulse={pulse}")])
        .stdin(Stdio::null());
    #[cfg(unix)]
    if has("detached") {
        std::os::unix::process::CommandExt::process_group(&mut child, 0);
    }
    child.spawn().unwrap();
    while File::open(pulse).is_err() {
        thread::sleep(Duration::from_millis(5));
    }
}

struct Mock {
    rule: Rule,
    size: Size,
    stones: Vec<Point>,
    /// How often it has been asked to move in this game.
    asked: usize,
    starts: usize,
    has_time: bool,
    has_just_moved: bool,
    refuses_rule: bool,
    hoard: Vec<u8>,
}

impl Mock {
    fn new() -> Mock {
        let (stones, hoard) = Default::default();
        let (has_time, has_just_moved, refuses_rule) = Default::default();
        Mock {
            rule: Rule::Freestyle,
            size: Size::FIFTEEN,
            stones,
            asked: 0,
            starts: 0,
            has_time,
            has_just_moved,
            refuses_rule,
            hoard,
        }
    }

    fn serve(mut self) -> ! {
        quirk("pulse").inspect(|path| pulse(path));
        quirk("child").inspect(|path| start_child(path));
        if has("idle") {
            hang();
        }
        if has("dies-at-once")
            || quirk("starts-once").is_some_and(|path| File::create_new(path).is_err())
        {
            eprintln!("weights.bin not found");
            process::exit(7);
        }
        if has("speaks-first") {
            write(b"Welcome!\nMESSAGE \xff\xfe\x00raw\r\x01\x80,\nbytes\n");
        }
        sleep("slow-start");
        let mut lines = io::stdin().lock().split(b'\n').map_while(Result::ok).map(|line| {
            String::from_utf8(line)
                .unwrap()
                .strip_suffix('\r')
                .expect("lines end in CRLF")
                .to_owned()
        });
        while let Some(line) = lines.next() {
            self.obey(&line, &mut lines);
        }
        if has("outlives-input") { hang() } else { process::exit(0) }
    }

    fn obey(&mut self, line: &str, lines: &mut dyn Iterator<Item = String>) {
        let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
        if std::mem::take(&mut self.has_just_moved) && has("loses-a-word") {
            rest.split(' ').for_each(|word| say(&format!("ERROR Unknown command: {word}")));
            self.has_time = rest.starts_with("time_left");
            return;
        }
        match command {
            "ABOUT" => match quirk("about").as_deref() {
                None => {
                    let name = env::var("MOCK_NAME").ok().or(quirk("name")).unwrap_or_default();
                    say(&format!(
                        "name=\"{name}\", version=\"{}\"",
                        quirk("version").unwrap_or("1".into())
                    ));
                }
                Some(text) => say(text),
            },
            "INFO" => self.info(rest),
            "START" if has("ignores-start") => {}
            "START" if has("refuses-start") || self.refuses_rule => {
                say("ERROR unsupported size or rule")
            }
            "START" => {
                self.starts += 1;
                assert!(self.starts == 1, "a second START leaves stale state");
                self.size = rest.parse().unwrap();
                say("OK");
                if has("chatty") {
                    say("MESSAGE ready");
                }
                if has("deaf") {
                    hang();
                }
            }
            "RESTART" => match quirk("restart").as_deref() {
                Some("stale") => say("OK"),
                Some("exit") => process::exit(1),
                Some(text) => say(text),
                None => {
                    (self.stones, self.asked) = (Vec::new(), 0);
                    say("OK");
                }
            },
            "BEGIN" => self.answer(),
            "TURN" => {
                assert!(!self.stones.contains(&point(rest)), "that point is taken");
                self.stones.push(point(rest));
                self.answer();
            }
            "BOARD" => {
                self.read_stones(lines, true);
                if has("ignores-board") {
                    self.stones.clear();
                }
                self.answer();
            }
            "SWAP2BOARD" => self.swap2(lines),
            "PLAY" => {
                say(&quirk("suggests").filter(|echo| !echo.is_empty()).unwrap_or(rest.into()))
            }
            "END" if has("ignores-end") => hang(),
            "END" => process::exit(0),
            _ => panic!("the referee sent {line:?}"),
        }
    }

    fn info(&mut self, text: &str) {
        match text.split_once(' ').unwrap() {
            ("time_left", _) => self.has_time = true,
            ("rule", number) if quirk("lacks-rule").as_deref() == Some(number) => {
                say("ERROR unsupported rule");
                self.refuses_rule = !has("falls-back");
            }
            ("rule", _) if has("ignores-rule") => {}
            ("rule", number) => {
                let rules = [
                    ("0", Rule::Freestyle),
                    ("1", Rule::Standard),
                    ("4", Rule::Renju),
                    ("8", Rule::CaroOverline),
                    ("9", Rule::Caro),
                    ("16", Rule::Korean),
                ];
                self.rule = rules.iter().find(|(own, _)| *own == number).unwrap().1;
            }
            ("timeout_turn", time) => assert_ne!(time, "0", "some engines take 0 for no limit"),
            ("timeout_match", _) => {}
            ("max_memory" | "hash_size", _) => sleep("allocates"),
            (key, _) if has("objects-to-keys") => say(&format!("ERROR Unknown key {key}")),
            _ => {}
        }
    }

    /// Returns whether the stones had owners.
    fn read_stones(&mut self, lines: &mut dyn Iterator<Item = String>, needs_owners: bool) -> bool {
        let lines = Vec::from_iter(lines.take_while(|line| line != "DONE"));
        let has_owners = lines.iter().all(|line| line.split(',').count() == 3);
        let is_in_order = lines
            .iter()
            .rev()
            .zip([",2", ",1"].iter().cycle())
            .all(|(line, owner)| line.ends_with(owner));
        assert!(if has_owners { is_in_order } else { !needs_owners }, "{lines:?}");
        self.stones = lines.iter().map(|line| point(line)).collect();
        has_owners
    }

    fn swap2(&mut self, lines: &mut dyn Iterator<Item = String>) {
        let has_owners = self.read_stones(lines, false);
        let count = self.stones.len();
        match quirk("swap2").as_deref() {
            // As Rapfi does: it rejects each stone, and then answers for an empty board.
            Some("owners") if !has_owners => {
                (0..count).for_each(|_| say("ERROR Color is not a valid value"));
                return say("7,7 8,7 9,9");
            }
            Some("owners") => {}
            Some("grumbles") => say("ERROR never mind"),
            Some(text) => return say(text),
            None => assert!(count == 0 || !has_owners, "the protocol writes x,y here"),
        }
        let usual = if count == 0 { "7,7 8,7 9,9" } else { "SWAP" };
        say(&quirk(&format!("after{count}")).unwrap_or(usual.into()));
    }

    fn answer(&mut self) {
        assert!(std::mem::take(&mut self.has_time), "INFO time_left comes before each request");
        self.asked += 1;
        sleep("thinks");
        if self.asked == quirk("at").map_or(1, |at| at.parse().unwrap()) {
            self.misbehave();
        }
        let chosen = self.choose();
        self.stones.push(chosen);
        let (x, y) = (chosen.col, chosen.row);
        if has("chatty") {
            write(b"MESSAGE 1,1\nDEBUG 2,2\nERROR never mind\nUNKNOWN too\nMESSAGE \xff\r,\n3,3 is best\n");
            write(
                format!("MESSAGE {}\n4,4{}!\n", "long ".repeat(20_000), " ".repeat(9000))
                    .as_bytes(),
            );
            eprintln!("{}", "noise ".repeat(20_000));
        }
        if has("reports") {
            say(&format!("MESSAGE depth 1\nMESSAGE move {}]\x1b\nDEBUG not this", self.asked));
        }
        match () {
            () if has("suggests") => say(&format!("SUGGEST {x},{y}")),
            () if has("spaced") => say(&format!("  {x} , {y}")),
            () if has("repeats") => say(&format!("{x},{y}\n{x},{y}")),
            () => say(&format!("{x},{y}")),
        }
        self.has_just_moved = true;
        if has("exits-after-game") && self.game().outcome().is_some() {
            process::exit(0);
        }
    }

    fn misbehave(&mut self) {
        if let Some(text) = quirk("says") {
            eprintln!("my last thought");
            say(&text);
            hang();
        }
        if let Some(mebibytes) = quirk("hoards") {
            self.hoard = black_box(vec![1; mebibytes.parse::<usize>().unwrap() << 20]);
            hang();
        }
        if quirk("crashes-with").is_some_and(|count| self.stones.len().to_string() == count) {
            process::exit(3);
        }
        match quirk("fault").as_deref() {
            None => {}
            Some("hang") => hang(),
            Some("exit") => {
                eprintln!("{}\nassertion failed: \x1b[2J depth > 0", "early ".repeat(50_000));
                process::exit(3);
            }
            Some("abort") => process::abort(),
            Some("unended") => {
                write(b"7,7");
                hang();
            }
            Some("flood") => flood("MESSAGE thinking\n".repeat(4096).as_bytes(), write),
            Some("endless-line") => flood(&[b'7'; 1 << 16], write),
            Some("flood-errors") => {
                flood(&[b'e'; 1 << 16], |bytes| io::stderr().write_all(bytes).unwrap())
            }
            #[cfg(unix)]
            Some("close-input") => {
                close("input");
                say("0,0");
                hang();
            }
            #[cfg(unix)]
            Some("close-output") => {
                close("output");
                hang();
            }
            Some(other) => panic!("there is no fault {other}"),
        }
    }

    fn game(&self) -> Game {
        let mut game = Game::new(self.rule, self.size);
        self.stones.iter().for_each(|&stone| _ = game.play_allowing_foul(stone));
        game
    }

    /// Follows its script, else wins, else blocks, else plays beside its own stones. A weak one plays at
    /// random, and a peaceful one makes no line. The position alone decides, so games repeat exactly.
    fn choose(&self) -> Point {
        let mut game = self.game();
        if let Some(scripted) =
            quirk("plays").and_then(|script| script.split(' ').nth(self.asked - 1).map(point))
        {
            return scripted;
        }
        let seed = self.stones.iter().fold(7_u64, |seed, stone| {
            seed.wrapping_mul(1_000_003) ^ u64::from(stone.row) << 5 ^ u64::from(stone.col)
        });
        let mut points = Vec::from_iter(game.legal_moves());
        fastrand::Rng::with_seed(seed).shuffle(&mut points);
        if has("weak") {
            return points[0];
        }
        if has("peaceful") {
            let is_own = |point: &&Point| {
                usize::from(point.row + point.col / 2) % 2 == self.stones.len() % 2
            };
            return *points.iter().find(is_own).unwrap_or(&points[0]);
        }
        let wins = |game: &mut Game, point: Point| {
            let outcome = game.play(point).inspect(|_| _ = game.undo());
            outcome.is_ok_and(|outcome| outcome.is_some_and(|outcome| outcome.winner().is_some()))
        };
        let win = points.iter().copied().find(|&point| wins(&mut game, point));
        let own = *game.board().stones(game.turn());
        game.pass().unwrap();
        let block = || points.iter().copied().find(|&point| wins(&mut game, point));
        let neighbors = |point: &Point| {
            own.iter()
                .filter(|stone| {
                    stone.row.abs_diff(point.row) <= 2 && stone.col == point.col
                        || stone.col.abs_diff(point.col) <= 2 && stone.row == point.row
                })
                .count()
        };
        win.or_else(block).unwrap_or_else(|| points.iter().copied().max_by_key(neighbors).unwrap())
    }
}

fn point(text: &str) -> Point {
    let mut numbers = text.split(',').map(|number| number.parse().unwrap());
    let col = numbers.next().unwrap();
    Point::new(numbers.next().unwrap(), col)
}
