//! Reading a list of moves. Only the legal moves have names, so reading a list is playing it.

use std::cmp::Reverse;

use super::{AnyGame, Legal};

/// Quotes and brackets are among them, so that a JSON array is a list too.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;\"'[]".contains(c)
}

/// Plays the moves in `text`. If one is not legal, it stops before it, and returns its first word.
pub(super) fn follow<'a>(game: &mut dyn AnyGame, text: &'a str) -> Option<&'a str> {
    // In a list with separators, an illegal diagonal `DR` must not pass for `D` and then `R`.
    let is_separated =
        text.trim_matches(is_separator).contains(is_separator) && !game.runs_steps_together();
    let (mut rest, mut legal) = (text, game.legal());
    while let Some(first) = rest.chars().next() {
        let fits = |one: &&Legal| {
            let after = after_name(rest, &one.name);
            after
                .is_some_and(|after| !is_separated || after.chars().next().is_none_or(is_separator))
        };
        let merit = |one: &&Legal| (one.name.len(), rest.starts_with(&one.name), Reverse(one.cost));
        match legal.iter().filter(fits).max_by_key(merit).map(|one| one.number) {
            Some(number) => {
                rest = &rest[legal[number].name.len()..];
                game.play(legal.swap_remove(number));
                legal = game.legal();
            }
            None if is_separator(first) => rest = &rest[first.len_utf8()..],
            None => return rest.split(is_separator).next(),
        }
    }
    None
}

/// What follows `name`, if `text` begins with it. A name of one letter may be in either case.
fn after_name<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let (head, after) = text.split_at_checked(name.len()).filter(|_| !name.is_empty())?;
    (head == name || (name.len() == 1 && head.eq_ignore_ascii_case(name))).then_some(after)
}
