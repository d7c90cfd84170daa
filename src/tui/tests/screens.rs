//! Each screen at 80 by 24.

use insta::assert_snapshot;
use ratatui::style::Color;

use super::*;
use crate::table::record_of;

fn in_play(terms: &str, seat: Seat, moves: usize) -> User {
    let mut seated = Seated::at(terms, seat);
    seated.play_on(moves);
    seated.user.press(&[Key::Right]);
    seated.user
}

#[test]
fn boards() {
    assert_snapshot!("kalah", in_play("kalah 5+3", ANN, 3).screen());
    assert_snapshot!("oware_from_north", in_play("oware", BEN, 3).screen());
    assert_snapshot!("toguz", in_play("toguz", ANN, 6).screen());
    assert_snapshot!("sungka", in_play("sungka", ANN, 1).screen());
    assert_snapshot!("en_gehe", in_play("en-gehe", ANN, 0).screen());
    assert_snapshot!("bao", in_play("bao", ANN, 0).screen());
    assert_snapshot!("omweso_setup", in_play("omweso", ANN, 0).screen());
    assert_snapshot!("tchouba_long", in_play("tchouba:pits=40", ANN, 0).screen());
    assert_snapshot!("nimmt", in_play("nimmt:players=4", ANN, 9).screen());
}

#[test]
fn the_end_of_a_game_and_its_review() {
    let mut ann = Seated::at("kalah", ANN);
    ann.play_on(100);
    assert_snapshot!("game_over", ann.user.screen());
    ann.user.click("[ Review");
    let text = record_of(ann.table.header(), ann.table.log()).to_string();
    ann.user.receive(json!({"event": "record", "id": "one", "text": text}));
    ann.user.press(&[Key::Right, Key::Right, Key::Right, Key::Left]);
    assert_snapshot!("review", ann.user.screen());
}

#[test]
fn menus() {
    let mut user = in_play("kalah", ANN, 0);
    user.press(&[Key::Esc]);
    assert_snapshot!("menu", user.screen());
    user.types("g");
    assert_snapshot!("rules", user.screen());
    user.press(&[Key::Esc, Key::Char('?')]);
    assert_snapshot!("keys", user.screen());
}

#[test]
fn the_lobby() {
    let mut user = User::online(ConnectOptions::default());
    user.receive(json!({"event": "waiting", "game": "kalah", "needed": 1}));
    assert_snapshot!("waiting", user.screen());
    user.types("l");
    assert_snapshot!("lobby", user.screen());
    user.types("\n");
    assert_snapshot!("new_game", user.screen());
    user.press(&[Key::Esc, Key::Tab]);
    let on = json!({"id": "x", "game": "bao", "clock": "5+3", "players": ["Ben", "Cy"]});
    let waiting = json!({"game": "oware", "players": ["Di"]});
    user.receive(json!({"event": "tables", "tables": [on], "total": 1, "waiting": [waiting]}));
    assert_snapshot!("tables", user.screen());
    user.press(&[Key::Tab]);
    let past = json!({"id": "x", "game": "toguz", "players": ["Ben", "Cy"], "winners": [1],
        "score": [80, 82], "reason": "rules", "date": "2026-01-02"});
    user.receive(json!({"event": "history", "games": [past]}));
    assert_snapshot!("past_games", user.screen());
    user.receive(json!({"event": "hosted", "code": "K7M2QX", "game": "nimmt:players=3",
        "players": ["Ann"], "seats": 3}));
    assert_snapshot!("hosting", user.screen());
}

#[test]
fn the_plainest_terminal_gets_ascii_and_no_colour() {
    let plain = Theme { colour: false, ascii: true };
    let lobby = User::online(ConnectOptions::default());
    let games = ["kalah", "bao", "en-gehe", "nimmt"].map(|game| in_play(game, ANN, 4));
    for user in games.iter().chain([&lobby]) {
        let (buffer, _) = user.draw(80, 24, plain);
        assert!(text_of(&buffer).is_ascii(), "{}", text_of(&buffer));
        assert!(
            buffer.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
        );
    }
    assert_snapshot!("ascii", text_of(&in_play("kalah", ANN, 3).draw(80, 24, plain).0));
}

#[test]
fn any_size_keeps_the_prompt_or_asks_for_more_room() {
    for game in ["kalah:pits=12", "bao", "tchouba:pits=40", "en-gehe", "nimmt:players=10"] {
        let user = in_play(game, ANN, 0);
        for (width, height) in [(60, 18), (67, 19), (79, 23), (200, 60)] {
            let text = text_of(&user.draw(width, height, COLOUR).0);
            assert!(text.contains("Your move") && text.contains("▸ A"), "{text}");
        }
        assert!(text_of(&user.draw(59, 5, COLOUR).0).starts_with("Please make this window"));
        assert_eq!(text_of(&user.draw(0, 0, COLOUR).0), "");
    }
}
