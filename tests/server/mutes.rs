//! A muted person has no way to send words.

use crate::support::{Server, assert_has, assert_says};

#[test]
fn no_line_and_no_new_name_of_a_muted_opponent_is_shown() {
    for mute in ["mute", "mute guest2"] {
        let server = Server::lobby("");
        let [mut south, mut north] = server.text_table("oware");
        south.until("Your move");
        south.run(mute);
        south.run("1");
        for line in ["name you_are_slow", "say you_are_slow", "draw", "name just_resign"] {
            north.run(line);
        }
        assert_says(south.run("2"), "Error not_your_turn");
        north.run("1");
        let token = north.token();
        north.hang_up();
        let mut north = server.resume(&token);
        for line in ["say just_resign", "resign", "rematch"] {
            north.run(line);
        }
        assert_says(south.run("rematch"), "against Guest2");
        north.run("say just_resign");
        south.run("board");
        assert!(
            south.seen.iter().all(|line| !line.contains('_') || line.starts_with("Error not_"))
        );
        assert_eq!(south.seen.iter().filter(|line| line.contains("you_are")).count(), 0);

        south.run("unmute");
        north.run("say sorry");
        assert_says(south.drain(), "<just_resign> sorry");
    }
}

#[test]
fn a_mute_follows_one_person_in_the_lobby_and_spares_the_others() {
    let server = Server::lobby("");
    let [mut ann, mut pest, mut cy] = [(); 3].map(|()| server.program());
    assert_has!(ann.run("mute Guest2").one("settings"), {"mute": false, "muted": ["Guest2"]});
    pest.run("name Other");
    pest.run("say hello");
    pest.refused("challenge Guest1", "not_allowed");
    cy.run("name Guest2");
    cy.run("say hello");
    assert_has!(ann.drain().one("lobby_chat"), {"from": "Guest2"});
    ann.run("unmute Other");
    pest.run("challenge Guest1");
    ann.refused("unmute Other", "not_found");
    ann.refused("mute Nobody", "not_found");
}

#[test]
fn spectators_can_be_muted_alone() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.table("");
    assert_has!(south.run("mute spectators").one("settings"), {"mute_spectators": true});
    server.watch(&south).run("say play 3");
    north.run("say hello");
    assert_has!(south.drain().one("chat"), {"seat": 1});
}

#[test]
fn in_a_slow_game_a_mute_comes_back_with_the_seat() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let [mut south, north] = server.table("3d");
    south.run("mute Guest2");
    server.kill();
    let server = Server::storing(&folder, "");
    let mut north = server.resume(&north.token());
    north.run("say while you were away");
    let mut back = server.program();
    let events = back.run(&format!("resume {}", south.token()));
    assert_has!(events.one("settings"), {"muted": ["Guest2"]});
    north.run("say and now");
    assert!(events.all("chat").is_empty() && back.drain().all("chat").is_empty());
}

#[test]
fn a_name_taken_while_the_muter_is_away_is_not_shown_and_one_unmute_is_enough() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.table("3d");
    let token = south.token();
    south.run("mute Guest2");
    south.run("leave");
    north.run("name you_are_slow");
    north.run("leave");
    let mut back = server.terminal();
    for command in ["mine", "resume"] {
        let told = back.run(&format!("{command} {token}"));
        assert!(told.contains("Guest2") && !told.contains("you_are_slow"), "{told}");
    }
    back.run("leave");
    south.run("resume");
    north.run("resume");
    assert!(south.run("unmute Guest2").one("settings").get("muted").is_none());
}

#[test]
fn a_mute_is_not_shed_by_resuming_another_game_or_by_sitting_down_again() {
    let server = Server::lobby("");
    let ((code, mut ann), mut pest) = (server.host("nimmt:players=4"), server.program());
    ann.run("mute Guest2");
    for line in ["bot 3d", "leave", "resume", "leave", "name just_resign", "say hello"] {
        pest.run(line);
    }
    pest.run(&format!("join {code}"));
    let events = ann.drain();
    assert_eq!(events.kinds(), ["seating"]);
    assert_has!(events.0[0], {"players": ["Guest1", "Guest2"]});
}
