//! Flags that several commands share.

use std::{error::Error, num::NonZero, str::FromStr, thread};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use omok::{
    Color, Labels, Rule, Size,
    solve::{Mode, Solver},
};
use omok_explain::Language;
use omok_formats::protocol::{numbered_rule, rule_number};
use omok_formats::{
    boards::Stones,
    input::{Form, Options},
    records::{Encoding, Origin},
};

/// Accepts the name of any rule, or Gomocup's number, and lists the names in help and completions.
pub fn rule_parser() -> impl TypedValueParser<Value = Rule> {
    parser_listing(|_| true)
}

/// Lists only the rules that the solver and engines know. The command says why it refuses another.
pub fn engine_rule_parser() -> impl TypedValueParser<Value = Rule> {
    parser_listing(|rule| Solver::check_rule(rule).is_ok())
}

fn parser_listing(is_listed: fn(Rule) -> bool) -> impl TypedValueParser<Value = Rule> {
    let names = Rule::ALL.iter().map(|&rule| {
        PossibleValue::new(rule.name()).aliases(rule_number(rule)).hide(!is_listed(rule))
    });
    PossibleValuesParser::new(names).try_map(|name| numbered_rule(&name).map_or(name.parse(), Ok))
}

pub fn color_parser() -> impl TypedValueParser<Value = Color> {
    one_of(Color::ALL.map(Color::name))
}

pub fn origin_parser() -> impl TypedValueParser<Value = Origin> {
    one_of(Origin::ALL.map(Origin::name))
}

/// Accepts these names, and parses them as `T` does.
pub fn one_of<T>(names: impl IntoIterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Asking the system for its cores reads several files, so call this only for work worth splitting.
    pub fn count(self) -> usize {
        self.threads
            .map_or_else(|| thread::available_parallelism().map_or(1, NonZero::get), usize::from)
    }
}

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Lang {
    /// The language of reports and messages [default: your locale's]
    #[arg(long, value_parser = language_parser())]
    lang: Option<Language>,
}

impl Lang {
    pub fn language(self) -> Language {
        self.lang.unwrap_or_else(Lang::of_locale)
    }

    pub fn of_locale() -> Language {
        Language::from_locale(&sys_locale::get_locale().unwrap_or_default())
    }
}

fn language_parser() -> impl TypedValueParser<Value = Language> {
    one_of(Language::ALL.iter().map(|language| language.code()))
}

/// What the input cannot say for itself.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Reading {
    /// The input's form [default: as its extension says, or else as it starts]
    #[arg(long, value_name = "FORM", value_parser = one_of::<Form>(Form::ALL.iter().map(|form| form.name())))]
    from: Option<Form>,
    /// The board's size, for input that does not show it [default: 15]
    #[arg(long, value_name = "N")]
    size: Option<Size>,
    /// Whether row 1 is at the bottom or the top in the move strings that are read
    #[arg(long, value_name = "EDGE", default_value = "bottom", value_parser = origin_parser())]
    origin: Origin,
    /// The text's encoding, such as cp949, gbk, big5, shift-jis or cp1251 [default: the one that it
    /// declares, or else UTF-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// A board's symbols for Black, White and optionally an empty point, such as o,x or 0,1,-1
    /// [default: their familiar meanings]
    #[arg(long, value_name = "BLACK,WHITE[,EMPTY]", allow_hyphen_values = true)]
    stones: Option<Stones>,
}

impl Reading {
    /// `rule` is that of `--rule`.
    pub fn options(self, rule: Option<Rule>) -> Options {
        let Reading { from, size, origin, encoding, stones } = self;
        Options { form: from, size, rule, origin, encoding, stones: stones.unwrap_or_default() }
    }
}

/// How to name points in the output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Naming {
    /// By the labels that are printed around the board, if it has any (the default)
    #[default]
    Own,
    /// Letters from the left, and numbers from the bottom
    Notation,
}

impl Naming {
    pub fn labels(self, own: Option<Labels>, size: Size) -> Labels {
        own.filter(|_| self == Naming::Own).unwrap_or_else(|| Labels::notation(size))
    }
}

/// Refuses a rule that the solver does not know.
pub fn check_solvable(rule: Rule, language: Language) -> anyhow::Result<()> {
    Solver::check_rule(rule).map_err(|unsolved| anyhow::anyhow!(unsolved.message(language)))
}

/// How to search for a forced win.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Search {
    /// The kind of win to look for: vcf uses fours alone, and vct tries those and then threats too
    /// [default: vct]
    #[arg(long, value_parser = one_of::<Mode>(Mode::ALL.iter().map(|mode| mode.name())))]
    mode: Option<Mode>,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    #[arg(help = format!("Give up on a position after this many nodes [default: {} for vct, and no limit for vcf]", Solver::DEFAULT_NODES))]
    nodes: Option<u64>,
    /// Find a shortest win, and say so if the nodes are too few to show that it is one
    #[arg(long)]
    shortest: bool,
}

impl Search {
    pub fn solver(self) -> Solver {
        let solver = Solver::new().with_mode(self.mode.unwrap_or_default());
        self.nodes.into_iter().fold(solver.with_shortest(self.shortest), Solver::with_nodes)
    }
}
