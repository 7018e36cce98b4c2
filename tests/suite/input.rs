//! The rules that all readers share, through `Rows` and `Scanner`.

use statesearch::board::Position;
use statesearch::input::{InputError, Rows, Scanner, csv};

fn drawn(rows: &Rows) -> String {
    let row =
        |row| (0..rows.columns()).map(|column| rows.get(Position::new(row, column))).collect();
    (0..rows.rows()).map(row).collect::<Vec<String>>().join("/")
}

/// The board or the error, and then each note.
fn read(text: &str, alphabet: &str) -> String {
    match Rows::parse(text, alphabet) {
        Ok(rows) => [vec![drawn(&rows)], rows.notes().messages()].concat().join(" + "),
        Err(error) => error.to_string(),
    }
}

#[test]
fn one_board_in_many_hands() {
    for (text, note) in [
        ("001\n100", None),
        ("\"0\",\"0\",\"1\"\n\"1\",\"0\",\"0\"", None),
        ("'0' '0' '1'\n'1' '0' '0'", None),
        ("\"001\"\n\"100\"", None),
        ("0.0;0.0;1.0\n1.0;0.0;0.0", None),
        ("sep=,\n0.00e+00,0,1E+00\n1,0,0", None),
        ("[[0 0 1]\n [1 0 0]]", None),
        ("[0,0,1],\n[1,0,0]", None),
        ("[\"001\", \"100\"]", None),
        ("np.array([[0, 0, 1],\n  [1, 0, 0]])", Some("line 1: skipped as a label")),
        ("vec![vec![0, 0, 1], vec![1, 0, 0]];", Some("line 1: skipped as a label")),
        ("# a comment\n001\n// and another\n100", Some("line 4: the gap above")),
        ("board = [\n[0,0,1],\n[1,0,0]]", Some("line 1: skipped as a label: \"board =\"")),
        ("int[][] b = {{0,0,1},{1,0,0}};", Some("line 1: skipped as a label")),
        ("{\"board\": [[0,0,1],[1,0,0]]}", Some("line 1: skipped as a label")),
        ("Input: grid = [[0,0,1],[1,0,0]]\nOutput: 11", Some("line 1: skipped as a label")),
        ("board: 001\n100", Some("line 1: skipped as a label")),
        ("001  <- the robot starts here\n100", None),
        ("0 0 1 #top\n1 0 0 // bottom", None),
        ("2 3 # height and width\n001\n100", None),
        ("[[0,0,1], # top row\n [1,0,0]]", None),
        ("Level 1\n2 3\n001\n100", Some("line 1: skipped as a title: \"Level 1\"")),
        ("left,middle,right\n0,0,1\n1,0,0", Some("line 1: skipped as a title")),
        ("0,0,1,\n1,0,0,", None),
        ("0,0,1\n,,\n1,0,0", Some("line 3: the gap above")),
    ] {
        let found: String = read(text, "01");
        match note {
            Some(note) => {
                assert!(found.starts_with(&format!("001/100 + {note}")), "{text:?}: {found}")
            }
            None => assert_eq!(found, "001/100", "{text:?}"),
        }
    }
}

#[test]
fn what_might_be_data_is_never_dropped() {
    for (text, expected) in [
        ("NaN,0,1\n1,0,0\n0,0,0", "line 1, column 1: unexpected \"NaN\""),
        ("1,0,0\n0,0,0\nnull,0,1", "line 3, column 1: unexpected \"null\""),
        ("000\n0<img/src=x>", "line 2, column 2: unexpected \"<\""),
        ("first 0011\n0000\n0000", "line 1, column 1: unexpected \"first\""),
        ("0,0,,0\n0,0,,0", "line 1, column 5: a cell is empty"),
        (",1,1\n0,0,0", "line 1, column 1: a cell is empty"),
        (",0,0\n,0,0", "line 1, column 1: a cell is empty"),
        ("0\t\t0\n0\t\t0", "line 1, column 3: a cell is empty"),
        ("\"0\",\"\",\"0\"", "line 1, column 6: a cell is empty"),
        ("10 11 01", "line 1, column 1: unexpected \"10\""),
        ("2\n00\n00\n7", "line 4: there is more after the 2 rows"),
        (
            "<?xml version=\"1.0\"?>\n<a>0</a>",
            "line 1: this seems to be XML; expected one of the formats",
        ),
    ] {
        let found: String = read(text, "01");
        assert!(found.starts_with(expected), "{text:?}: {found}");
    }
    assert!(read("10 20 30", "0123456789").contains("unexpected \"10\""));
}

