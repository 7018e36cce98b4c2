//! JSON objects, with their fields in the order of writing.

use serde_json::Value;

use super::Output;
use crate::render::figure::json_text;
use crate::{Cost, DEAD_END, Stop};

/// An object that is being written.
pub(crate) struct Object<'a, 'o> {
    out: &'a mut Output<'o>,
    is_empty: bool,
}

/// An array that is being written.
pub(crate) struct Array<'a, 'o> {
    out: &'a mut Output<'o>,
    is_empty: bool,
}

impl Output<'_> {
    /// An object on a line of its own, with the instance's label round its `fields`.
    pub fn json_line(&mut self, fields: impl FnOnce(&mut Object<'_, '_>)) {
        let label = self.label;
        self.object(|json| {
            label.iter().for_each(|label| json.field("instance", label.number.to_string()));
            fields(json);
            for (key, value) in label.iter().flat_map(|label| label.fields()) {
                json.field(key, value);
            }
        });
        self.put("\n");
    }

    fn object(&mut self, fields: impl FnOnce(&mut Object<'_, '_>)) {
        self.put("{");
        fields(&mut Object { out: self, is_empty: true });
        self.put("}");
    }
}

impl Object<'_, '_> {
    pub fn field(&mut self, key: &str, value: impl Into<Value>) {
        self.key(key);
        self.out.put(&json_text(&value.into()));
    }

    pub fn list(&mut self, key: &str, values: impl IntoIterator<Item: Into<Value>>) {
        self.array(key, |array| values.into_iter().for_each(|value| array.value(value.into())));
    }

    pub fn array(&mut self, key: &str, items: impl FnOnce(&mut Array<'_, '_>)) {
        self.key(key);
        self.out.put("[");
        items(&mut Array { out: self.out, is_empty: true });
        self.out.put("]");
    }

    /// Says why the work stopped, if it did.
    pub fn reason(&mut self, stop: Option<Stop>) {
        stop.into_iter().for_each(|stop| self.field("reason", stop.to_string()));
    }

    fn key(&mut self, key: &str) {
        for part in [comma(&mut self.is_empty), "\"", key, "\":"] {
            self.out.put(part);
        }
    }
}

impl Array<'_, '_> {
    pub fn object(&mut self, fields: impl FnOnce(&mut Object<'_, '_>)) {
        self.out.put(comma(&mut self.is_empty));
        self.out.object(fields);
    }

    fn value(&mut self, value: Value) {
        self.out.put(comma(&mut self.is_empty));
        self.out.put(&json_text(&value));
    }
}

/// What goes before the next field or item.
fn comma(is_empty: &mut bool) -> &'static str {
    if std::mem::take(is_empty) { "" } else { "," }
}

/// Whole costs stay integers, exact to 64 bits.
pub(crate) fn cost_value(cost: Cost, unit: Cost) -> Value {
    let unit: Cost = unit.max(1);
    match cost {
        DEAD_END => Value::Null,
        _ if cost.is_multiple_of(unit) => (cost / unit).into(),
        _ => (cost as f64 / unit as f64).into(),
    }
}
