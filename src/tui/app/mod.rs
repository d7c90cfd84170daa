//! The state of the full-screen client. [`App::update`] changes it, and does no I/O.

mod account;
mod actions;
mod animator;
mod commands;
mod connecting;
mod connection;
mod downloads;
mod editor;
mod entering;
mod form;
mod game;
mod game_menus;
mod lesson;
mod list;
mod lobby;
mod log;
mod menu;
mod messages;
mod operator;
mod overlay;
mod own_games;
mod people;
mod picker;
mod places;
mod playing;
mod ratings;
mod review;
mod routing;
mod seats;
mod secret_form;
mod secrets;
mod tags;
mod text_input;
mod tournament;
mod tournament_form;
mod tournament_menu;
mod tournament_view;
mod variants;
mod waiting;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use smol_str::SmolStr;

use self::account::Account;
pub(super) use self::animator::Animator;
use self::connection::LEAVE;
pub(super) use self::connection::{Connection, ConnectionState};
use self::downloads::Download;
pub(super) use self::editor::{Editor, Typing};
pub(super) use self::form::Row;
pub(super) use self::game::Game;
use self::game::Update;
pub(super) use self::list::List;
pub(super) use self::lobby::{Lobby, Tab};
pub(super) use self::log::{GameLog, LineKind, LogLine};
use self::menu::Action;
pub(super) use self::menu::Menu;
use self::messages::RecordUse;
use self::operator::Announcement;
pub(super) use self::overlay::Overlay;
pub(super) use self::own_games::OwnRow;
pub(super) use self::people::People;
pub(super) use self::picker::Picker;
pub(super) use self::places::Holder;
pub(crate) use self::places::MAX_PLACES;
use self::places::Place;
pub(super) use self::review::Review;
pub(super) use self::secret_form::SecretForm;
pub(super) use self::text_input::TextInput;
pub(super) use self::tournament::TournamentScreen;
pub(super) use self::tournament_view::View;
use self::waiting::Waiting;
use super::input::{BackendRequest, Effect, Hit, Input};
use super::stored::{SavedLogin, SavedPlace, SavedSeat};
use crate::protocol::wire;
use crate::table::Ask;

/// The bell rings if the user's turn comes after this long without input.
const BELL_AFTER: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub(crate) struct App {
    pub(crate) now: Instant,
    pub(super) animates: bool,
    /// The server's address, or `None` in local play.
    pub(super) server: Option<String>,
    tls_flags: String,
    pub(super) connection: Connection,
    /// The user's name on the server.
    pub(super) name: String,
    pub(super) lobby: Lobby,
    pub(super) waiting: Option<Waiting>,
    pub(super) game: Option<Game>,
    pub(super) overlay: Option<Overlay>,
    /// A message for any screen but a table. The next key clears it.
    pub(super) banner: Option<LogLine>,
    pub(super) typing: Typing,
    /// Which of [`Self::buttons`] is selected.
    pub(super) button: usize,
    /// How many lines the frontmost text is scrolled.
    pub(super) scroll: usize,
    pub(super) announcement: Option<Announcement>,
    review: Option<Review>,
    /// Shown over the lobby or the table.
    tournament: Option<TournamentScreen>,
    /// The code of the tournament whose refresh has yet to be answered.
    looking_at: Option<String>,
    /// The same for each `resume` of a place.
    returning_to: Vec<String>,
    /// The one with the latest news is first.
    places: Vec<Place>,
    download: Option<Download>,
    account: Account,
    /// Whether the lobby is shown while there is a game.
    shows_lobby: bool,
    /// Opened over the first game.
    first_menu: Option<Menu>,
    seats: Vec<SavedSeat>,
    chosen_name: Option<String>,
    has_idle_warning: bool,
    record_requests: VecDeque<RecordUse>,
    /// The server's own games that have yet to arrive. The last has been asked for.
    unfetched_variants: Vec<SmolStr>,
    last_input_at: Instant,
    /// Kept so that the bell rings once for each ask.
    last_ask: Option<Ask>,
    quits_once_saved: bool,
    save_report: Option<String>,
    effects: Vec<Effect>,
}

