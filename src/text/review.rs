//! The computer's verdict on a game, as a message and as text.

use super::page::Page;
use super::terms::title;
use super::{drawing, plot};
use crate::engine::{self, Fault, GradedMove};
use crate::games::record::Record;
use crate::games::{Game, Seat, Seats, count, list};
use crate::protocol::wire::{Lead, Mistake, Pasted, Review, Terms};

/// `graded` may be a part of the game's moves.
pub(crate) fn review(record: &Record, graded: &[GradedMove], next: Option<u32>) -> Review {
    let cards = Game::new(&record.spec).has_secrets();
    let lead = |it: &GradedMove| Lead { ply: it.ply, seat: it.seat, lead: tenths(it.lead) };
    Review {
        id: record.id.clone().unwrap_or_default(),
        game: record.spec.to_string(),
        players: record.players.clone(),
        plies: record.plies(),
        cards,
        moves: graded.iter().map(lead).collect(),
        mistakes: graded.iter().filter_map(|it| mistake(it, cards)).collect(),
        next,
    }
}

fn mistake(graded: &GradedMove, cards: bool) -> Option<Mistake> {
    let GradedMove { ply, seat, word, best, best_selector, review, .. } = graded.clone();
    let engine::Review { if_best, as_played, fault, .. } = review;
    let (cost, kind) = (if_best.margin() - as_played.margin(), <&str>::from(fault?));
    let text = match cards {
        true => format!("{word} was a {kind}. Better was {best}, by about {cost:.1} heads."),
        false => format!("{word} was a {kind} ({as_played}). Better was {best} ({if_best})."),
    };
    let (blunder, cost) = (fault == Some(Fault::Blunder), tenths(cost));
    Some(Mistake { ply, seat, word, better: best, selector: best_selector, blunder, cost, text })
}

/// Adding zero turns a negative zero into a plain one.
fn tenths(figure: f64) -> f64 {
    (10.0 * figure).round() / 10.0 + 0.0
}

/// The mistakes, each player's count of them, and a chart.
pub(crate) fn report(review: &Review, title: &str) -> Vec<String> {
    [faults(review, title), totals(review), chart(review)].join(&String::new())
}

pub(super) fn write(review: &Review, page: &mut Page<'_>) {
    let Review { id, game, moves, mistakes, next, .. } = review;
    let title = title(&Terms { game: game.clone(), ..Terms::default() });
    page.line("");
    if moves.is_empty() {
        return page.wrapped("There are no moves to review.");
    }
    page.lines(report(review, &title));
    if let Some(Mistake { ply, .. }) = mistakes.iter().max_by(|a, b| a.cost.total_cmp(&b.cost)) {
        page.wrapped(&format!("To see the board before move {ply}, type: replay {id} {}", ply - 1));
        if !review.cards {
            page.wrapped(&format!("To play on from there against a bot, type: retry {id} {ply}"));
        }
    }
    page.lines(next.map(|next| format!("For the next moves, type: review {id} {next}")));
}

pub(super) fn write_pasted(pasted: &Pasted, page: &mut Page<'_>) {
    let Pasted { game, players, plies, number, games, fault } = pasted;
    let title = title(&Terms { game: game.clone(), ..Terms::default() });
    let (players, moves) = (list(players, "and"), count(*plies as usize, "move"));
    page.wrapped(&format!("Read: {title}, {players}, {moves}."));
    if let Some(fault) = fault {
        page.wrapped(&format!("The rest could not be read: {fault}"));
    }
    if *games > 1 {
        page.wrapped(&format!("It is game {number} of {games}. 'paste N' reads another of them."));
    }
    page.wrapped("Type 'review' for its mistakes, or 'replay 0' to step through it.");
}

fn faults(review: &Review, title: &str) -> Vec<String> {
    let moves = match review.moves[..] {
        [first, .., last] | [first @ last] if review.moves.len() < review.plies as usize => {
            format!("moves {} to {} of {}", first.ply, last.ply, review.plies)
        }
        _ => count(review.moves.len(), "move"),
    };
    let note = match (review.mistakes.is_empty(), review.cards) {
        (true, _) => "No mistakes were found.",
        (false, true) => "Each is judged by what its player could see.\n",
        (false, false) => "Figures are the expected margin for the player who moved.\n",
    };
    let remark =
        |it: &Mistake| format!("\nMove {}, {}: {}", it.ply, name(review, it.seat), it.text);
    let remarks: String = review.mistakes.iter().map(remark).collect();
    drawing::wrap(&format!("{title}, {moves}. {note}{remarks}"))
}

fn totals(review: &Review) -> Vec<String> {
    let of_seat = |seat: Seat| {
        let [mistakes, blunders] =
            [(false, "mistake"), (true, "blunder")].map(|(blunder, noun)| {
                let made =
                    review.mistakes.iter().filter(|it| (it.seat, it.blunder) == (seat, blunder));
                count(made.count(), noun)
            });
        let moves = count(review.moves.iter().filter(|it| it.seat == seat).count(), "move");
        drawing::wrap(&format!("{}: {mistakes} and {blunders} in {moves}.", name(review, seat)))
    };
    Seats::all(review.players.len()).iter().flat_map(of_seat).collect()
}

fn chart(review: &Review) -> Vec<String> {
    let name = name(review, Seat::FIRST);
    let figure = if review.cards { "lead in heads" } else { "expected margin" };
    let title = format!("The {figure} of {name} after each move. A ! marks a fault.");
    let is_marked = |ply| review.mistakes.iter().any(|mistake| mistake.ply == ply);
    let margins: Vec<_> = review.moves.iter().map(|it| (it.lead, is_marked(it.ply))).collect();
    let skipped = review.moves.first().map_or(0, |first| first.ply.saturating_sub(1));
    [drawing::wrap(&title), plot::chart(&margins, skipped as usize)].concat()
}

fn name(review: &Review, seat: Seat) -> &str {
    review.players.get(seat.index()).map_or("?", String::as_str)
}
