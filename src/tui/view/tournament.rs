//! A tournament's screen: what happens next, and its standings, boards or cross-table.

use super::canvas::{Area, Canvas, KeyHint, enter_key, width};
use super::rows::{draw_banner, draw_item, draw_rows, draw_tabs};
use super::theme::{BOLD, DIM, GOOD, PLAIN, WOOD};
use crate::club::Status;
use crate::games::list;
use crate::protocol::wire::{BoardRow, Crosstable, Pairing, Standing, Tournament};
use crate::text::names::with_rating;
use crate::text::standings::result_cell;
use crate::text::terms::EPHEMERAL;
use crate::text::terms::game_title;
use crate::text::tournament::{pairing, tournament_progress, tournament_title};
use crate::tui::app::{App, Holder, TournamentScreen, View};
use crate::tui::format::padded;
use crate::tui::input::Key;

/// A row of the cross-table up to its results, with the pointer.
const NAMES_WIDTH: i32 = 32;
const CELL_WIDTH: usize = 6;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Area, app: &App, screen: &TournamentScreen) {
    super::draw_title(canvas, area.line(0), app, &format!("Tournament {}", screen.code), "");
    let area = area.inset(1, 0);
    let footer = draw_banner(canvas, area, app);
    super::lobby::draw_status(canvas, area.line(-2), app, false);
    canvas.keys(area.line(-1), &key_hints(app, screen));
    let Some(news) = &screen.news else {
        return canvas.centre(area.line(area.height / 2), "Asking the server…", DIM);
    };
    let tournament = &news.tournament;
    let progress = format!(" {}", tournament_progress(&tournament.row));
    let rest = canvas.right(area.line(1), &progress, DIM);
    canvas.text(rest, &tournament_title(&tournament.row), WOOD);
    canvas.text(area.line(2), &(news.outlook(app.now) + &winners(screen)), GOOD);
    canvas.text(area.line(3), &own_part(app, screen, tournament), PLAIN);
    let first = if tournament.row.round == 0 { "Entrants" } else { "Standings" };
    let labels = [first, "Boards", "Cross-table", "Invite"];
    draw_tabs(canvas, area.line(4), &labels, screen.view as usize);
    canvas.fill(area.line(5), '─', DIM);
    let body = area.between(area.y + 6, footer);
    let if_empty =
        |canvas: &mut Canvas<'_>, text| canvas.centre(body.line(body.height / 2), text, DIM);
    match (screen.view, &screen.crosstable) {
        (View::Invitation, _) => canvas.page(body, &invitation(app, tournament), 0),
        _ if screen.standings.is_none() => {}
        (View::Standings, _) if screen.players().is_empty() => {
            if_empty(canvas, "Nobody has entered yet.")
        }
        (View::Standings, _) => draw_standings(canvas, body, screen, tournament.row.round > 0),
        _ if tournament.row.round == 0 => if_empty(canvas, "No round has been played."),
        (View::Boards, _) => draw_boards(canvas, body, screen, tournament.row.round),
        (View::Crosstable, Some(table)) => draw_crosstable(canvas, body, table, screen.selected()),
        (View::Crosstable, None) => {}
    }
}

fn key_hints(app: &App, screen: &TournamentScreen) -> Vec<KeyHint> {
    let mut keys = match (screen.view, screen.boards().get(screen.selected())) {
        (View::Boards, Some(BoardRow { id: Some(_), result: Some(_), .. })) => {
            vec![enter_key("review")]
        }
        (View::Boards, Some(board @ BoardRow { id: Some(_), .. })) => {
            vec![enter_key(if screen.is_own_board(board) { "play" } else { "watch" })]
        }
        (View::Standings | View::Crosstable, _) if !screen.players().is_empty() => {
            vec![enter_key("player")]
        }
        _ => Vec::new(),
    };
    keys.extend([("m", "menu", Some(Key::Char('m'))), ("Esc", "back", Some(Key::Esc))]);
    let is_held = screen.tournament().is_some_and(|tournament| tournament.held);
    for item in app.tournament_menu().items {
        let (name, meaning) = match item.key {
            'j' => ("j", "join"),
            's' => ("s", "start"),
            'h' => ("h", if is_held { "release" } else { "hold" }),
            'p' if screen.view == View::Invitation => ("p", "QR code"),
            'g' => ("g", "save games"),
            'c' => ("c", "save CSV"),
            _ => continue,
        };
        keys.push((name, meaning, Some(Key::Char(item.key))));
    }
    keys
}

