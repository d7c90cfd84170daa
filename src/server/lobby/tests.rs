//! The lobby without tasks: calls in, effects out.

use std::num::NonZero;

use rand::SeedableRng;

use super::seating::Route;
use super::*;
use crate::games::Seat;
use crate::server::messages::Exit;
use crate::table::{OfferStatus, Player, Serial, Token};

const ANN: PeerId = PeerId(1);
const BEN: PeerId = PeerId(2);
const CY: PeerId = PeerId(3);
const FIRST: SessionId = SessionId(1);

/// With three guests from one address, which may have two tables open.
fn lobby() -> Lobby {
    let config = Config { max_per_address: NonZero::new(2), ..Config::for_tests() };
    let mut lobby =
        Lobby::new(config, &crate::store::Store::in_memory(), GameRng::seed_from_u64(1));
    for id in [ANN, BEN, CY] {
        lobby.enter(id, std::net::IpAddr::from([127, 0, 0, 1]).into()).unwrap();
    }
    lobby
}

fn game(name: &str) -> Terms {
    Terms::new(name.parse().unwrap(), None)
}

fn play() -> Intent {
    Intent::Play(game("kalah"))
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
            self.effects_of(id, play());
            Player::person(self.members[&id].name.clone())
        });
        let (id, terms, players) = (GameId::random(&mut self.rng), game("kalah"), players.into());
        let header = Header::new(id, Serial(1), terms, players);
        self.session_changed(FIRST, header.into(), Stage::Playing);
        id
    }
}

fn seated(effects: &[Effect]) -> Vec<PeerId> {
    let [Effect::OpenTable(_, NewTable { players, .. })] = effects else {
        panic!("no game in {effects:?}")
    };
    players.iter().map(|player| player.id).collect()
}

#[test]
fn only_equal_requests_are_paired() {
    let mut lobby = lobby();
    let waiting = Message::Waiting { terms: (&game("oware")).into(), needed: 1 };
    assert_eq!(lobby.effects_of(CY, Intent::Play(game("oware"))), [Effect::Send(CY, waiting)]);
    lobby.effects_of(BEN, play());
    assert_eq!(seated(&lobby.effects_of(ANN, play())), [BEN, ANN]);
}

#[test]
fn automatic_pairing_seats_in_the_order_of_connecting() {
    let mut lobby = lobby();
    lobby.effects_of(BEN, Intent::Pair);
    assert_eq!(seated(&lobby.effects_of(ANN, Intent::Pair)), [ANN, BEN]);
}

#[test]
fn a_challenge_lapses_when_either_goes_and_leaves_nothing_behind() {
    for (leaver, status) in [(ANN, OfferStatus::Withdrawn), (BEN, OfferStatus::Lapsed)] {
        let mut lobby = lobby();
        lobby.effects_of(ANN, Intent::Challenge(BEN, game("bao"), None));
        lobby.remove(leaver);
        let is_closed = |effect: &&Effect| matches!(effect, Effect::Send(_, Message::Challenge(it)) if it.status == status);
        assert_eq!(lobby.effects.iter().filter(is_closed).count(), 2);
        [ANN, BEN, CY].into_iter().for_each(|id| _ = lobby.remove(id));
        assert_eq!(lobby.entries(), 0);
    }
}

#[test]
fn a_player_must_leave_first_and_an_aborted_one_is_requeued_at_the_front() {
    let mut lobby = lobby();
    let id = lobby.start_public_game();
    assert_eq!(lobby.route(ANN, play()), Ok(Route::LeaveFirst(FIRST, Exit::Switch)));
    assert_eq!(lobby.refusal(ANN, Intent::Watch(id)), ErrorCode::AlreadyPlaying);
    lobby.effects_of(CY, play());
    lobby.requeue(FIRST, Waiter { id: BEN, chose_game: true });
    assert_eq!(seated(&lobby.effects), [BEN, CY]);
}

#[test]
fn two_claims_to_a_stored_game_share_one_session() {
    let mut lobby = lobby();
    let (game, token) = (GameId::random(&mut lobby.rng), Token::random(&mut lobby.rng));
    let claim = SeatClaim { game, seat: Seat::FIRST, token };
    assert_eq!(
        lobby.effects_of(ANN, Intent::Resume(claim)),
        [Effect::LoadGame(FIRST, game, ANN, Some(claim))]
    );
    assert_eq!(lobby.route(BEN, Intent::Resume(claim)), Ok(Route::Enter(FIRST)));
}

#[test]
fn the_table_limit_refuses_without_moving_anyone_and_spares_ones_own_table() {
    let (mut lobby, host) = (lobby(), || Intent::Host(game("bao"), None));
    lobby.effects_of(CY, play());
    for id in [ANN, BEN] {
        lobby.effects_of(id, host());
    }
    assert_eq!(lobby.route(BEN, host()), Ok(Route::LeaveFirst(SessionId(2), Exit::Switch)));
    assert_eq!(lobby.refusal(CY, host()), ErrorCode::ServerFull);
    assert!(matches!(lobby.members[&CY].place, Place::Queued(_)) && lobby.effects.is_empty());
}

#[test]
fn an_absent_player_keeps_their_name_at_their_table_and_nothing_is_left_behind() {
    let (mut lobby, name) = (lobby(), || "GUEST1".parse().unwrap());
    lobby.start_public_game();
    assert_eq!(lobby.rename(CY, name()), Err(Failure::name_taken()));
    assert_eq!(lobby.remove(ANN), Some(FIRST));
    assert_eq!(lobby.rename(BEN, name()), Err(Failure::name_taken()));
    assert_eq!(lobby.rename(CY, name()), Ok(None));
    lobby.session_closed(FIRST);
    assert_eq!([BEN, CY].map(|id| lobby.remove(id)), [None, None]);
    assert_eq!(lobby.entries(), 0);
}
