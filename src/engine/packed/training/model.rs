//! The network in floating point, and its gradient descent.

use rand::RngExt;

use crate::engine::packed::network::{Inputs, MAX_WEIGHT, SCALE, Shape, UNITS};
use crate::games::GameRng;

/// The samples of one step.
pub(super) const BATCH: usize = 1024;
/// An error of more seeds pulls no harder, as in Huber's loss.
const MAX_ERROR: f32 = 3.0;
/// Adam's decay of the mean gradient, and of the mean of its square.
const DECAY: [f32; 2] = [0.9, 0.99];
/// The rows of values that hardly ever occur move less than a full step.
const EPSILON: f32 = 1.0;
const INITIAL_WEIGHT: f32 = 0.1;

/// A figure for each hidden unit: the mover's view, then the opponent's.
type Layer = [[f32; UNITS]; 2];

const ZERO: Layer = [[0.0; UNITS]; 2];

/// A position, and how many more of its seeds in play the mover gets.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample<const WORDS: usize> {
    pub(super) inputs: Inputs<WORDS>,
    pub(super) gain: f32,
}

#[derive(Debug)]
pub(super) struct Model {
    shape: Shape,
    weights: Vec<Layer>,
    gradient: Vec<Layer>,
    /// Adam's running means of the gradient and of its square.
    means: [Vec<f32>; 2],
}

impl Model {
    pub(super) fn new(shape: Shape, rng: &mut GameRng) -> Self {
        let (mut weights, gradient) = (vec![ZERO; shape.rows()], vec![ZERO; shape.rows()]);
        let all = weights.as_flattened_mut().as_flattened_mut();
        all.fill_with(|| rng.random_range(-INITIAL_WEIGHT..INITIAL_WEIGHT));
        let means = [(); 2].map(|()| vec![0.0; all.len()]);
        Self { shape, weights, gradient, means }
    }

    /// The weights rounded to integers, as the network reads them.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let weights = self.weights.as_flattened().as_flattened().iter();
        weights.flat_map(|weight| ((weight * SCALE as f32).round() as i16).to_le_bytes()).collect()
    }

    /// One step of Adam.
    pub(super) fn step<const WORDS: usize>(&mut self, batch: &[Sample<WORDS>; BATCH], rate: f32) {
        self.gradient.fill(ZERO);
        batch.iter().for_each(|sample| self.add_gradient(sample));
        let limit = f32::from(MAX_WEIGHT) / SCALE as f32;
        let [means, squares] = &mut self.means;
        let weights = self.weights.as_flattened_mut().as_flattened_mut().iter_mut();
        let gradient = self.gradient.as_flattened().as_flattened();
        for (((weight, &slope), mean), square) in weights.zip(gradient).zip(means).zip(squares) {
            // The tiny term keeps unused rows from decaying into subnormal floats, which are slow.
            let slope = slope + 1e-12;
            *mean += (1.0 - DECAY[0]) * (slope - *mean);
            *square += (1.0 - DECAY[1]) * (slope * slope - *square);
            *weight = (*weight - rate * *mean / (square.sqrt() + EPSILON)).clamp(-limit, limit);
        }
    }

    fn add_gradient<const WORDS: usize>(&mut self, Sample { inputs, gain }: &Sample<WORDS>) {
        let count = self.shape.inputs;
        let rows = |side: usize| {
            (0..count).map(move |input| Shape::input_row(input, inputs.sides[side].get(input)))
        };
        let mut hidden = ZERO;
        for side in 0..2 {
            rows(side).for_each(|row| add(&mut hidden, &self.weights[row], side));
        }
        hidden.as_flattened_mut().iter_mut().for_each(|unit| *unit = unit.max(0.0));

        let last = self.shape.output_row(inputs.in_play);
        let products = combine(&hidden, &self.weights[last], |unit, weight| unit * weight);
        let output: f32 = products.as_flattened().iter().sum();
        let error = (output - gain).clamp(-MAX_ERROR, MAX_ERROR);

        add(&mut self.gradient[last], &combine(&hidden, &ZERO, |unit, _| unit * error), 0);
        let slope = |unit, weight| if unit > 0.0 { weight * error } else { 0.0 };
        let slopes = combine(&hidden, &self.weights[last], slope);
        for side in 0..2 {
            rows(side).for_each(|row| add(&mut self.gradient[row], &slopes, side));
        }
    }
}

/// Adds a layer to a sum, with its views swapped if `side` is the opponent's.
#[inline(always)]
fn add(sum: &mut Layer, layer: &Layer, side: usize) {
    for view in 0..2 {
        sum[view].iter_mut().zip(&layer[view ^ side]).for_each(|(sum, term)| *sum += term);
    }
}

#[inline(always)]
fn combine(a: &Layer, b: &Layer, with: impl Fn(f32, f32) -> f32) -> Layer {
    let mut result = *a;
    result.as_flattened_mut().iter_mut().zip(b.as_flattened()).for_each(|(a, &b)| *a = with(*a, b));
    result
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::engine::packed::network::Network;
    use crate::engine::packed::row::Row;

    #[test]
    fn what_the_model_learns_the_integer_network_knows() {
        let (shape, rng) = (Shape { inputs: 2, seeds: 48 }, &mut GameRng::seed_from_u64(1));
        let mut model = Model::new(shape, rng);
        // No sum of one weight for each input can fit this.
        let batch = std::array::from_fn(|_| {
            let sides = [(); 2].map(|()| Row::<1>::new([(); 2].map(|()| rng.random_range(0..3))));
            let gain = if sides[0].get(0) == sides[1].get(1) { 2.0 } else { -1.0 };
            Sample { inputs: Inputs { sides, in_play: 20 }, gain }
        });
        (0..100).for_each(|step| model.step(&batch, 0.0002 * (100 - step) as f32));
        let network = Network::new(shape, &model.to_bytes());
        for Sample { inputs, gain } in batch {
            let output = network.output(&network.hidden(&inputs), inputs.in_play);
            assert!((output as f32 - 100.0 * gain).abs() < 20.0, "{output} for {inputs:?}");
        }
    }
}
