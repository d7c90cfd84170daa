//! The clocks that are shown, which run on from the server's last reading.

use super::*;

#[test]
fn only_the_movers_clock_ticks() {
    let mut user = Seated::at("kalah 5+3", ANN).user;
    user.wait(61_000);
    user.sees("3:59");
    user.sees("5:00");
}

#[test]
fn clocks_stand_still_while_storage_fails() {
    let mut ann = Seated::at("kalah 5+3", ANN);
    let state = detailed(ann.table.current_state(Some(ANN), ann.user.now));
    ann.user.wait(1000);
    ann.user.receive(json!({"event": "storage", "working": false}));
    ann.user.wait(8000);
    ann.user.sees("4:59");
    ann.user.receive(json!({"event": "storage", "working": true}));
    ann.user.wait(2000);
    ann.user.sees("4:57");

    // A state that names a running clock does not end the pause.
    ann.user.receive(json!({"event": "storage", "working": false}));
    ann.user.receive(state);
    ann.user.wait(8000);
    ann.user.does_not_see("4:5");
}

#[test]
fn clocks_wait_for_storage_after_joining_while_it_fails() {
    let mut ann = Seated::at("kalah 5+3", ANN);
    ann.user.wait(1000);
    ann.table.save_failed(ann.user.now);
    ann.table.take_notices().for_each(drop);
    ann.welcome();
    ann.user.wait(8000);
    ann.user.sees("4:59");
    ann.relay();
    ann.user.wait(2000);
    ann.user.sees("4:57");
}

#[test]
fn a_fresh_state_corrects_the_clocks_and_keeps_the_pick() {
    let mut ann = Seated::at("kalah 5+3", ANN);
    let before_stall = detailed(ann.table.current_state(Some(ANN), ann.user.now));
    ann.user.press(&[Key::End]);
    ann.user.wait(8000);
    ann.user.sees("4:52");
    ann.user.receive(before_stall);
    ann.user.wait(1000);
    ann.user.sees("4:59");
    ann.user.press(&[Key::Enter]);
    assert_eq!(ann.user.sent(), ["#move move 6 @0"]);
}
