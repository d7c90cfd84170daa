//! Averages with their 95% confidence intervals.

use serde::Serialize;

use super::rounded;

/// The normal quantile that leaves 2.5% on each side.
const Z: f64 = 1.96;

/// A mean and its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Estimate {
    pub(super) mean: f64,
    /// `None` where there are too few games to tell.
    pub(super) interval: Option<[f64; 2]>,
}

/// Running totals of one figure.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sample {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Sample {
    pub(super) fn add(&mut self, figure: f64) {
        self.count += 1.0;
        self.sum += figure;
        self.squares += figure * figure;
    }

    /// The mean with Student's interval.
    pub(super) fn mean(self) -> Estimate {
        let mean = self.sum / self.count;
        let interval = (self.count > 1.0).then(|| {
            let variance = (self.squares - self.sum * mean).max(0.0) / (self.count - 1.0);
            student(self.count - 1.0) * (variance / self.count).sqrt()
        });
        Estimate::new(mean, interval.map(|radius| [mean - radius, mean + radius]))
    }

    /// The mean of figures from 0 to 1, with Wilson's interval, which is valid even at 0% or 100%.
    /// Draws make it a little wider than it need be.
    pub(super) fn share(self) -> Estimate {
        let (count, share) = (self.count, self.sum / self.count);
        let centre = self.sum + Z * Z / 2.0;
        let radius = Z * (count * share * (1.0 - share) + Z * Z / 4.0).sqrt();
        Estimate::new(
            share,
            Some([centre - radius, centre + radius].map(|end| end / (count + Z * Z))),
        )
    }
}

impl Estimate {
    fn new(mean: f64, interval: Option<[f64; 2]>) -> Self {
        let tidy = |figure| rounded(figure, 4);
        Self { mean: tidy(mean), interval: interval.map(|ends| ends.map(tidy)) }
    }

    /// "12.5 (11.0 to 14.0)", with each figure written by `show`.
    pub(super) fn describe(self, show: impl Fn(f64) -> String) -> String {
        match self.interval {
            Some([low, high]) => format!("{} ({} to {})", show(self.mean), show(low), show(high)),
            None => show(self.mean),
        }
    }
}

/// The t quantile that matches [`Z`]: a table up to 4 degrees of freedom, then a series within 1%.
fn student(degrees: f64) -> f64 {
    const FEW: [f64; 4] = [12.706, 4.303, 3.182, 2.776];
    let series = Z + 2.372 / degrees + 2.823 / (degrees * degrees);
    FEW.get(degrees as usize - 1).copied().unwrap_or(series)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(figures: impl IntoIterator<Item = f64>) -> Sample {
        let mut sample = Sample::default();
        figures.into_iter().for_each(|figure| sample.add(figure));
        sample
    }

    #[test]
    fn winning_every_game_still_gives_an_interval() {
        assert_eq!(
            sample([1.0; 10]).share(),
            Estimate { mean: 1.0, interval: Some([0.7225, 1.0]) }
        );
    }

    #[test]
    fn a_mean_has_students_interval() {
        let estimate = sample((1..=11).map(f64::from)).mean();
        assert_eq!(estimate.describe(|figure| format!("{figure:.1}")), "6.0 (3.8 to 8.2)");
        assert_eq!(sample([3.0]).mean(), Estimate { mean: 3.0, interval: None });
    }
}
