//! The timing of an SVG's animations.

use super::short;

/// Maps frames to seconds.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub first_frame: f64,
    pub per_frame: f64,
    pub total: f64,
}

impl Clock {
    /// An element that animates an attribute through values at these seconds, for ever.
    pub fn animate(self, element: &str, attributes: &str, keys: &[(f64, String)]) -> String {
        let (Some((_, first)), Some((_, last))) = (keys.first(), keys.last()) else {
            return String::new();
        };
        if keys.iter().all(|(_, value)| value == first) {
            return String::new();
        }
        let times: String = keys
            .iter()
            .map(|(time, _)| format!("{};", ((time / self.total) * 1e6).round() / 1e6))
            .collect();
        let values: String = keys.iter().map(|(_, value)| format!("{value};")).collect();
        let total = short(self.total);
        format!(
            r#"<{element} {attributes} dur="{total}s" repeatCount="indefinite" keyTimes="0;{times}1" values="{first};{values}{last}"/>"#
        )
    }

    /// Shows the element that holds it only from one time to another.
    pub fn visible(self, from: f64, until: f64) -> String {
        let keys = [
            (0.0, u8::from(from <= 0.0)),
            (from.max(0.0), 1),
            (until.min(self.total), u8::from(until >= self.total)),
        ];
        self.animate(
            "animate",
            r#"attributeName="opacity" calcMode="discrete""#,
            &keys.map(|(time, value)| (time, value.to_string())),
        )
    }

    pub fn at(self, frame: f64) -> f64 {
        self.first_frame + frame * self.per_frame
    }
}