#[test]
fn a_space_in_the_alphabet_is_a_cell() {
    assert_eq!(read(" # \n#  \n", "# "), " # /#  ");
    assert_eq!(read("###\n   \n#\n", "# "), "###/   /#  ");
    assert_eq!(read("2 3\n#\n #", "# "), "#  / # ");
    assert_eq!(read("# #  <- door\n###", "# "), "# #/###");
}

#[test]
#[should_panic = "beyond the last column"]
fn a_row_does_not_run_on_into_the_next() {
    Rows::parse("00\n11", "01").unwrap().get(Position::new(0, 2));
}

/// Two numbers, then that many rows, then a line of numbers.
fn judge(text: &str) -> Result<(String, Vec<f64>), InputError> {
    let mut input = Scanner::new(text);
    let (height, width) = (input.number("the height")?, input.number("the width")?);
    let board: Rows = input.rows(height, width, ".#")?;
    let tolls: Vec<f64> = input.line("a toll")?;
    input.finish().map(|()| (drawn(&board), tolls))
}

#[test]
fn the_scanner_reads_what_it_is_told_comes_next() {
    for text in [
        "2 3\n..#\n#..\n10 2.5 -3\n",
        "\u{feff}2\r\n3\r\n\r\n. . #\r\n# . .\r\n10\t\t2.5\t-3",
        "My test\n2 3 # the size\n..#  <- top\n#..\n// tolls\n10, 2.5, -3e0 these are tolls\n",
        "n = 2, m = 3\nboard = [\"..#\",\n \"#..\"]\ntolls = [10, 2.5, -3]",
        "\"2\",\"3.0\"\n.,.,#\n#,.,.\n10;2.5;-3",
    ] {
        assert_eq!(judge(text), Ok(("..#/#..".into(), vec![10.0, 2.5, -3.0])), "{text:?}");
    }
    for (text, expected) in [
        ("", "line 1: the input ends where the height should follow"),
        ("2.5 3", "line 1, column 1: the height must be a whole number, not \"2.5\""),
        ("NaN 3\n..#", "line 1, column 1: the height must be a whole number"),
        ("2 -3", "line 1, column 3: the width is out of range"),
        ("2,,3", "line 1, column 3: a cell is empty"),
        ("2 3\n..#\n", "line 1: the size is given as 2x3, but 1 rows follow"),
        ("1 99999999999\n.", "line 2: the size line gives"),
        ("2 3\n..#\n#?.\n1", "line 3, column 2: unexpected \"?\""),
        ("1 1\n.\n1 inf", "line 3, column 3: a toll must be a number"),
        ("1 1\n.\n1,5 2,5", "line 3, column 1: \"1,5\" may be one number or two"),
        ("1 1\n.\n1\n2", "line 4, column 1: there is more than expected: \"2\""),
        ("<html>", "line 1: this seems to be a web page"),
    ] {
        let error: String = judge(text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{text:?}: {error}");
    }
}

#[test]
fn the_scanner_reads_words_and_counts() {
    let mut input = Scanner::new("\"New York\" 3\n1 2\n3 Oslo\n");
    assert_eq!(input.word("a city"), Ok("New York"));
    let count: usize = input.number("the count").unwrap();
    assert_eq!(input.numbers::<u8>(count, "a day"), Ok(vec![1, 2, 3]));
    assert_eq!((input.is_at_end(), input.word("a city")), (false, Ok("Oslo")));
    assert!(input.is_at_end());
    assert_eq!(input.error("too far").to_string(), "line 3: too far");
    assert!(input.numbers::<u8>(usize::MAX, "a day").is_err());
}

#[test]
fn csv_is_read_as_its_standard_says() {
    let records = csv("a,\"two\r\nlines\",#3\r\n\r\n\"say \"\"b\"\"\",,c,,\r\n").unwrap();
    let found =
        Vec::from_iter(records.iter().map(|record| (record.line, Vec::from_iter(record.cells()))));
    assert_eq!(found, [(1, vec!["a", "two\r\nlines", "#3"]), (4, vec!["say \"b\"", "", "c"])]);
    let error = csv("a,b\nc,\"d\ne,f\n").unwrap_err();
    assert_eq!(error.to_string(), "line 2: a quote is never closed");
}
