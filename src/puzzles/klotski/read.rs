//! Layouts whose characters are the names of pieces, or their kinds.

use statesearch::board::Position;
use statesearch::input::{self, Entries, Entry, Format, InputError, Notes};

use super::super::lettered::{self, Block, FromLetters, Lettered, Name};
use super::{COLUMNS, EXIT, Klotski, Metric, ROWS, cell};

/// A height and a width.
type Shape = (usize, usize);

const SQUARE: Shape = (2, 2);
const SINGLE: Shape = (1, 1);

/// The two halves of a pair that is drawn with arrows, and its shape.
const ARROWS: [(char, char, Shape); 2] = [('^', 'v', (2, 1)), ('<', '>', (1, 2))];

impl Klotski {
    /// The formats.
    pub const FORMATS: &[Format<Self, Metric>] = &[
        Format { name: "rows", read: lettered::in_rows },
        Format { name: "lines", read: lettered::on_lines },
        Format { name: "json", read: lettered::in_arrays },
        Format { name: "table", read: lettered::in_table },
    ];

    /// Reads boards in any of the [formats](Self::FORMATS). The first of `@`, `.`, `_`, `0` and `-`
    /// that a board has is empty. Any other character is a rectangular piece, or a kind of piece.
    /// The 2×2 must leave; of several, the one called `A`.
    pub fn parse_all(text: &str, metric: Metric) -> Entries<Self> {
        input::read(text, Self::FORMATS, &metric, None).entries
    }
}

impl FromLetters for Klotski {
    type Options = Metric;

    const SIZE: Shape = (ROWS, COLUMNS);
    const IS_ANY_SHAPE: bool = false;
    const BESIDE: [&str; 2] = ["level", "moves"];

    fn from_letters(
        mut board: Lettered,
        &metric: &Metric,
        _: &mut Notes,
    ) -> Result<Entry<Self>, InputError> {
        // Our pictures have a `+` on the empty cells that the 2×2 must reach.
        let exit = Block { name: '+'.into(), corner: EXIT, height: 2, width: 2 };
        let is_in_exit = |at: Position| exit.cells(EXIT).any(|own| own == at);
        let mut pluses = Position::all(ROWS, COLUMNS).filter(|&at| name(&board, at) == exit.name);
        if pluses.all(is_in_exit) && !"@_".chars().any(|mark| board.has(mark)) {
            board
                .cells
                .iter_mut()
                .filter(|name| name.is_in("+"))
                .for_each(|name| *name = '.'.into());
        }
        let Some(empty) = "@._0-".chars().find(|&mark| board.has(mark)).map(Name::from) else {
            return Err(board.error(0, "no cell is empty: write `@` or `.`"));
        };
        let mut blocks = blocks(&board, empty)?;
        let squares =
            Vec::from_iter(blocks.iter().filter(|block| (block.height, block.width) == SQUARE));
        let called = |mark: &str| squares.iter().find(|block| block.name.is_in(mark));
        let big = match (called("A").or(called("a")), &squares[..]) {
            (Some(block), _) | (_, [block]) => block.corner,
            (_, []) => return Err(board.error(0, "the board needs a 2x2 piece")),
            _ => {
                return Err(board.error(0, "of several 2x2 pieces, call the one that must leave A"));
            }
        };
        blocks.sort_by_key(|block| block.corner != big);
        let is_shared =
            |block: &Block| blocks.iter().filter(|other| other.name == block.name).count() > 1;
        if blocks.iter().any(is_shared) {
            (1..).zip(&mut blocks).for_each(|(number, block)| block.name = Name::numbered(number));
        }
        let mut entry = Entry::new(Self::new(blocks, metric));
        entry.title = board.field("level").map(String::from);
        entry.stated.optimum = match board.field("moves") {
            Some(word) if word.eq_ignore_ascii_case("unsolvable") => Some(f64::INFINITY),
            _ => {
                board.number("moves")?.map(|moves| moves as f64).filter(|_| metric == Metric::Moves)
            }
        };
        Ok(entry)
    }
}

fn name(board: &Lettered, at: Position) -> Name {
    board.cells[cell(at) as usize]
}

/// The pieces, in reading order. A character is the name of one piece, unless the board has arrows
/// or can only be read by kind.
fn blocks(board: &Lettered, empty: Name) -> Result<Vec<Block>, InputError> {
    let (mut blocks, mut arrows) = (Vec::new(), Vec::new());
    for (first, second, (height, width)) in ARROWS {
        let cells = |mark: char| {
            Position::all(ROWS, COLUMNS).filter(move |&at| name(board, at) == mark.into())
        };
        let far = |at: Position| Position::new(at.row + height - 1, at.column + width - 1);
        if board.has(first) && cells(first).map(far).eq(cells(second)) {
            blocks.extend(cells(first).map(|corner| Block {
                name: first.into(),
                corner,
                height,
                width,
            }));
            arrows.extend([first, second].map(Name::from));
        }
    }
    let is_piece = |name: Name| name != empty && !arrows.contains(&name);
    let mut kinds = Vec::from_iter(board.cells.iter().copied().filter(|&name| is_piece(name)));
    kinds.sort_unstable();
    kinds.dedup();
    let shapes: &[Shape] =
        if arrows.is_empty() { &[SQUARE, SINGLE, (2, 1), (1, 2)] } else { &[SQUARE, SINGLE] };
    blocks.extend(match (board.blocks(is_piece), &by_kind(board, &kinds, shapes)[..]) {
        (Ok(named), _) if arrows.is_empty() => named,
        (_, [only]) => only.clone(),
        (Err(_), [_, _, ..]) => {
            return Err(
                board.error(0, "the kinds of piece fit in several ways; give each piece a letter")
            );
        }
        (named, _) => named?,
    });
    blocks.sort_by_key(|block| cell(block.corner));
    Ok(blocks)
}

/// Every way to cut the board into pieces, if each of `kinds` stands for a different shape and
/// one of them for the 2×2.
fn by_kind(board: &Lettered, kinds: &[Name], shapes: &[Shape]) -> Vec<Vec<Block>> {
    let Some((&kind, others)) = kinds.split_first() else {
        return if shapes.contains(&SQUARE) { Vec::new() } else { vec![Vec::new()] };
    };
    let mut ways = Vec::new();
    for &shape in shapes {
        let Some(pieces) = cut(board, kind, shape) else { continue };
        let unused = Vec::from_iter(shapes.iter().copied().filter(|&other| other != shape));
        ways.extend(
            by_kind(board, others, &unused).iter().map(|rest| [&pieces[..], rest].concat()),
        );
    }
    ways
}

/// The cells of one kind as pieces of one shape, if they can be cut so.
fn cut(board: &Lettered, kind: Name, (height, width): Shape) -> Option<Vec<Block>> {
    let mut left =
        Vec::from_iter(Position::all(ROWS, COLUMNS).filter(|&at| name(board, at) == kind));
    let mut pieces = Vec::new();
    while let Some(&corner) = left.first() {
        let piece = Block { name: kind, corner, height, width };
        for at in piece.cells(corner) {
            left.remove(left.iter().position(|&other| other == at)?);
        }
        pieces.push(piece);
    }
    Some(pieces)
}
