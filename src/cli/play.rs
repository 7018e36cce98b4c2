//! Playing a puzzle by hand in the terminal.

use std::io::{self, IsTerminal};
use std::time::Duration;

use console::{Key, measure_text_width};

use super::animate::{self, Screen, window};
use super::keyboard::Keyboard;
use super::options::Options;
use super::{Failure, terminal};
use crate::game::{AnyGame, Legal};
use crate::problem::cost_text;
use crate::query::{AnyModel, Status};
use crate::render::text::printable;
use crate::{Cost, Limits};

/// How long a search may take after each move, to see whether the game is lost.
const GLANCE: Duration = Duration::from_millis(150);

/// How long it may take for a hint or the best cost, unless `--timeout` says otherwise.
const PATIENCE: Duration = Duration::from_secs(5);

/// Each arrow key, its sign, and the names of the move that it makes.
const ARROWS: [(Key, &str, [&str; 2]); 4] = [
    (Key::ArrowUp, "↑", ["U", "up"]),
    (Key::ArrowDown, "↓", ["D", "down"]),
    (Key::ArrowLeft, "←", ["L", "left"]),
    (Key::ArrowRight, "→", ["R", "right"]),
];

const HELP: &str = "u undo, h hint, r restart, q quit";
const LOST: &str = "It cannot be solved from here.";

pub(super) fn run(options: &Options, model: &mut dyn AnyModel) -> Result<Status, Failure> {
    let query = options.query(Limits::new(), false);
    query.prepare(model)?;
    let mut limits = query.limits;
    limits.timeout.get_or_insert(PATIENCE);
    let game = &mut *model.game()?;
    let no_terminal =
        |error: io::Error| Failure::usage(format!("--play needs a terminal: {error}"));
    if !io::stdout().is_terminal() {
        return Err(no_terminal(io::Error::other("standard output is not one")));
    }
    let keyboard = Keyboard::open().map_err(no_terminal)?;

    let mut player = Player::new(game, limits)?;
    let mut screen = Screen::default();
    while !player.game.is_solved() {
        screen.show(&player.lines(player.prompt()))?;
        match keyboard.read().map_err(no_terminal)? {
            Key::CtrlC => return Ok(Status::Stopped),
            Key::Char('q' | 'Q' | '\x04') => return Ok(Status::Success),
            key => player.press(key)?,
        }
    }
    screen.show(&player.lines(Vec::new()))?;
    terminal::print(&player.verdict()?)?;
    Ok(Status::Success)
}

/// A game, with what its player sees of it.
struct Player<'a> {
    game: &'a mut dyn AnyGame,
    limits: Limits,
    start: usize,
    /// The legal moves that an arrow key makes, each with its place in [`ARROWS`].
    arrows: Vec<(usize, Legal)>,
    /// The others, which go by number.
    menu: Vec<Legal>,
    /// The number that is being typed, or 0.
    typed: usize,
    is_lost: bool,
    remark: String,
}

impl<'a> Player<'a> {
    fn new(game: &'a mut dyn AnyGame, limits: Limits) -> Result<Self, Failure> {
        let (arrows, menu, remark) = (Vec::new(), Vec::new(), String::new());
        let mut player =
            Self { game, limits, start: 0, arrows, menu, typed: 0, is_lost: false, remark };
        player.look()?;
        Ok(player)
    }

    /// Takes in a new state.
    fn look(&mut self) -> Result<(), Failure> {
        (self.arrows, self.menu) = (Vec::new(), Vec::new());
        for one in self.game.legal() {
            let is_its_name = |name: &&str| name.eq_ignore_ascii_case(&one.name);
            match ARROWS.iter().position(|(.., names)| names.iter().any(is_its_name)) {
                Some(arrow) if self.arrows.iter().all(|(taken, _)| *taken != arrow) => {
                    self.arrows.push((arrow, one));
                }
                _ => self.menu.push(one),
            }
        }
        // A move that can be undone loses nothing.
        let made = self.game.history().names.len();
        if made == 0 || !self.game.can_undo_moves() {
            let glance = self.limits.clone().timeout(GLANCE);
            self.is_lost = self.game.cost_to_go(made, &glance)? == Ok(None);
        }
        Ok(())
    }