/// Empty until the end.
fn winners(screen: &TournamentScreen) -> String {
    let is_decided = screen.standings.as_ref().is_some_and(|it| it.finished && it.round > 0);
    let first = screen.players().iter().take_while(|player| player.rank == 1);
    let names = list(first.map(|player| &player.name), "and");
    if is_decided { format!(" First place: {names}.") } else { String::new() }
}

fn own_part(app: &App, screen: &TournamentScreen, tournament: &Tournament) -> String {
    let (row, place) = (&tournament.row, app.place(&screen.code));
    let own_pairing =
        place.and_then(|place| place.pairing.as_ref()).filter(|it| it.round == row.round);
    let is_unfinished = |board: &BoardRow| board.result.is_none();
    let is_to_play = screen.boards().iter().any(|it| screen.is_own_board(it) && is_unfinished(it));
    let is_idle_round = own_pairing.is_some_and(|it| it.id.is_none());
    match (&tournament.you, screen.own_row()) {
        _ if place.is_some_and(|place| place.holder == Holder::Elsewhere) => {
            "Another connection has your place. Press r to take it back.".into()
        }
        (Some(you), _) if row.status == Status::Open => match (you.maker, you.playing) {
            (true, true) => "You run it, and play too. Press s to start when all are in.",
            (true, false) => "You run it. Press j to play too, and s to start when all are in.",
            _ if you.guest && row.rated => {
                "You have entered as a guest, so your games are unrated."
            }
            _ => "You have entered. Each of your games opens here by itself.",
        }
        .into(),
        (_, Some(Standing { withdrawn: true, .. })) => "You are out. Your results stand.".into(),
        _ if (is_to_play || is_idle_round)
            && let Some(own) = own_pairing =>
        {
            pairing(&Pairing { grace_ms: None, ..own.clone() })
        }
        (_, Some(Standing { rank, points, .. })) => {
            format!("Your rank is {rank} of {}, with a score of {points}.", screen.players().len())
        }
        (Some(you), _) if you.maker && row.status != Status::Finished => "You run it.".into(),
        _ if row.entry_open => format!("{} runs it. Press j to play in it.", row.maker),
        _ => format!("It was made by {}.", row.maker),
    }
}

