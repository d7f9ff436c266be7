//! Logistic regression by seeded stochastic gradient descent, written out as a weights file.

use std::collections::BTreeMap;

use demur_language::model::{KINDS, Model, WEIGHT_SCALE, softmax};

use super::examples::Example;

const SEED: u64 = 7;
const EPOCHS: u16 = 20;
/// The pull of every weight towards zero.
const DECAY: f32 = 0.6;
/// A feature seen less often could only memorise its examples.
const LEAST_EXAMPLES: usize = 3;
/// A feature whose stored weights are all smaller changes no decision.
const LEAST_WEIGHT: u8 = 4;

/// The model lives until the process ends, like the compiled-in one that it stands in for.
pub fn fit(examples: &[&Example], stamp: [u8; 8]) -> Model {
    let mut counts: BTreeMap<u32, usize> = BTreeMap::new();
    for (key, _) in examples.iter().flat_map(|example| example.features.values()) {
        *counts.entry(key).or_default() += 1;
    }
    let keys: Vec<u32> = counts.into_iter().filter(|&(_, count)| count >= LEAST_EXAMPLES).map(|(key, _)| key).collect();
    let column = |(key, value)| Some((keys.binary_search(&key).ok()?, value));
    let mut rows: Vec<(&Example, Vec<(usize, f32)>)> =
        examples.iter().map(|example| (*example, example.features.values().filter_map(column).collect())).collect();

    let mut weights = vec![[0.0_f32; KINDS]; keys.len()];
    let mut random = fastrand::Rng::with_seed(SEED);
    for epoch in 0..EPOCHS {
        let rate = 0.2 * f32::from(EPOCHS - epoch) / f32::from(EPOCHS);
        weights.as_flattened_mut().iter_mut().for_each(|weight| *weight *= 1.0 - rate * DECAY);
        random.shuffle(&mut rows);
        for (example, row) in &rows {
            let score = |kind: usize| row.iter().map(|&(column, value)| weights[column][kind] * value).sum();
            for (kind, chance) in softmax(std::array::from_fn(score)).into_iter().enumerate() {
                let step = rate * example.weight * (f32::from(kind == example.kind as usize) - chance);
                row.iter().for_each(|&(column, value)| weights[column][kind] += step * value);
            }
        }
    }

    let mut file = stamp.to_vec();
    for (key, weights) in keys.into_iter().zip(weights) {
        let stored = weights.map(|weight| (weight * WEIGHT_SCALE).round() as i8);
        if stored.iter().any(|weight| weight.unsigned_abs() >= LEAST_WEIGHT) {
            file.extend(&key.to_be_bytes()[1..]);
            file.extend(stored.map(i8::cast_unsigned));
        }
    }
    Model(file.leak())
}
