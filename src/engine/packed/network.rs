//! A small neural network in 16-bit integers. It estimates how the seeds in play will be shared.
//!
//! Each side has a few inputs, such as its pits. An input's value selects one row of weights, and
//! the rows add up to the hidden layer. Half of that layer sees the board as the mover does and half
//! as the opponent does, with the same weights. So passing the turn swaps the halves, and a move
//! replaces only the rows of the inputs that it changes.

use std::array;

use wide::{i16x8, i32x4};

use super::row::Row;

/// The hidden units for each player's view.
pub(super) const UNITS: usize = 64;
/// The values that an input can take.
const COLUMNS: usize = 48;
/// The output has its own weights for each of these shares of the seeds in play.
const PHASES: usize = 8;
/// The integer that stands for a weight of 1.
pub(super) const SCALE: i32 = 256;
/// The largest weight. The rows of both sides' inputs then cannot overflow their sum.
pub(super) const MAX_WEIGHT: i16 = i16::MAX / 24;
/// The units of one vector.
const LANES: usize = 8;

/// A figure for each hidden unit: the mover's view, then the opponent's.
pub(super) type Layer = [[i16x8; UNITS / LANES]; 2];

/// What the network sees of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Inputs<const WORDS: usize> {
    /// The mover's inputs, then the opponent's.
    pub(super) sides: [Row<WORDS>; 2],
    pub(super) in_play: u8,
}

/// The size of a game's network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    /// For each side, at most 12.
    pub(super) inputs: usize,
    /// The most seeds in play that it is trained for.
    pub(super) seeds: u8,
}

impl Shape {
    /// The output's rows come first, and then those of each input in turn.
    pub(super) fn rows(self) -> usize {
        PHASES + self.inputs * COLUMNS
    }

    #[inline(always)]
    pub(super) fn output_row(self, in_play: u8) -> usize {
        usize::from(in_play) * PHASES / (usize::from(self.seeds) + 1)
    }

    /// Values past the last columns share two, for odd and even.
    #[inline(always)]
    pub(super) fn input_row(input: usize, value: u8) -> usize {
        PHASES + input * COLUMNS + usize::from(value.min(COLUMNS as u8 - 2 + value % 2))
    }
}

/// Aligned to cache lines, so that a row touches as few as it can.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Weights(Layer);

#[derive(Debug)]
pub(super) struct Network {
    shape: Shape,
    rows: Vec<Weights>,
    /// [`Shape::output_row`] for each count of seeds, which saves a division.
    output_rows: [u8; 256],
}

impl Network {
    /// Reads the weights, row by row, as little-endian integers.
    pub(super) fn new(shape: Shape, bytes: &[u8]) -> Self {
        let (weights, _) = bytes.as_chunks();
        assert_eq!(weights.len(), shape.rows() * 2 * UNITS, "the weights are for another shape");
        let mut weights = weights.iter().map(|&bytes| i16::from_le_bytes(bytes));
        let mut vector = || i16x8::from_array(array::from_fn(|_| weights.next().unwrap_or(0)));
        let row = |_| Weights(array::from_fn(|_| array::from_fn(|_| vector())));
        Self {
            shape,
            rows: (0..shape.rows()).map(row).collect(),
            output_rows: array::from_fn(|seeds| {
                shape.output_row(seeds as u8).min(PHASES - 1) as u8
            }),
        }
    }

    pub(super) fn shape(&self) -> Shape {
        self.shape
    }

    /// The hidden layer, added up from nothing.
    pub(super) fn hidden<const WORDS: usize>(&self, inputs: &Inputs<WORDS>) -> Layer {
        let mut hidden = Layer::default();
        for (side, values) in inputs.sides.into_iter().enumerate() {
            for input in 0..self.shape.inputs {
                let row = self.row(input, values.get(input));
                for view in 0..2 {
                    let sums = hidden[view ^ side].iter_mut();
                    sums.zip(row[view]).for_each(|(sum, weight)| *sum += weight);
                }
            }
        }
        hidden
    }

    /// Changes the hidden layer of the inputs `old` into that of `new`.
    #[inline(always)]
    pub(super) fn update<const WORDS: usize>(
        &self,
        hidden: &mut Layer,
        old: [Row<WORDS>; 2],
        new: [Row<WORDS>; 2],
    ) {
        for side in 0..2 {
            for input in old[side].differences(new[side]).map(usize::from) {
                let removed = self.row(input, old[side].get(input));
                let added = self.row(input, new[side].get(input));
                for view in 0..2 {
                    for (at, sum) in hidden[view ^ side].iter_mut().enumerate() {
                        *sum += added[view][at] - removed[view][at];
                    }
                }
            }
        }
    }

    /// How many more of the seeds in play the mover will get, in hundredths.
    #[inline(always)]
    pub(super) fn output(&self, hidden: &Layer, in_play: u8) -> i32 {
        let Weights(weights) = &self.rows[usize::from(self.output_rows[usize::from(in_play)])];
        let units = hidden.as_flattened().iter().zip(weights.as_flattened());
        let products = units.map(|(units, &weights)| units.max(i16x8::ZERO).dot(weights));
        let sum = products.fold(i32x4::ZERO, |sum, products| sum + products).reduce_add();
        let most = 100 * i32::from(in_play);
        (sum / (SCALE * SCALE / 100)).clamp(-most, most)
    }

    #[inline(always)]
    fn row(&self, input: usize, value: u8) -> &Layer {
        &self.rows[Shape::input_row(input, value)].0
    }
}
