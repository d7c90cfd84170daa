//! The margin after each move, as a bar chart in text.

/// The lines on each side of the axis.
const HEIGHT: usize = 5;
/// The most columns, which with the scale fill 80.
const WIDTH: usize = 72;
/// Every so many columns the axis has a tick and a move number.
const TICK: usize = 10;
/// Each side of the chart shows at least this margin.
const MIN_RANGE: f64 = 5.0;

/// Draws the margin after each move. A long game gets several moves to a column.
///
/// Bars are of `#`, or of `!` where the move was marked. `skipped` moves come before the first.
pub(super) fn chart(margins: &[(f64, bool)], skipped: usize) -> Vec<String> {
    let stride = margins.len().div_ceil(WIDTH).max(1);
    let columns: Vec<(f64, bool)> = margins
        .chunks(stride)
        .map(|moves| (moves[moves.len() - 1].0, moves.iter().any(|&(_, marked)| marked)))
        .collect();
    let range = columns.iter().map(|(margin, _)| margin.abs()).fold(MIN_RANGE, f64::max);
    let step = (range / HEIGHT as f64).ceil();
    let height = |margin: f64| (margin / step).round() as i32;
    let heights = || columns.iter().map(|&(margin, _)| height(margin));
    let (bottom, top) = (heights().fold(-1, i32::min), heights().fold(1, i32::max));
    let line = |level: i32| {
        let cell = |&(margin, marked): &(f64, bool)| {
            let bar = height(margin);
            match (level, (bar.min(0)..=bar.max(0)).contains(&level), marked) {
                (_, true, true) => '!',
                (0, ..) => '-',
                (_, true, false) => '#',
                (_, false, _) => ' ',
            }
        };
        let scale = if level == 0 { "0".into() } else { format!("{:+}", f64::from(level) * step) };
        format!("{scale:>6} |{}", columns.iter().map(cell).collect::<String>())
    };
    let lines =
        (bottom..=top).rev().map(line).chain([move_numbers(columns.len(), stride, skipped)]);
    lines.map(|line| line.trim_end().into()).collect()
}

/// Each number ends under its column.
fn move_numbers(columns: usize, stride: usize, skipped: usize) -> String {
    let first = (skipped + stride).to_string();
    let ticks = (1..=columns / TICK).map(|tick| {
        let width = if tick == 1 { TICK.saturating_sub(first.len()) } else { TICK };
        format!("{:>width$}", skipped + tick * TICK * stride)
    });
    format!("{:>6}  {first}{}", "move", ticks.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_stand_on_both_sides_of_the_axis() {
        let margins = [(0.2, false), (1.0, false), (2.0, false), (-2.0, true), (-1.0, false)];
        let expected = [
            "    +2 |  #",
            "    +1 | ##",
            "     0 |---!-",
            "    -1 |   !#",
            "    -2 |   !",
            "  move  1",
        ];
        assert_eq!(chart(&margins, 0), expected);
    }

    #[test]
    fn any_game_fits_the_screen() {
        for moves in [1, 72, 73, 20_000] {
            let margins: Vec<_> = (0..moves).map(|n| (f64::from(n % 1999 - 999), false)).collect();
            let lines = chart(&margins, 0);
            assert!(lines.len() <= 2 * HEIGHT + 2, "{moves} moves");
            assert!(lines.iter().all(|line| line.len() <= 80), "{moves} moves");
        }
    }
}
