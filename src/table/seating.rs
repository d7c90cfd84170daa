//! A table that fills up before its game.

use super::{AccountId, Code, GameId, Header, Name, Player, Terms};
use crate::engine::Level;
use crate::games::{Seat, Seats};

#[derive(Clone, Debug)]
pub(crate) struct Seating {
    /// Its players are those who have come, in the order of coming.
    header: Header,
    /// The first to come takes this seat. It is the second only at a table of two.
    host_seat: Seat,
}

impl Seating {
    pub(crate) fn new(header: Header, host_seat: Seat) -> Self {
        Self { header, host_seat }
    }

    /// The opposite of [`Self::header`] with [`Self::vacant`].
    pub(crate) fn restore(mut header: Header, vacant: Seats) -> Self {
        let taken = header.seats().without(vacant);
        header.players = taken.iter().map(|seat| header.players[seat.index()].clone()).collect();
        Self { header, host_seat: taken.first().unwrap_or(Seat::FIRST) }
    }

    pub(crate) fn id(&self) -> GameId {
        self.header.id
    }

    pub(crate) fn invited(&self) -> Option<AccountId> {
        self.header.invited
    }

    pub(crate) fn terms(&self) -> &Terms {
        &self.header.terms
    }

    pub(crate) fn code(&self) -> Option<Code> {
        self.header.code
    }

    pub(crate) fn host_seat(&self) -> Seat {
        self.host_seat
    }

    pub(crate) fn vacant(&self) -> Seats {
        let all = Seats::all(self.terms().spec.seats());
        all.iter().filter(|&seat| self.player(seat).is_none()).collect()
    }

    pub(crate) fn player(&self, seat: Seat) -> Option<&Player> {
        self.header.players.get(self.index_of(seat))
    }

    /// In the order of coming.
    pub(crate) fn players(&self) -> &[Player] {
        &self.header.players
    }

    /// `None` if the table is full. A name that an absent player has gets a number.
    pub(crate) fn sit(&mut self, mut player: Player) -> Option<Seat> {
        let seat = self.vacant().iter().min_by_key(|&seat| self.index_of(seat))?;
        let is_free = |name: &Name| {
            !self.header.players.iter().any(|other| other.name.is_confusable_with(name))
        };
        if !is_free(&player.name) {
            player.name = (2..).map(|number| player.name.numbered(number)).find(is_free)?;
        }
        self.header.players.push(player);
        Some(seat)
    }

    /// Those in later seats move up by one.
    pub(crate) fn leave(&mut self, seat: Seat) {
        self.header.players.remove(self.index_of(seat));
    }

    pub(crate) fn rename(&mut self, seat: Seat, name: Name) {
        let index = self.index_of(seat);
        self.header.players[index].name = name;
    }

    /// The game's header, with bots in the vacant seats.
    pub(crate) fn header(&self, bots: Level) -> Header {
        let seats = self.terms().spec.seats();
        let player = |seat: Seat| {
            self.player(seat).cloned().unwrap_or_else(|| Player::bot(bots, seat.index(), seats))
        };
        let mut players = Vec::with_capacity(seats);
        players.extend(Seats::all(seats).iter().map(player));
        Header { players, ..self.header.clone() }
    }

    fn index_of(&self, seat: Seat) -> usize {
        seat.index() ^ self.host_seat.index()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seating(game: &str, host_seat: Seat, names: &[&str]) -> Seating {
        let (id, terms) = (GameId::parse("222222222222"), Terms::new(game.parse().unwrap(), None));
        let header = Header::new(id.unwrap(), crate::table::Serial(1), terms, Vec::new());
        let mut seating = Seating::new(header, host_seat);
        for name in names {
            seating.sit(Player::person(name.parse().unwrap())).unwrap();
        }
        seating
    }

    #[test]
    fn a_host_keeps_north_through_a_restart() {
        let hosted = seating("kalah", Seat::SECOND, &["Ann"]);
        assert_eq!(hosted.header(Level::BEST).names(), ["Level 5 bot", "Ann"]);
        let mut restored = Seating::restore(hosted.header(Level::BEST), hosted.vacant());
        let ben = Player::person("Ben".parse().unwrap());
        assert_eq!([restored.sit(ben.clone()), restored.sit(ben)], [Some(Seat::FIRST), None]);
        assert_eq!(restored.header(Level::BEST).names(), ["Ben", "Ann"]);
    }

    #[test]
    fn later_seats_move_up_and_equal_names_are_numbered() {
        let long = "Twenty-letter person";
        let mut table = seating("nimmt:players=5", Seat::FIRST, &["Ann", long, long, "ann"]);
        table.leave(Seat::FIRST);
        let header = table.header(Level::BEST);
        assert_eq!(
            header.names()[..4],
            [long, "Twenty-letter pe (2)", "ann (2)", "Level 5 bot #4"]
        );
    }
}