#[derive(Debug, Default)]
pub(crate) struct ConnectOptions {
    pub(crate) server: String,
    /// What follows the address in a command that connects there: nothing, or ` --tls` and more.
    pub(crate) tls_flags: String,
    pub(crate) name: Option<String>,
    pub(crate) login: Option<SavedLogin>,
    /// Those that no other window holds, newest first.
    pub(crate) places: Vec<SavedPlace>,
    /// The command that the flags translate to.
    pub(crate) first_command: Option<String>,
    /// All that are saved for this server, newest first.
    pub(crate) seats: Vec<SavedSeat>,
    /// The one to offer at once.
    pub(crate) interrupted: Option<SavedSeat>,
    /// Whether to open at the list of the user's games, and not be paired.
    pub(crate) shows_own_games: bool,
}

/// The screen under any overlay.
pub(super) enum Screen<'a> {
    Lobby,
    Table(&'a Game),
    Review(&'a Review),
    Tournament(&'a TournamentScreen),
}

impl App {
    /// `interrupted` describes an earlier run's game, which the user may go on with.
    pub(crate) fn local(interrupted: Option<String>, now: Instant) -> Self {
        let menu = interrupted.map(|game| {
            Menu::new("Welcome back", format!("This game is unfinished: {game}."))
                .item('y', "Go on with it", Action::send("resume"))
                .item('l', "Not now", Action::Nothing)
                .item('n', "Forget it, and start afresh", Action::send("discard"))
        });
        Self { first_menu: menu, ..Self::new(now) }
    }

    fn new(now: Instant) -> Self {
        Self {
            now,
            animates: true,
            server: None,
            tls_flags: String::new(),
            connection: Connection::default(),
            name: String::new(),
            lobby: Lobby::new(),
            waiting: None,
            game: None,
            overlay: None,
            banner: None,
            typing: Typing::default(),
            button: 0,
            scroll: 0,
            announcement: None,
            review: None,
            tournament: None,
            looking_at: None,
            returning_to: Vec::new(),
            places: Vec::new(),
            download: None,
            account: Account::default(),
            shows_lobby: false,
            first_menu: None,
            seats: Vec::new(),
            chosen_name: None,
            has_idle_warning: false,
            record_requests: VecDeque::new(),
            unfetched_variants: Vec::new(),
            last_input_at: now,
            last_ask: None,
            quits_once_saved: false,
            save_report: None,
            effects: Vec::new(),
        }
    }

    pub(crate) fn online(options: ConnectOptions, now: Instant) -> Self {
        let ConnectOptions {
            server,
            tls_flags,
            name,
            login,
            places,
            first_command,
            seats,
            interrupted,
            shows_own_games,
        } = options;
        let (server, connection) = (Some(server), Connection::opening(first_command.clone()));
        let mut app =
            Self { server, tls_flags, connection, chosen_name: name, seats, ..Self::new(now) };
        let goes_unpaired = shows_own_games || login.is_some();
        (app.account.login, app.places) = (login, places.into_iter().map(Place::from).collect());
        if shows_own_games || interrupted.is_some() {
            app.connection.set_rejoin_command(LEAVE.into());
        }
        if shows_own_games {
            app.lobby.open_tab(Tab::Own as usize);
        }
        if let Some(seat) = interrupted {
            let next =
                first_command.unwrap_or_else(|| if goes_unpaired { LEAVE } else { "play" }.into());
            let text = format!("Your game of {} is unfinished.", seat.description);
            let menu = Menu::new("Welcome back", text)
                .item('y', "Go back to it", Action::Resume(seat.token.clone()))
                .item(
                    'n',
                    "Start afresh; it stays under Your games",
                    Action::SetAside { seat, next },
                );
            app.open(Overlay::Menu(menu));
        }
        app
    }

    pub(crate) fn update(&mut self, input: Input, now: Instant) -> Vec<Effect> {
        self.now = now;
        match input {
            Input::Key(key) | Input::Click(Hit::Key(key)) => self.press(key),
            Input::Paste(text) => self.editor().into_iter().for_each(|editor| editor.insert(&text)),
            Input::Click(hit) => {
                self.record_activity();
                self.handle_mouse(hit, true);
            }
            Input::Hover(hit) => self.handle_mouse(hit, false),
            Input::Line(wire::Line::Message(message)) => self.receive(message),
            Input::Line(wire::Line::Table(message)) => self.receive_at_table(message),
            Input::Handover(name) => self.update_game(Update::Handover(name)),
            Input::Note(text) if self.quits_once_saved => {
                self.save_report = Some(text);
                self.perform(Action::Quit);
            }
            Input::Note(text) => self.update_game(Update::Note(text)),
            Input::Connected => self.on_connected(),
            Input::Disconnected => self.on_disconnected(),
            Input::Refused(why) => self.on_refused(&why),
            Input::Saved(Ok(message)) => self.show_notice(&message),
            Input::Saved(Err(why)) => self.show_error(&why),
            Input::Tick => {}
        }
        self.advance();
        std::mem::take(&mut self.effects)
    }

    pub(super) fn screen(&self) -> Screen<'_> {
        match (&self.review, &self.tournament, &self.game) {
            (Some(review), ..) => Screen::Review(review),
            (_, Some(tournament), _) => Screen::Tournament(tournament),
            (.., Some(game)) if !self.shows_lobby => Screen::Table(game),
            _ => Screen::Lobby,
        }
    }

    pub(super) fn is_local(&self) -> bool {
        self.server.is_none()
    }

    /// Whether the user has a seat in an unfinished game.
    pub(super) fn is_playing(&self) -> bool {
        self.has_seat() && self.game.as_ref().is_some_and(|game| !game.is_over())
    }

    /// How soon an [`Input::Tick`] is needed, for animation and clocks.
    pub(super) fn tick_interval(&self) -> Duration {
        Duration::from_millis(match self.screen() {
            Screen::Table(game) if game.animator.is_animating() => 25,
            Screen::Review(review) if review.animator.is_animating() => 25,
            Screen::Table(game) if game.start.clock.is_some() => 100,
            _ => 250,
        })
    }

    /// The limit depends on line wrapping, so it comes from the view.
    pub(crate) fn limit_scroll(&mut self, limit: usize) {
        self.scroll = self.scroll.min(limit);
    }

    /// Printed after the full screen closes.
    pub(super) fn exit_message(&self) -> Option<String> {
        let is_at_kept_table = self.game.is_none() && self.own_token().is_some();
        let unfinished = match self.live_tournament() {
            Some(_) => Some("tournament"),
            None => (self.is_playing() || is_at_kept_table).then_some("game"),
        };
        let advice = |(what, command)| format!("To go on with your {what}: {command}");
        self.save_report.clone().or(unfinished.zip(self.connect_command()).map(advice))
    }

    /// What reaches this server from a shell.
    pub(super) fn connect_command(&self) -> Option<String> {
        Some(format!("mancala connect {}{}", self.server.as_ref()?, self.tls_flags))
    }

    fn has_seat(&self) -> bool {
        self.game.as_ref().is_some_and(|game| {
            let has_people = game.start.bots.len() < game.start.players.len();
            game.start.seat.is_some() || self.is_local() && has_people
        })
    }

    fn advance(&mut self) {
        while let Some(request) = self.connection.poll(self.now) {
            self.request(request);
        }
        if let Some(review) = &mut self.review {
            if self.animates { review.animator.advance(self.now) } else { review.animator.skip() }
        }
        if let Some(game) = &mut self.game {
            game.advance(self.animates, self.now);
            if game.ask().is_some() && game.ask() != self.last_ask {
                self.last_ask = game.ask();
                game.picker.select_word(self.typing.command());
                if self.now - self.last_input_at >= BELL_AFTER {
                    self.effects.push(Effect::Bell);
                }
            }
        }
        match self.screen() {
            _ if self.connection.state() != ConnectionState::Up => {}
            Screen::Lobby => self.refresh_lobby(),
            Screen::Tournament(_) => self.refresh_tournament(),
            Screen::Table(_) | Screen::Review(_) => {}
        }
    }

    fn show_notice(&mut self, text: &str) {
        self.notify(LineKind::Notice, text);
    }

    fn show_error(&mut self, text: &str) {
        self.notify(LineKind::Error, text);
    }

    fn notify(&mut self, kind: LineKind, text: &str) {
        if !matches!(self.screen(), Screen::Table(_)) {
            self.banner = Some(LogLine { kind, text: text.into() });
        }
        self.game.iter_mut().for_each(|game| game.log.push(kind, text));
    }

    /// Returns whether a line can be sent. If not, tells the user why.
    fn check_connection(&mut self) -> bool {
        match self.connection.state() {
            ConnectionState::Up | ConnectionState::AwaitingHello => return true,
            ConnectionState::Kicked => {
                self.show_disconnected("There is no connection to the server.")
            }
            _ => self.show_error("That was not sent. Try again once the server is back."),
        }
        false
    }

    fn send(&mut self, line: String) {
        if self.check_connection() {
            self.request(BackendRequest::Send(line));
        }
    }

    fn request(&mut self, request: BackendRequest) {
        self.effects.push(Effect::Backend(request));
    }
}
