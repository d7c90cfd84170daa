//! The lobby without tasks: calls in, effects out.

use rand::SeedableRng;

use super::seating::Route;
use super::*;
use crate::games::Seat;
use crate::protocol::GameRequest;
use crate::table::{Player, Serial, Token};

const ANN: PeerId = PeerId(1);
const BEN: PeerId = PeerId(2);
const CY: PeerId = PeerId(3);
const FIRST: SessionId = SessionId(1);
const PLAY: Intent = Intent::Play(GameRequest { game: None, clock: None });

/// With three guests from one address, which may have two tables open.
fn lobby() -> Lobby {
    let mut lobby =
        Lobby::new("kalah".parse().unwrap(), NonZero::new(2), GameRng::seed_from_u64(1));
    for id in [ANN, BEN, CY] {
        lobby.enter(id, std::net::IpAddr::from([127, 0, 0, 1]).into()).unwrap();
    }
    lobby
}

fn game(name: &str) -> GameRequest {
    GameRequest { game: name.parse().ok(), clock: None }
}

impl Lobby {
    /// The effects of an intent that needs no further step.
    fn effects_of(&mut self, id: PeerId, intent: Intent) -> Vec<Effect> {
        self.effects.clear();
        assert_eq!(self.route(id, intent), Ok(Route::Done));
        std::mem::take(&mut self.effects)
    }

    fn refusal(&mut self, id: PeerId, intent: Intent) -> ErrorCode {
        self.route(id, intent).unwrap_err().code
    }

    /// Seats Ann and Ben, and reports their game as its session would.
    fn start_public_game(&mut self) -> GameId {
        let players = [ANN, BEN].map(|id| {
            self.effects_of(id, PLAY);
            Player::person(self.members[&id].name.clone())
        });
        let (id, spec, players) =
            (GameId::random(&mut self.rng), self.default_game, players.into());
        let header =
            Header { id, serial: Serial(1), spec, clock: None, code: None, players, draws: 0 };
        self.session_changed(FIRST, header.into(), true);
        id
    }
}

fn seated(effects: &[Effect]) -> Vec<PeerId> {
    let [Effect::StartGame { players, .. }] = effects else { panic!("no game in {effects:?}") };
    players.iter().map(|player| player.id).collect()
}

#[test]
fn only_equal_requests_are_paired() {
    let mut lobby = lobby();
    let waiting = Message::Waiting { game: "oware".into(), clock: None, needed: 1 };
    assert_eq!(lobby.effects_of(CY, Intent::Play(game("oware"))), [Effect::Send(CY, waiting)]);
    lobby.effects_of(BEN, PLAY);
    assert_eq!(seated(&lobby.effects_of(ANN, PLAY)), [BEN, ANN]);
}

#[test]
fn automatic_pairing_seats_in_the_order_of_connecting() {
    let mut lobby = lobby();
    lobby.effects_of(BEN, Intent::Pair);
    assert_eq!(seated(&lobby.effects_of(ANN, Intent::Pair)), [ANN, BEN]);
}

#[test]
fn the_next_player_becomes_host_and_only_a_host_lets_bots_in() {
    let (mut lobby, bots) = (lobby(), Intent::Bot(game("nimmt"), Level::BEST));
    let effects = lobby.effects_of(ANN, Intent::Host(game("nimmt:players=3")));
    let [Effect::Send(ANN, Message::Hosted(hosted))] = &effects[..] else { panic!("{effects:?}") };
    let join = Intent::Join(Code::parse(&hosted.code).unwrap());
    lobby.effects_of(BEN, join);
    assert_eq!(lobby.refusal(BEN, bots), ErrorCode::NotAllowed);
    assert!(matches!(
        lobby.effects_of(ANN, Intent::Leave)[..],
        [Effect::Send(BEN, Message::Seating(_))]
    ));
    assert_eq!(seated(&lobby.effects_of(BEN, bots)), [BEN]);
    assert_eq!(lobby.refusal(CY, join), ErrorCode::NotFound);
}

#[test]
fn a_player_must_leave_first_and_an_aborted_one_is_requeued_at_the_front() {
    let mut lobby = lobby();
    let id = lobby.start_public_game();
    assert_eq!(lobby.route(ANN, PLAY), Ok(Route::LeaveFirst(FIRST)));
    assert_eq!(lobby.refusal(ANN, Intent::Watch(id)), ErrorCode::AlreadyPlaying);
    lobby.effects_of(CY, PLAY);
    lobby.requeue(FIRST, Waiter { id: BEN, chose_game: true });
    assert_eq!(seated(&lobby.effects), [BEN, CY]);
}

#[test]
fn two_claims_to_a_stored_game_share_one_session() {
    let mut lobby = lobby();
    let (game, token) = (GameId::random(&mut lobby.rng), Token::random(&mut lobby.rng));
    let claim = SeatClaim { game, seat: Seat::FIRST, token };
    assert_eq!(lobby.effects_of(ANN, Intent::Resume(claim)), [Effect::LoadGame(FIRST, ANN, claim)]);
    assert_eq!(lobby.route(BEN, Intent::Resume(claim)), Ok(Route::Enter(FIRST)));
}

#[test]
fn the_table_limit_refuses_without_moving_anyone_and_spares_ones_own_table() {
    let (mut lobby, host) = (lobby(), Intent::Host(game("bao")));
    lobby.effects_of(CY, PLAY);
    for id in [ANN, BEN, BEN] {
        lobby.effects_of(id, host);
    }
    assert_eq!(lobby.refusal(CY, host), ErrorCode::ServerFull);
    assert!(matches!(lobby.members[&CY].place, Place::Queued(_)) && lobby.effects.is_empty());
}

#[test]
fn an_absent_player_keeps_their_name_at_their_table_and_nothing_is_left_behind() {
    let (mut lobby, name) = (lobby(), || "GUEST1".parse().unwrap());
    lobby.start_public_game();
    assert_eq!(lobby.rename(CY, name()), Err(name_taken()));
    assert_eq!(lobby.remove(ANN), Some(FIRST));
    assert_eq!(lobby.rename(BEN, name()), Err(name_taken()));
    assert_eq!(lobby.rename(CY, name()), Ok(None));
    lobby.session_closed(FIRST);
    assert_eq!([BEN, CY].map(|id| lobby.remove(id)), [None, None]);
    assert_eq!(lobby.entries(), 0);
}
