//! Tags, asks, modes, and the commands that only tell.

use std::collections::HashSet;

use serde_json::json;

use crate::support::{MANUAL, Server, assert_has, assert_says, items, play_some, rng, text};

#[test]
fn commands_sent_ahead_are_answered_in_order_and_each_tag_once() {
    let server = Server::lobby("");
    let mut program = server.program();
    let commands = [
        ("bot", "start"),
        ("hint", "hint"),
        ("history", "history"),
        ("3", "state"),
        ("3", "error"),
        ("who", "who"),
        ("name Ann", "named"),
        ("record", "record"),
        ("tables", "tables"),
        ("token", "token"),
        ("moves", "moves"),
        ("say hello", "chat"),
        ("mute", "settings"),
        ("help", "help"),
        ("rules", "rules"),
        ("games", "games"),
        ("nonsense", "error"),
        ("resign", "over"),
        ("leave", "left"),
        ("ping", "pong"),
    ];
    let lines = commands.iter().enumerate().map(|(tag, (line, _))| format!("#{tag} {line}\n"));
    program.terminal.write(lines.collect::<String>().as_bytes());
    for (tag, (line, answer)) in commands.into_iter().enumerate() {
        let first = program.event();
        assert_eq!(first["event"], answer, "{line}");
        let end = if answer == "error" { first } else { program.next("ok") };
        assert_eq!(end["tag"], tag.to_string());
    }
    program.run("quit").assert_none();
    program.bye("quit");
}

#[test]
fn only_a_tagged_command_gets_an_ok_or_a_tag() {
    let server = Server::lobby("");
    let mut program = server.program();
    program.send(&format!("ping\nnonsense\n#{} ping", "x".repeat(33)));
    let events = program.drain();
    assert_eq!(events.kinds(), ["pong", "error", "error"]);
    assert!(events.0.iter().all(|event| event.get("tag").is_none()));
}

#[test]
fn an_ask_keeps_a_repeated_move_from_being_played_twice() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.table("");
    let ask = south.state["ask"].clone();
    north.refused(&format!("move 1 @{ask}"), "stale_move");
    south.run(&format!("move 3 @{ask}"));
    south.refused(&format!("move 1 @{ask}"), "stale_move");
    assert_eq!(south.run("board").one("state")["ply"], 1);
}

#[test]
fn an_ask_is_never_reused_after_an_undo_or_a_rematch() {
    let server = Server::lobby("");
    let (mut table, rng) = (server.table::<2>("toguz"), &mut rng(3));
    let mut asks = HashSet::new();
    for agreed in ["undo", "undo", "draw\nrematch", "undo", "undo"] {
        for _ in 0..6 {
            let mover = table.iter().find(|player| player.is_asked()).unwrap();
            assert!(asks.insert(mover.state["ask"].to_string()), "{}", mover.state);
            play_some(&mut table, 1, rng);
        }
        for word in agreed.lines() {
            table.iter_mut().for_each(|player| drop(player.run(word)));
            table[0].drain();
        }
    }
}

#[test]
fn a_change_of_mode_repeats_where_one_stands() {
    let server = Server::lobby("");
    let mut program = server.program();
    assert_has!(program.run("mode json").one("hello"), {"protocol": 1, "name": "Guest1"});
    for (command, repeated) in [
        ("play", &["hello", "waiting"][..]),
        ("host", &["hello", "hosted"]),
        ("bot", &["hello", "start", "state"]),
        ("leave", &["hello"]),
    ] {
        program.run(command);
        assert_eq!(program.run("MODE  JSON").kinds(), repeated);
    }
    program.run("bot");
    assert_says(program.terminal.run("mode text"), "Your move (1 2 3 4 5 6):");
}

#[test]
fn detail_adds_what_a_screen_needs() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.table("");
    south.run("mode json detail");
    let before = south.state.clone();
    let own_row = items(&before["layout"]["rows"][1]["pits"]);
    let [pit, store] = [&own_row[2], &before["layout"]["stores"][0]].map(|part| &part["place"]);
    assert_has!(before["choices"][2], {"move": "3", "target": {"pit": pit}, "lands": store});
    south.run("3");
    let into = [&own_row[3]["place"], &own_row[4]["place"], &own_row[5]["place"], store];
    assert_has!(south.state, {
        "cause": "move",
        "steps": [{"step": "lift", "from": pit, "seeds": 4}, {"step": "sow", "into": into}],
    });
    assert_says(text(&south.state["text"]), "You sowed 4 seeds");
    assert_eq!(north.next("state").get("layout"), None);
}

