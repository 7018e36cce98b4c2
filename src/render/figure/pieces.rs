//! The pieces of a playback as animated SVG.

use super::clock::Clock;
use super::drawing::Drawing;
use super::geometry::Point;
use super::motion::{Key, Track, tracks};
use super::{Playback, short};

impl Drawing<'_> {
    pub fn pieces(&self, playback: &Playback, clock: Clock) -> String {
        // The way between two sampled frames is not known, and a straight one may cross a wall.
        let mode = if playback.is_sampled { "discrete" } else { "linear" };
        tracks(playback, self).iter().map(|track| self.piece(track, clock, mode)).collect()
    }

    fn piece(&self, Track { piece, keys }: &Track<'_>, clock: Clock, mode: &str) -> String {
        let animate = |element, attributes: &str, value: &dyn Fn(&Key) -> String| {
            let all: Vec<_> = keys.iter().map(|key| (clock.at(key.time), value(key))).collect();
            // A key between two equal ones says nothing.
            let is_needed = |&(n, (_, value)): &(usize, &(f64, String))| {
                n == 0
                    || all[n - 1].1 != *value
                    || all.get(n + 1).is_none_or(|next| next.1 != *value)
            };
            let needed: Vec<_> =
                all.iter().enumerate().filter(is_needed).map(|(_, key)| key.clone()).collect();
            let attributes = format!(r#"{attributes} calcMode="{mode}""#);
            (value(&keys[0]), clock.animate(element, &attributes, &needed))
        };
        let transform = |kind, value| {
            animate(
                "animateTransform",
                &format!(r#"attributeName="transform" type="{kind}""#),
                value,
            )
        };
        let (place, slide) =
            transform("translate", &|key| format!("{} {}", short(key.x), short(key.y)));
        let (_, turn) = transform("rotate", &|key| short(key.angle).to_string());
        let (mut sides, mut resize) = (String::new(), String::new());
        for (name, share, is_across) in
            [("x", -0.5, true), ("y", -0.5, false), ("width", 1.0, true), ("height", 1.0, false)]
        {
            let side = |key: &Key| {
                let (cells, cell) =
                    if is_across { (key.width, self.cell_width) } else { (key.height, 1.0) };
                (cells - 0.16).max(0.0) * cell
            };
            let (first, change) =
                animate("animate", &format!(r#"attributeName="{name}""#), &|key| {
                    short(share * side(key)).to_string()
                });
            sides += &format!(r#" {name}="{first}""#);
            resize += &change;
        }
        let class = if piece.is_hero { "piece hero" } else { "piece" };
        let corner = if piece.is_hero && piece.label.is_empty() { 0.42 } else { 0.16 };
        let label = self.label("tag", (0.0, 0.0), &piece.label);
        let finder = self.finder().filter(|_| piece.is_hero).unwrap_or_default();
        let body = match keys.last().filter(|_| !piece.shape.is_empty()) {
            // The piece is as last seen, so it is turned back to how it began.
            Some(last) => {
                let block = |(x, y): Point| {
                    let (x, y) = (short(x - last.x - 0.48), short(y - last.y - 0.48));
                    format!(r#"<rect x="{x}" y="{y}" width="0.96" height="0.96" rx="0.16"/>"#)
                };
                let blocks = String::from_iter(piece.cells().map(|at| block(self.point(at))));
                format!(r#"<g transform="rotate({})">{blocks}</g>"#, 0.0 - last.angle)
            }
            None => format!(r#"<rect{sides} rx="{corner}">{resize}</rect>"#),
        };
        format!(
            r#"<g class="{class}" transform="translate({place})">{slide}<g>{turn}{body}</g>{label}{finder}</g>"#
        )
    }
}