    fn press(&mut self, key: Key) -> Result<(), Failure> {
        let typed = std::mem::take(&mut self.typed);
        self.remark.clear();
        match key {
            Key::Char(digit @ '0'..='9') => {
                let number = typed * 10 + usize::from(digit as u8 - b'0');
                if number * 10 > self.menu.len() {
                    return self.choose(number);
                }
                self.typed = number;
                return Ok(());
            }
            Key::Enter if typed > 0 => return self.choose(typed),
            Key::Backspace if typed > 0 => return Ok(()),
            Key::Char('h' | 'H' | '?') => return self.hint(),
            Key::Char('u' | 'U') | Key::Backspace => self.game.undo(),
            Key::Char('r' | 'R') => {
                self.start = (self.start + 1) % self.game.starts();
                self.game.restart(self.start);
            }
            key => match self.arrows.iter().position(|(arrow, _)| ARROWS[*arrow].0 == key) {
                Some(place) => self.game.play(self.arrows.swap_remove(place).1),
                None => self.remark = "That key makes no legal move.".into(),
            },
        }
        self.look()
    }

    fn choose(&mut self, number: usize) -> Result<(), Failure> {
        if (1..=self.menu.len()).contains(&number) {
            self.game.play(self.menu.swap_remove(number - 1));
            return self.look();
        }
        self.remark = format!("There is no move {number}.");
        Ok(())
    }

    fn hint(&mut self) -> Result<(), Failure> {
        match self.game.hint(&self.limits)? {
            Ok(Some(name)) => self.remark = format!("Hint: {}", printable(&name)),
            Ok(None) => self.is_lost = true,
            Err(stop) => self.remark = format!("No hint: the search was stopped ({stop})."),
        }
        Ok(())
    }

    /// The legal moves with their keys, what there is to say, and the other keys.
    fn prompt(&self) -> Vec<String> {
        let (rows, columns) = window();
        let arrows = self.arrows.iter().map(|(arrow, one)| (ARROWS[*arrow].1.to_owned(), one));
        let menu = (1..).zip(&self.menu).map(|(number, one)| (format!("{number})"), one));
        let mut lines = vec![String::new()];
        for (key, one) in arrows.chain(menu) {
            let entry = format!("{key} {}   ", printable(&one.name).replace('\n', " "));
            match lines.last_mut() {
                Some(line) if measure_text_width(&format!("{line}{entry}")) < columns => {
                    line.push_str(&entry);
                }
                _ => lines.push(entry),
            }
        }
        if lines.len() > rows / 2 {
            lines.truncate(rows / 2);
            lines.push(format!("… and so on, up to {})", self.menu.len()));
        }
        lines.push(match self.typed {
            0 if self.is_lost && self.remark.is_empty() => LOST.into(),
            0 => self.remark.replace('\n', " "),
            typed => format!("{typed}: type another digit, or Enter."),
        });
        lines.push(HELP.into());
        lines
    }

    /// The score, as much of the board as fits, and then `prompt`.
    fn lines(&self, prompt: Vec<String>) -> Vec<String> {
        let (made, score) = (self.game.history().names.len(), self.game.score());
        let mut lines = vec![format!("move {made}, {}", self.score_text(score))];
        let (rows, columns) = window();
        let rows = rows.saturating_sub(prompt.len() + 3).max(1);
        match self.game.picture().filter(|(scene, _)| scene.network.is_none()) {
            Some((scene, pieces)) => lines.extend(animate::board(&scene, &pieces, rows, columns)),
            None => {
                lines.extend(printable(&self.game.describe()).lines().take(rows).map(String::from));
            }
        }
        lines.push(String::new());
        lines.extend(prompt);
        lines
    }

    /// The player's score beside the best.
    fn verdict(&self) -> Result<String, Failure> {
        let scale = self.game.scale();
        let best = match self.game.least_cost(&self.limits)? {
            Ok(Some(least)) if least == self.game.history().cost() => "That is the best".into(),
            Ok(Some(least)) => format!("The best is {}", cost_text(scale.flip(least), scale.unit)),
            Ok(None) => "The search found no solution, so --check the model".into(),
            Err(stop) => format!("The search for the best was stopped ({stop})"),
        };
        Ok(format!("Solved, with {}. {best}.\n", self.score_text(self.game.score())))
    }

    fn score_text(&self, score: Cost) -> String {
        let scale = self.game.scale();
        let measure = if scale.ceiling.is_some() { "profit" } else { "cost" };
        format!("{measure} {}", cost_text(score, scale.unit))
    }
}
