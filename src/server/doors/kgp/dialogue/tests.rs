use rand::SeedableRng;

use super::*;

const BOARD: &str = "<3,0,0,3,0,3,3,3,3>";

/// A dialogue on a clock that jumps to each deadline.
struct Talk {
    dialogue: Dialogue,
    start: Instant,
    now: Instant,
}

impl Talk {
    fn greeted() -> Self {
        let now = Instant::now();
        let mut talk =
            Self { dialogue: Dialogue::new(GameRng::seed_from_u64(1), now), start: now, now };
        assert_eq!(talk.sent(), ["2 kgp 1 0 1"]);
        talk
    }

    fn ready() -> Self {
        let mut talk = Self::greeted();
        assert_eq!(talk.on_line("1 mode freeplay"), Some(Effect::Ready));
        assert_eq!(talk.sent()[0], "4@1 ok");
        talk
    }

    /// With state 12 open.
    fn asked() -> Self {
        let mut talk = Self::ready();
        talk.set_question(1);
        assert_eq!(talk.sent(), [format!("12 state {BOARD}")]);
        talk
    }

    fn set_question(&mut self, number: u8) {
        let question = Question { ask: ask(number), board: BOARD.into(), legal: vec![1, 3] };
        self.dialogue.set_question(Some(question), self.now);
    }

    fn on_line(&mut self, line: &str) -> Option<Effect> {
        self.dialogue.on_line(Line::parse(line).unwrap(), self.now)
    }

    fn wait(&mut self) -> Option<Effect> {
        self.now = self.dialogue.deadline();
        self.dialogue.on_deadline(self.now)
    }

    fn sent(&mut self) -> Vec<String> {
        self.dialogue.take_output(self.now).lines().map(String::from).collect()
    }

    fn seconds(&self) -> u64 {
        (self.now - self.start).as_secs()
    }
}

fn ask(number: u8) -> Ask {
    number.to_string().parse().unwrap()
}

#[test]
fn an_agent_that_chooses_no_mode_is_dismissed() {
    let mut talk = Talk::greeted();
    talk.dialogue.comment("held back");
    assert!(talk.sent().is_empty());
    assert!(matches!(talk.wait(), Some(Effect::Close(Some(_)))));
    assert_eq!(talk.seconds(), 20);
}

#[test]
fn a_silent_agent_is_pinged_and_dropped() {
    let mut talk = Talk::ready();
    for id in [12, 14, 16, 18] {
        assert_eq!(talk.wait(), None);
        assert_eq!(talk.sent(), [format!("{id} ping")]);
    }
    assert!(matches!(talk.wait(), Some(Effect::Close(Some(_)))));
    assert_eq!(talk.seconds(), 40);
}

#[test]
fn an_agent_that_answers_its_pings_may_wait_for_ever() {
    let mut talk = Talk::ready();
    for _ in 0..10 {
        assert_eq!(talk.wait(), None);
        talk.on_line("pong");
    }
    assert_eq!(talk.seconds(), 200);
}

#[test]
fn the_last_legal_move_for_the_open_state_counts() {
    let mut talk = Talk::asked();
    for line in ["@12 move 1", "@12 move 3", "@12 move 2", "@10 move 1", "@10 yield"] {
        assert_eq!(talk.on_line(line), None);
    }
    assert_eq!((talk.wait(), talk.seconds()), (Some(Effect::Play(3, ask(1))), 5));
}

#[test]
fn repeats_are_limited_and_share_one_deadline() {
    let mut talk = Talk::asked();
    for _ in 0..REPEATS {
        talk.on_line("yield");
        assert_eq!(talk.wait(), None);
        assert_eq!(talk.dialogue.deadline(), talk.start + MOVE_TIME);
    }
    talk.on_line("yield");
    assert!(matches!(talk.wait(), Some(Effect::Play(1 | 3, _))));
}

#[test]
fn a_withdrawn_question_is_stopped_and_its_move_is_not_played() {
    let mut talk = Talk::asked();
    talk.on_line("@12 move 1");
    talk.set_question(1);
    assert!(talk.sent().is_empty());
    talk.set_question(2);
    assert_eq!(talk.sent(), ["14@12 stop"]);
    assert_eq!(talk.wait(), None);
    assert_eq!(talk.sent(), ["16 ping"]);
    talk.on_line("@16 pong");
    assert_eq!(talk.sent(), [format!("18 state {BOARD}")]);
    talk.on_line("@18 move 3");
    assert_eq!(talk.wait(), Some(Effect::Play(3, ask(2))));
}

#[test]
fn only_the_latest_news_is_held() {
    let mut talk = Talk::ready();
    (0..100).for_each(|number| talk.dialogue.comment(&number.to_string()));
    let sent = talk.sent();
    assert_eq!(sent.len(), MAX_DEFERRED);
    assert!(sent[MAX_DEFERRED - 1].ends_with(r#"set info:comment "99""#));
}