#[test]
fn detail_offers_exactly_the_legal_moves_in_every_game() {
    let server = Server::lobby("");
    let (games, rng) = (server.program().query("games"), &mut rng(23));
    for name in items(&games["games"]).iter().map(|game| text(&game["name"])) {
        let mut table = server.table::<2>(&name);
        table.iter_mut().for_each(|player| drop(player.run("mode json detail")));
        for _ in 0..12 {
            for player in &table {
                let choices = items(&player.state["choices"]).iter();
                assert!(choices.map(|choice| text(&choice["move"])).eq(player.legal()), "{name}");
            }
            play_some(&mut table, 1, rng);
        }
    }
}

#[test]
fn moves_and_token_are_the_readers_own() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.table("kalah:pits=3");
    assert_eq!(south.query("moves")["legal"], json!(["1", "2", "3"]));
    assert_eq!(north.query("moves")["legal"], json!([]));
    assert_eq!(north.query("token")["token"], north.token());
    assert_ne!(north.token(), south.token());
}

#[test]
fn the_overview_or_its_next_page_names_every_command_in_the_manual() {
    let overview = Server::lobby("").terminal().run("help\nhelp more");
    let section = MANUAL.split("\n## Commands").nth(1).unwrap().split("\n| Word").next().unwrap();
    let rows = section.lines().filter_map(|row| row.strip_prefix("| `"));
    let names: Vec<_> = rows.filter_map(|row| row.split(['`', ' ']).next()).collect();
    assert!(names.len() > 30, "{names:?}");
    names.into_iter().for_each(|name| assert_says(&overview, name));
}

#[test]
fn the_clubs_pages_name_each_of_its_commands_and_fit_a_screen() {
    let server = Server::lobby("");
    let mut person = server.terminal();
    let pages = ["club", "tournament", "operator"].map(|page| person.run(&format!("help {page}")));
    assert!(pages.iter().all(|page| page.lines().count() < 24), "{pages:?}");
    let section = MANUAL.split("\n## The club").nth(1).unwrap().split("\n## ").next().unwrap();
    let tables = section.split("\n| Command |").skip(1);
    let rows = tables.flat_map(|table| table.lines().take_while(|row| !row.is_empty()));
    let commands: Vec<_> =
        rows.filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    assert!(commands.len() > 25, "{commands:?}");
    for command in commands {
        let words = command.split(' ').take_while(|word| word.chars().all(char::is_lowercase));
        assert_says(pages.concat(), words.collect::<Vec<_>>().join(" "));
    }
}

#[test]
fn rules_and_help_explain_what_is_asked() {
    let server = Server::lobby("");
    let mut program = server.after("play togyzkumalak");
    assert_eq!(program.query("rules")["game"], "toguz");
    assert_says(text(&program.query("rules 6nimmt")["text"]), "heads");
    assert_says(text(&program.query("help play")["text"]), "play [GAME] [CLOCK]");
}

#[test]
fn chat_reaches_the_whole_table_and_can_be_muted() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.table("");
    let (mut spectator, mut outsider) = (server.watch(&south), server.program());
    let words = r#"Well  played, "friend" @3 #1"#;
    let said = south.run(&format!("say {words}")).one("chat").clone();
    assert_has!(said, {"from": "Guest1", "text": words, "seat": 0});
    assert_eq!((north.next("chat"), spectator.next("chat")), (said.clone(), said));
    outsider.drain().assert_none();

    north.run("mute");
    assert_has!(spectator.run("say boo").one("chat"), {"from": "Guest3", "seat": null});
    assert_eq!(north.run("say mine").one("chat")["text"], "mine");
    north.run("unmute");
    south.run("say again");
    assert_eq!(north.next("chat")["text"], "again");
}

#[test]
fn a_name_reaches_the_table_and_is_free_once_its_owner_goes() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.table("");
    assert_eq!(south.run("name  Ann   Lee ").one("named")["name"], "Ann Lee");
    assert_has!(north.next("renamed"), {"seat": 0, "name": "Ann Lee"});
    assert_says(north.record(), r#"[South "Ann Lee"]"#);
    south.send("quit");
    south.bye("quit");
    server.after("name ann lee");
}

#[test]
fn an_absent_player_keeps_their_name_at_the_table() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.table("");
    south.run("name Ann");
    south.hang_up();
    north.refused("name Ann", "name_taken");
}

#[test]
fn a_new_name_leaves_a_finished_game_as_it_was() {
    let server = Server::lobby("");
    let mut player = server.after("bot");
    player.run("resign");
    let record = player.record();
    player.run("name Ann");
    assert_eq!(player.record(), record);
}
