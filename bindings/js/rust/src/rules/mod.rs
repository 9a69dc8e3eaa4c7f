//! What a game needs, and the rules-only module holds.

pub mod board;
pub mod game;
pub mod json;

use std::{fmt::Display, str::FromStr};

use omok::{Board, Move, Point, PointSet, Size};
use wasm_bindgen::prelude::*;

use crate::{Result, error::Error};

/// A rule, a colour, a policy or a size, from its name.
pub fn named<T: FromStr<Err: Display>>(name: &str) -> Result<T> {
    name.parse().map_err(Error::option)
}

fn actions(points: PointSet, size: Size) -> Vec<u16> {
    points.iter().map(|point| action(point, size)).collect()
}

fn action(point: Point, size: Size) -> u16 {
    point.index(size).expect("the point is on the board") as u16
}

pub fn point(action: u32, size: Size) -> Result<Point> {
    Point::from_index(action as usize, size).ok_or_else(|| {
        let last = size.area() - 1;
        let message = format!("action {action} is off the {size}x{size} board; use 0 to {last}");
        Error::new("off-board", message).with("size", size)
    })
}

pub fn played(action: u32, size: Size) -> Result<Move> {
    Move::from_index(action as usize, size).map_or_else(|| point(action, size).map(Move::Place), Ok)
}

#[wasm_bindgen]
pub fn check_size(size: &str) -> Result<u8> {
    named(size).map(Size::get)
}

#[wasm_bindgen]
pub fn check_action(at: u32, size: u8) -> Result<u16> {
    let size = Size::new(size.into())?;
    Ok(action(point(at, size)?, size))
}

#[wasm_bindgen]
pub fn action_of_name(name: &str, size: u8) -> Result<u16> {
    let size = Size::new(size.into())?;
    let point =
        Point::from_notation(name, size).map_err(|error| Error::from(error).with("size", size))?;
    Ok(action(point, size))
}

#[wasm_bindgen]
pub fn action_of_pair(row: u8, col: u8, size: u8) -> Result<u16> {
    let (point, size) = (Point::new(row, col), Size::new(size.into())?);
    let checked = Board::new(size).set(point, None);
    checked
        .map_err(|error| Error::from(error).with("point", json::point(point)).with("size", size))?;
    Ok(action(point, size))
}

#[wasm_bindgen]
pub fn name_of_action(action: u32, size: u8) -> Result<String> {
    let size = Size::new(size.into())?;
    Ok(point(action, size)?.notation(size).to_string())
}
