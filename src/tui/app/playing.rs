//! Keys and clicks at a table.

use super::tags::MOVE_TAG;
use super::{Action, App};
use crate::tui::input::{Hit, Key};

impl App {
    pub(super) fn press_at_table(&mut self, key: Key) {
        let was_animating = self.skip_animation();
        let Some(game) = &mut self.game else { return };
        let is_blank = self.typing.command().is_empty();
        match key {
            Key::PageUp | Key::PageDown => self.scroll_by(key == Key::PageUp),
            Key::Tab | Key::BackTab if self.server.is_none() => {}
            Key::Tab | Key::BackTab => self.typing.toggle_chat(),
            _ if self.typing.is_chatting() => self.press_in_chat(key),
            // The key skipped the animation, and must not also play a move.
            Key::Enter | Key::Esc | Key::Char(' ') if was_animating && is_blank => {}
            Key::Esc if is_blank => self.perform(Action::Menu),
            Key::Esc => {
                self.typing.take_command();
                game.picker.selected = None;
            }
            Key::Char('?') if is_blank => self.perform(Action::Keys),
            Key::Char(answer @ ('y' | 'n')) if is_blank && game.offer_to_answer().is_some() => {
                let accepted = game.offer_to_answer().filter(|_| answer == 'y');
                let command =
                    accepted.map_or("decline".into(), |(offer, _)| offer.kind.to_string());
                self.send(command);
            }
            Key::Enter if !is_blank => {
                let typed = self.typing.take_command();
                self.submit(typed);
            }
            Key::Enter if game.handover.is_some() => self.send("board".into()),
            Key::Enter
                if game.awaits_user() && (self.server.is_none() || game.start.seat.is_some()) =>
            {
                self.send("resume".into())
            }
            Key::Enter if game.result.is_some() => self.press_button(),
            Key::Enter if game.picker.selected.is_some() => self.play_selected(),
            Key::Left | Key::Right if is_blank && game.result.is_some() => {
                let key = if key == Key::Left { Key::Up } else { Key::Down };
                self.button = key.move_selection(self.button, self.buttons().len());
            }
            Key::Enter | Key::Left | Key::Right | Key::Up | Key::Down | Key::Home | Key::End
                if is_blank =>
            {
                game.picker.press(key);
            }
            Key::Char(' ') if is_blank => {}
            _ => {
                self.typing.focused_mut().press(key);
                game.picker.select_word(self.typing.command());
            }
        }
    }

    pub(super) fn mouse_at_table(&mut self, hit: Hit, is_click: bool) {
        if is_click && self.skip_animation() {
            return;
        }
        let Some(game) =
            self.game.as_mut().filter(|_| is_click || self.typing.command().is_empty())
        else {
            return;
        };
        match hit {
            Hit::Item(index) => self.button = index,
            Hit::Choice(index) => game.picker.selected = Some(index),
            Hit::Target(target) => {
                game.picker.select_target(target);
                // If a pit has several moves, a click only shows their buttons.
                if game.picker.at(Some(target)).len() != 1 {
                    return;
                }
            }
            Hit::Key(_) | Hit::Tab(_) => return,
        }
        match hit {
            Hit::Item(_) if is_click => self.press_button(),
            _ if is_click => self.play_selected(),
            _ => {}
        }
    }

    /// Returns whether an animation was running.
    fn skip_animation(&mut self) -> bool {
        let Some(game) = self.game.as_mut().filter(|game| game.animator.is_animating()) else {
            return false;
        };
        game.advance(false, self.now);
        true
    }

    fn press_button(&mut self) {
        if let Some(button) = self.buttons().into_iter().nth(self.button) {
            self.perform(button.action);
        }
    }

    fn press_in_chat(&mut self, key: Key) {
        match key {
            Key::Esc => self.typing.toggle_chat(),
            Key::Enter if !self.check_connection() => {}
            Key::Enter => {
                if let Some(text) = self.typing.take_chat() {
                    self.talk("say", &text);
                }
            }
            _ => self.typing.focused_mut().press(key),
        }
    }

    fn play_selected(&mut self) {
        let choice = self.game.as_ref().and_then(|game| game.ask().and(game.picker.current()));
        if let Some(word) = choice.map(|choice| choice.word.clone()) {
            self.typing.take_command();
            self.play(&word);
        }
    }

    pub(super) fn play(&mut self, word: &str) {
        if !self.check_connection() {
            return;
        }
        self.scroll = 0;
        let Some(game) = &mut self.game else { return self.show_error("You are at no table.") };
        let why_not = match game.take_ask() {
            Some(ask) => return self.send(format!("#{MOVE_TAG} move {word} @{ask}")),
            None if game.is_over() => "The game is over.",
            None if game.awaited.is_some() => "The game is paused.",
            None if game.handover.is_some() => "Press Enter first, to see your hand.",
            None if self.has_seat() => "It is not your turn.",
            None => "You are only watching.",
        };
        self.show_error(why_not);
    }
}
