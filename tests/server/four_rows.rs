//! Bao, Omweso and Tchouba: set-up, choices inside a move, and whole moves.

use rand::seq::IndexedRandom;

use crate::support::{
    Program, Server, assert_has, assert_says, play_move, play_out, replayed, rng,
};

fn mover(table: &[Program]) -> usize {
    table.iter().position(Program::is_asked).expect("the game is over")
}

fn play_all<'a>(table: &mut [Program], words: impl IntoIterator<Item = &'a str>) {
    words.into_iter().for_each(|word| play_move(table, mover(table), word));
}

#[test]
fn each_game_is_played_to_the_end_and_replayed() {
    let server = Server::lobby("");
    for game in ["bao", "bao-kujifunza", "omweso", "tchouba:pits=8"] {
        let mut table = server.table::<2>(game);
        let over = play_out(&mut table, &mut rng(13));
        assert_has!(replayed(&table[0].record()).pop().unwrap(), {
            "position": table[0].state["position"],
            "winners": over["winners"],
        });
    }
}

#[test]
fn bao_takes_the_notation_of_real_records() {
    let server = Server::lobby("");
    let mut table = server.table::<2>("bao");
    assert_has!(table[0].state["position"], {"stores": [22, 22], "houses": [true, true]});
    table[0].refused("A5L", "illegal_move");
    play_all(&mut table, ["6l"]);
    assert_has!(table[1].state, {"last": {"seat": 0, "move": "A6L*"}, "to_move": [1]});
}

#[test]
fn omweso_asks_each_player_for_an_arrangement() {
    let server = Server::lobby("");
    let mut table = server.table::<2>("omweso");
    table[0].refused("set:1.1.1.1.1.1.1.1/1.1.1.1.1.1.1.1", "illegal_move");
    play_all(&mut table, ["set:0.0.0.0.1.1.1.1/7.6.5.4.3.2.1.0", "twos"]);
    assert_has!(table[0].state["position"], {
        "south": {"front": [0, 0, 0, 0, 1, 1, 1, 1], "back": [7, 6, 5, 4, 3, 2, 1, 0]},
        "north": {"front": vec![2; 8], "back": vec![2; 8]},
        "turn": "south",
    });
}

#[test]
fn a_person_is_asked_for_a_choice_with_the_board_as_it_stands() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.text_table("omweso");
    south.until("Your move");
    south.run("twos");
    north.run("twos");
    south.drain();
    let asked = south.run("a1");
    assert!(asked.contains('?') && asked.contains("]["), "{asked}");
    assert_eq!(asked.matches("Your move").count(), 1);
    assert_says(south.run("reverse"), "Your move");
    assert_eq!(south.count("Error"), 0);
}

#[test]
fn a_whole_move_is_its_choices_made_one_by_one() {
    let server = Server::lobby("");
    for (game, opening, answers) in
        [("omweso", "fours", &['r', 'f'][..]), ("tchouba", "B1", &['x'])]
    {
        let (mut stepwise, rng) = (server.table::<2>(game), &mut rng(14));
        let is_choosing = |table: &[Program]| table[mover(table)].legal()[0].starts_with(answers);
        let mut moves = vec![opening.to_owned(); 2];
        play_all(&mut stepwise, [opening; 2]);
        let mut choices = 0;
        while choices < 3 || is_choosing(&stepwise) {
            let word = stepwise[mover(&stepwise)].legal().choose(rng).unwrap().clone();
            if is_choosing(&stepwise) {
                choices += 1;
                *moves.last_mut().unwrap() += &word;
            } else {
                moves.push(word.clone());
            }
            play_all(&mut stepwise, [&*word]);
        }
        let mut whole = server.table::<2>(game);
        play_all(&mut whole, moves.iter().map(String::as_str));
        assert_has!(whole[0].state, {"position": stepwise[0].state["position"], "ply": moves.len()});
        assert_eq!(stepwise[0].ply() as usize, moves.len() + choices);
    }
}

#[test]
fn a_pending_choice_survives_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let mut table = server.table::<2>("omweso");
    play_all(&mut table, ["twos", "twos", "A1"]);
    assert_eq!(table[0].state["position"]["pending"]["kind"], "direction");
    server.kill();
    assert_eq!(Server::storing(&folder, "").resume(&table[0].token()).state, table[0].state);
}
