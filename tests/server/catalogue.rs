//! What `hello`, `games` and `rules` tell a client that knows no game.

use crate::support::{Server, assert_has, assert_says, items, number, rng, text};

#[test]
fn hello_names_the_game_the_page_and_the_build() {
    let hello = |server: &Server| server.program().run("mode json").one("hello").clone();
    let version = env!("CARGO_PKG_VERSION");
    let bare = Server::lobby("--game oware");
    assert_has!(hello(&bare), {"game": "oware", "url": null, "build": version});
    assert_has!(hello(&Server::with_web("").0), {"url": null});
    let public = hello(&Server::with_web("--public-url https://games.example").0);
    assert_has!(public, {"url": "https://games.example/"});
    assert!(text(&public["build"]).starts_with(&format!("{version}+")));
}

#[test]
fn what_games_says_of_sides_and_undo_is_so() {
    let server = Server::lobby("");
    let mut asker = server.program();
    for game in items(&asker.query("games")["games"]) {
        let (name, mut player) = (text(&game["name"]), server.program());
        player.begin(&format!("host {name} north"));
        assert_eq!(player.finish().1["event"] == "ok", game["sides"], "{name}");

        let mut table = server.full_table(&name);
        let mover = table.iter_mut().find(|player| player.is_asked()).unwrap();
        mover.move_at_random(&mut rng(1));
        mover.begin("undo");
        assert_eq!(mover.finish().1["event"] == "ok", game["undo"], "{name}");
    }
}

#[test]
fn an_option_has_its_default_among_its_values_and_none_past_them() {
    let server = Server::lobby("");
    let mut asker = server.program();
    for game in items(&asker.query("games")["games"]) {
        for option in items(&game["options"]) {
            let (default, name) = (text(&option["default"]), text(&option["name"]));
            let beyond = match option.get("words") {
                Some(words) => {
                    assert!(items(words).contains(&option["default"]), "{option}");
                    "nonsense".into()
                }
                None => {
                    let range = number(&option["min"])..=number(&option["max"]);
                    assert!(range.contains(&default.parse().unwrap()), "{option}");
                    (range.end() + 1).to_string()
                }
            };
            let rules = format!("rules {}:{name}", text(&game["name"]));
            asker.run(&format!("{rules}={default}"));
            asker.refused(&format!("{rules}={beyond}"), "bad_argument");
        }
    }
}

#[test]
fn rules_has_the_chosen_options_and_the_board_that_they_make() {
    let server = Server::lobby("");
    let mut player = server.after("mode json detail");
    let rules = player.query("rules kalah:pits=3");
    let pits = items(&rules["options"]).iter().find(|option| option["name"] == "pits").unwrap();
    assert_has!(pits, {"value": "3", "default": "6"});
    player.run("bot kalah:pits=3");
    assert_has!(rules, {"seats": 2, "layout": player.state["layout"]});
    let page = text(&rules["text"]);
    let paragraphs = items(&rules["paragraphs"]);
    assert!(paragraphs.iter().any(|paragraph| text(paragraph).len() > 80));
    paragraphs.iter().for_each(|paragraph| assert_says(&page, text(paragraph)));
    assert_has!(player.query("rules nimmt:players=7"), {"seats": 7});
}
