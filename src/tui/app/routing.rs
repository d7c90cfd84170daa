//! Routes keys, clicks and pasted text to the overlay or the screen that has the focus.

use super::{Action, App, Editor, Overlay, Review, Screen};
use crate::tui::input::{BackendRequest, Effect, Hit, Key};

const SCROLL_LINES: isize = 3;

impl App {
    pub(super) fn record_activity(&mut self) {
        (self.last_input_at, self.banner) = (self.now, None);
        self.announcement.take_if(|it| it.shown_until <= self.now);
        if std::mem::take(&mut self.has_idle_warning) {
            self.request(BackendRequest::Send("ping".into()));
        }
    }

    pub(super) fn press(&mut self, key: Key) {
        self.record_activity();
        match (key, self.screen()) {
            (Key::Ctrl('c'), _) => self.perform(Action::Quit),
            _ if self.overlay.is_some() => self.press_in_overlay(key),
            (_, Screen::Lobby) => self.press_in_lobby(key),
            (_, Screen::Tournament(_)) => self.press_in_tournament(key),
            (_, Screen::Table(_)) => self.press_at_table(key),
            (Key::Esc | Key::Char('q'), _) => (self.review, self.scroll) = (None, 0),
            (Key::Char('?'), _) => self.perform(Action::Keys),
            (Key::PageUp | Key::PageDown, _) => self.scroll_by(key == Key::PageUp),
            (Key::Char('p'), _) => self.offer_to_play_on(),
            (Key::Char('s'), Screen::Review(Review { record, .. })) => {
                let (text, name) = (record.to_string(), record.spec.to_string());
                self.effects.push(Effect::Save { text, name, extension: "txt" });
            }
            _ => self.review.iter_mut().for_each(|review| review.press(key, self.now)),
        }
    }

    pub(super) fn handle_mouse(&mut self, hit: Hit, is_click: bool) {
        let is_at_table = matches!(self.screen(), Screen::Table(_));
        match (hit, &mut self.overlay) {
            (Hit::Item(index), Some(overlay)) => {
                overlay.select(index);
                let is_form = matches!(overlay, Overlay::Form(_) | Overlay::TournamentForm(_));
                let key = if is_form { Key::Right } else { Key::Enter };
                if is_click {
                    self.press(key);
                }
            }
            (_, None) if is_at_table => self.mouse_at_table(hit, is_click),
            (_, None) if is_click && let Some(screen) = &mut self.tournament => match hit {
                Hit::Tab(view) => screen.open_view(view),
                Hit::Item(index) if index == screen.selected() => self.press(Key::Enter),
                Hit::Item(index) => screen.select(index),
                _ => {}
            },
            (Hit::Tab(tab), None) if is_click => self.lobby.open_tab(tab),
            // The first click shows a game's rules, and the second sets it up.
            (Hit::Item(index), None) if is_click && index == self.lobby.selected() => {
                self.press(Key::Enter);
            }
            (Hit::Item(index), None) if is_click => {
                self.lobby.select(index);
                self.scroll = 0;
            }
            _ => {}
        }
    }

    pub(super) fn editor(&mut self) -> Option<&mut Editor> {
        let is_at_table = matches!(self.screen(), Screen::Table(_));
        match &mut self.overlay {
            Some(Overlay::TextInput(input)) => Some(&mut input.editor),
            Some(Overlay::Lesson { editor, .. }) => Some(editor),
            Some(Overlay::SecretForm(form)) => Some(form.editor()),
            None if is_at_table => Some(self.typing.focused_mut()),
            _ => None,
        }
    }

    pub(super) fn scroll_by(&mut self, further: bool) {
        let lines = if further { SCROLL_LINES } else { -SCROLL_LINES };
        self.scroll = self.scroll.saturating_add_signed(lines);
    }
}
