//! The other people on a server: who is here, their talk in the lobby, challenges and mutes.

use super::form::Rival;
use super::game_menus::challenge_menu;
use super::log::{GameLog, LineKind};
use super::menu::{Action, Menu};
use super::operator::with_sanctions;
use super::overlay::Overlay;
use super::own_games::OwnRow;
use super::tags::QUIET_TAG;
use super::{App, Screen};
use crate::protocol::wire::{Activity, Challenge, Person};
use crate::text::{muted_list, terms};

/// More than a server lets be open.
const MAX_CHALLENGES: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct People {
    /// Without the user. Challengers come first.
    pub(crate) here: Vec<Person>,
    pub(crate) chat: GameLog,
    /// Whom the next game that is set up is offered to.
    pub(super) rival: Option<Rival>,
    /// The open ones to the user.
    challenges: Vec<Challenge>,
    muted: Vec<String>,
    pub(super) mutes_everyone: bool,
    pub(super) mutes_spectators: bool,
}

impl People {
    pub(crate) fn status(&self, person: &Person) -> String {
        match self.challenge_from(&person.name) {
            Some(_) => "challenges you".into(),
            None if self.is_muted(&person.name) => "muted".into(),
            None => person.status.to_string(),
        }
    }

    pub(super) fn set_here(&mut self, mut people: Vec<Person>, own_name: &str) {
        people.retain(|person| {
            person.name != own_name && self.challenge_from(&person.name).is_none()
        });
        let challenger = |it: &Challenge| Person {
            name: it.from.clone(),
            status: Activity::Waiting,
            account: false,
            rating: it.ratings.first().copied().flatten(),
            game: None,
        };
        self.here = self.challenges.iter().map(challenger).chain(people).collect();
    }

    pub(super) fn menu_for(&self, person: &Person, is_operator: bool) -> Menu {
        let Person { name, status, account, rating, game } = person;
        if let Some(challenge) = self.challenge_from(name) {
            return challenge_menu(challenge);
        }
        let is_muted = self.is_muted(name);
        let text = match rating.zip(game.as_ref()) {
            Some((rating, game)) => format!("Rated {rating} in {}.", terms::game_title(game)),
            None => String::new(),
        };
        let menu = Menu::new(name, text)
            .item_if(
                *status != Activity::Playing,
                'c',
                "Challenge to a game",
                Action::Challenge(Rival { name: name.clone(), is_slow: false }),
            )
            .item_if(*account, 'p', "Profile", Action::Send(format!("profile {name}")))
            .item_if(!is_muted, 'm', "Mute", Action::Send(format!("mute {name}")))
            .item_if(is_muted, 'm', "Unmute", Action::Send(format!("unmute {name}")));
        if is_operator { with_sanctions(menu, person) } else { menu }
    }

    /// The commands that mute the same people again.
    fn mute_commands(&self) -> Vec<String> {
        let groups = [(self.mutes_everyone, "on"), (self.mutes_spectators, "spectators")];
        let groups = groups.into_iter().filter_map(|(is_muted, word)| is_muted.then_some(word));
        let all = self.muted.iter().map(String::as_str).chain(groups);
        all.map(|whom| format!("#{QUIET_TAG} mute {whom}")).collect()
    }

    fn challenge_from(&self, name: &str) -> Option<&Challenge> {
        self.challenges.iter().find(|challenge| challenge.from == name)
    }

    fn is_muted(&self, name: &str) -> bool {
        self.muted.iter().any(|muted| muted == name)
    }
}

impl App {
    /// A server forgets challenges and mutes with the connection.
    pub(super) fn restore_people(&mut self) {
        let had_challenges = !std::mem::take(&mut self.lobby.people.challenges).is_empty();
        // The menu of a queue or a table opens again when the user is back there.
        if had_challenges || self.waiting.is_some() {
            self.overlay.take_if(|overlay| matches!(overlay, Overlay::Menu(_)));
        }
        self.lobby.people.mute_commands().into_iter().for_each(|line| self.send(line));
    }

    pub(super) fn on_lobby_chat(&mut self, from: &str, text: &str) {
        let line = format!("<{from}> {}", text.replace('\n', " "));
        self.lobby.people.chat.push(LineKind::Chat, &line);
        let needs_banner = match self.screen() {
            Screen::Lobby => self.lobby.tab != super::Tab::People,
            screen => matches!(screen, Screen::Tournament(_)),
        };
        if needs_banner {
            self.notify(LineKind::Chat, &line);
        }
    }

    pub(super) fn on_settings(&mut self, everyone: bool, muted: Vec<String>, spectators: bool) {
        let whom = muted_list(&muted, spectators);
        self.show_notice(&match (everyone, &*whom) {
            (true, _) => "Everyone is muted.".into(),
            (false, "") => "Nobody is muted.".into(),
            (false, whom) => format!("Muted: {whom}."),
        });
        let people = &mut self.lobby.people;
        (people.mutes_everyone, people.muted, people.mutes_spectators) =
            (everyone, muted, spectators);
    }

    pub(super) fn on_challenge(&mut self, challenge: Challenge) {
        if !challenge.incoming {
            return self.on_own_challenge(&challenge);
        }
        let key = OwnRow::Challenge(challenge.clone()).key();
        self.lobby.own.rows.retain(|row| challenge.open || row.key() != key);
        // One that has waited comes again with each login, and can wait for a game to end.
        let can_wait = challenge.kept && self.is_playing();
        let (menu, open) = (challenge_menu(&challenge), &mut self.lobby.people.challenges);
        open.retain(|other| other.from != challenge.from);
        let sentence = terms::challenge(&challenge);
        if challenge.open && open.len() < MAX_CHALLENGES {
            open.push(challenge);
            // Keys that are meant for another dialog must not answer it.
            let is_waiting =
                self.waiting.is_some() && matches!(self.overlay, Some(Overlay::Menu(_)));
            if !can_wait && (self.overlay.is_none() || is_waiting) {
                return self.open(Overlay::Menu(menu));
            }
        } else if matches!(&self.overlay, Some(Overlay::Menu(shown)) if shown.title == menu.title) {
            self.close();
        }
        self.show_notice(&sentence);
    }
}
