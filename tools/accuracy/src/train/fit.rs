//! Logistic regression by seeded stochastic gradient descent, written out as a weights file.

use std::collections::BTreeMap;

use demur_language::model::{FORMAT_VERSION, Features, Model, WEIGHT_SCALE, logistic};

const SEED: u64 = 7;
const EPOCHS: u16 = 40;
/// The pull of every weight towards zero.
const DECAY: f32 = 0.5;
/// A feature seen less often could only memorise its examples.
const LEAST_EXAMPLES: usize = 3;
/// Smaller stored weights change no decision, and would double the file.
const LEAST_WEIGHT: u8 = 3;

pub struct Sample<'a> {
    pub features: &'a Features,
    pub positive: bool,
    pub weight: f32,
}

/// The model lives until the process ends, like the compiled-in ones that it stands in for.
pub fn fit(samples: &[Sample<'_>]) -> Model {
    let mut counts: BTreeMap<u32, usize> = BTreeMap::new();
    for (key, _) in samples.iter().flat_map(|sample| sample.features.values()) {
        *counts.entry(key).or_default() += 1;
    }
    let keys: Vec<u32> = counts.into_iter().filter(|&(_, count)| count >= LEAST_EXAMPLES).map(|(key, _)| key).collect();
    let column = |(key, value)| Some((keys.binary_search(&key).ok()?, value));
    let mut rows: Vec<(&Sample, Vec<(usize, f32)>)> =
        samples.iter().map(|sample| (sample, sample.features.values().filter_map(column).collect())).collect();

    let mut weights = vec![0.0_f32; keys.len()];
    let mut random = fastrand::Rng::with_seed(SEED);
    for epoch in 0..EPOCHS {
        let rate = 0.3 * f32::from(EPOCHS - epoch) / f32::from(EPOCHS);
        weights.iter_mut().for_each(|weight| *weight *= 1.0 - rate * DECAY);
        random.shuffle(&mut rows);
        for (sample, row) in &rows {
            let score = row.iter().map(|&(column, value)| weights[column] * value).sum();
            let error = f32::from(sample.positive) - logistic(score);
            for &(column, value) in row {
                weights[column] += rate * sample.weight * error * value;
            }
        }
    }

    let stored = keys.into_iter().zip(weights).map(|(key, weight)| (key, (weight * WEIGHT_SCALE).round() as i8));
    let records: Vec<(u32, i8)> = stored.filter(|(_, weight)| weight.unsigned_abs() >= LEAST_WEIGHT).collect();
    let mut file = vec![FORMAT_VERSION];
    for top in 0..=256 {
        let before = u16::try_from(records.partition_point(|(key, _)| key >> 16 < top));
        file.extend(before.expect("a model has under 65,536 weights").to_be_bytes());
    }
    for (key, weight) in records {
        let [.., high, low] = key.to_be_bytes();
        file.extend([high, low, weight.cast_unsigned()]);
    }
    Model(file.leak())
}
