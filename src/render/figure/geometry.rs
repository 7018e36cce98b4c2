//! Points, rectangles and curves.
//!
//! Only arithmetic and square roots are used. Those round alike on every machine, so a graph gets
//! the same layout everywhere.

pub(super) type Point = (f64, f64);

/// Never 0, so it is safe to divide by.
pub(super) fn gap(a: Point, b: Point) -> f64 {
    (square(a.0 - b.0) + square(a.1 - b.1)).sqrt().max(1e-9)
}

pub(super) fn square(number: f64) -> f64 {
    number * number
}

#[derive(Clone, Copy)]
pub(super) struct Rectangle {
    pub centre: Point,
    /// Half of its width, and half of its height.
    pub reach: Point,
}

impl Rectangle {
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.centre.0 - other.centre.0).abs() < self.reach.0 + other.reach.0
            && (self.centre.1 - other.centre.1).abs() < self.reach.1 + other.reach.1
    }

    /// Whether it lies between the origin and `corner`.
    pub fn is_within(&self, corner: Point) -> bool {
        let Self { centre: (x, y), reach } = *self;
        (reach.0..=corner.0 - reach.0).contains(&x) && (reach.1..=corner.1 - reach.1).contains(&y)
    }
}

/// A parabola from `a` to `b`, whose middle lies `bend` to the right of the straight line.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    pub a: Point,
    pub b: Point,
    pub bend: f64,
}

impl Curve {
    pub fn straight(a: Point, b: Point) -> Self {
        Self { a, b, bend: 0.0 }
    }

    /// The point that is `share` of the way along the straight line, and `aside` to its right.
    pub fn beside(&self, share: f64, aside: f64) -> Point {
        let (x, y, aside) = (self.b.0 - self.a.0, self.b.1 - self.a.1, aside / gap(self.a, self.b));
        (self.a.0 + x * share - y * aside, self.a.1 + y * share + x * aside)
    }

    pub fn at(&self, share: f64) -> Point {
        self.beside(share, 4.0 * self.bend * share * (1.0 - share))
    }

    /// The point of the curve that is level with `point`, which is about the nearest to it.
    pub fn nearest(&self, point: Point) -> Point {
        let (x, y) = (self.b.0 - self.a.0, self.b.1 - self.a.1);
        let ahead = (point.0 - self.a.0) * x + (point.1 - self.a.1) * y;
        self.at((ahead / square(gap(self.a, self.b))).clamp(0.0, 1.0))
    }

    /// Whether the straight lines between their ends cross. To share an end is not to cross.
    pub fn crosses(&self, other: &Self) -> bool {
        let separates = |Self { a, b, .. }: &Self, ends: &Self| {
            let side = |(x, y): Point| (b.0 - a.0) * (y - a.1) - (b.1 - a.1) * (x - a.0);
            side(ends.a) * side(ends.b) < 0.0
        };
        separates(self, other) && separates(other, self)
    }
}
