use omok::SplitMix;

#[derive(Clone, Debug)]
pub struct Dice(SplitMix);

impl Dice {
    pub const fn new(seed: u64) -> Dice {
        Dice(SplitMix(seed))
    }

    pub const fn below(&mut self, bound: i32) -> i32 {
        self.0.below(bound as usize) as i32
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as i32) as usize]
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        self.0.shuffle(&mut items);
        items
    }
}