fn invitation(app: &App, Tournament { row, link, players, ephemeral, .. }: &Tournament) -> String {
    let (code, command) = (&row.code, app.connect_command().unwrap_or_default());
    let link = link.as_ref().map(|link| format!("In any browser (p shows a QR code):\n  {link}"));
    let entry = match row.entry_open {
        true => format!("In a terminal:\n  {command} --join {code}\nWith netcat:\n  join {code}"),
        false => "Entry is closed. Anyone can follow it, under Tournaments.".into(),
    };
    let latest = list(players.iter().rev().take(8), "and");
    let latest = (!players.is_empty()).then(|| format!("\nLatest to enter: {latest}."));
    let parts = [link, Some(entry), ephemeral.then(|| format!("\n{EPHEMERAL}")), latest];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn draw_standings(canvas: &mut Canvas<'_>, area: Area, screen: &TournamentScreen, has_begun: bool) {
    let (players, own) = (screen.players(), screen.standings.as_ref().and_then(|it| it.own));
    let has_buchholz = players.iter().any(|player| player.buchholz.is_some());
    let figures = |points: &str, buchholz: &str, sb: &str| match (has_begun, has_buchholz) {
        (false, _) => String::new(),
        (true, true) => format!("{points:>7}{buchholz:>9}{sb:>7}"),
        (true, false) => format!("{points:>7}{sb:>7}"),
    };
    let heading = format!("      {}{}", padded("Name", 28), figures("Points", "Buchholz", "SB"));
    canvas.text(area.line(0), &heading, WOOD);
    let (rows, selected) = (area.between(area.y + 1, area.bottom()), screen.selected());
    draw_rows(canvas, rows, players, selected, |canvas, line, index, player| {
        let note = match player.withdrawn {
            true => "  out",
            false if Some(index) == own => "  you",
            false => "",
        };
        let buchholz = player.buchholz.unwrap_or_default().to_string();
        let text = format!(
            "{:>3} {}{}{note}",
            if has_begun { player.rank } else { index + 1 },
            padded(&with_rating(&player.name, player.rating), 28),
            figures(&player.points.to_string(), &buchholz, &player.sonneborn_berger.to_string()),
        );
        draw_item(canvas, line, &text, index, index == selected);
    });
}

fn draw_boards(canvas: &mut Canvas<'_>, area: Area, screen: &TournamentScreen, round: usize) {
    let heading = format!("      {}{}Round {round}", padded("South", 21), padded("North", 21));
    canvas.text(area.line(0), &heading, WOOD);
    let (rows, selected) = (area.between(area.y + 1, area.bottom()), screen.selected());
    draw_rows(canvas, rows, screen.boards(), selected, |canvas, line, index, board| {
        let result = match board.result.as_deref() {
            None => "playing",
            Some("1/2") => "draw",
            Some("+-") => "1-0 by forfeit",
            Some("-+") => "0-1 by forfeit",
            Some("--") => "both forfeited",
            Some(result) => result,
        };
        let [south, north] = [&*board.south, board.north.as_deref().unwrap_or_default()];
        let text = format!("{:>3} {}{}{result}", index + 1, padded(south, 21), padded(north, 21));
        draw_item(canvas, line, &text, index, index == selected);
    });
}

fn draw_crosstable(canvas: &mut Canvas<'_>, area: Area, table: &Crosstable, selected: usize) {
    let room = ((area.width - NAMES_WIDTH - 1).max(0) as usize / CELL_WIDTH).min(table.games.len());
    let cell = |text: String| format!("{text:>CELL_WIDTH$}");
    let rounds = (0..room).map(|index| table.first.saturating_add(index));
    let heading: String = rounds.clone().map(|round| cell(format!("R{round}"))).collect();
    let rest =
        canvas.text(area.line(0), &format!("   No {}Points{heading}", padded("Name", 20)), WOOD);
    let mut notes =
        vec!["+3s: beat No 3 as south. - lost, = drew, * playing, f forfeit".to_owned()];
    if table.games.iter().any(|game| *game != table.games[0]) {
        let games =
            rounds.zip(&table.games).map(|(at, game)| format!("R{at} {}", game_title(game)));
        notes.push(games.collect::<Vec<_>>().join(", "));
    }
    let mut legend = area.line(-1);
    if table.first > 1 || table.next.is_some() || room < table.games.len() {
        canvas.right(rest, "›", BOLD);
        let keys = [("<", "earlier", Some(Key::Char('<'))), (">", "later", Some(Key::Char('>')))];
        legend = legend.until(legend.right() - width("< earlier   > later") - 1);
        canvas.keys(area.line(-1).from(legend.right() + 1), &keys);
    }
    canvas.text(legend, &notes[0], DIM);
    notes.get(1).into_iter().for_each(|games| _ = canvas.text(area.line(-2), games, DIM));
    let rows = area.between(area.y + 1, area.bottom() - notes.len() as i32);
    draw_rows(canvas, rows, &table.players, selected, |canvas, line, index, player| {
        let results = player.results.iter().take(room);
        let results: String =
            results.map(|it| cell(it.as_ref().map_or(".".into(), result_cell))).collect();
        let (name, points) = (padded(&player.name, 20), player.points.to_string());
        let text = format!("{:>3} {name}{points:>6}{results}", index + 1);
        draw_item(canvas, line, &text, index, index == selected);
    });
}
