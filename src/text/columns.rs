//! Rows of cells, lined up.

use unicode_width::UnicodeWidthStr;

use super::page::Page;

/// The column with the index `names` is aligned left, and the others right.
pub(super) fn write(rows: &[Vec<String>], names: usize, page: &mut Page<'_>) {
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width =
        |column| rows.iter().filter_map(|row| Some(row.get::<usize>(column)?.width())).max();
    let widths: Vec<usize> = (0..count).filter_map(width).collect();
    for row in rows {
        let cell = |(column, text): (usize, &String)| {
            let padding = " ".repeat(widths[column] - text.width());
            if column == names {
                format!("  {text}{padding}")
            } else {
                format!("  {padding}{text}")
            }
        };
        page.line(row.iter().enumerate().map(cell).collect::<String>().trim_end());
    }
}

/// Builds a row from anything that can be displayed.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}

pub(super) use row;

/// The last line of a list that was cut short.
pub(super) fn remainder(unlisted: usize, page: &mut Page<'_>) {
    if unlisted > 0 {
        page.wrapped(&format!("  ... and {unlisted} more."));
    }
}
