//! A correct solution to Baekjoon problem 2615.

const SIZE: i32 = 19;
/// Each step leads away from the left-most stone, or the top one of a vertical line.
const STEPS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (-1, 1)];

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let board: Vec<u8> = input.split_whitespace().map(|cell| cell.parse().unwrap()).collect();
    let stone = |row: i32, col: i32| {
        let is_on_board = (0..SIZE).contains(&row) && (0..SIZE).contains(&col);
        if is_on_board { board[(row * SIZE + col) as usize] } else { 0 }
    };
    for row in 0..SIZE {
        for col in 0..SIZE {
            let color = stone(row, col);
            for (down, right) in STEPS {
                if color == 0 || stone(row - down, col - right) == color {
                    continue;
                }
                let is_own = |k: &i32| stone(row + k * down, col + k * right) == color;
                let length = (0..).take_while(is_own).count();
                if length == 5 {
                    println!("{color}\n{} {}", row + 1, col + 1);
                    return;
                }
            }
        }
    }
    println!("0");
}
