//! The journal of a work folder: text that says whose folder it is, and which layers are whole.
//!
//! It is only ever appended to. A line counts once its newline is there, and so a layer is recorded
//! either wholly or not at all.

use super::digest;
use crate::capability::Storable;
use crate::run::{Aim, Halt};

const TITLE: &str = "statesearch work folder, version ";

/// Version 2 only adds [`Record::successors`], so a folder that needs none is still of version 1.
const LATEST: u64 = 2;

/// The characters of an identity that are written out, for people to read.
const LABEL: usize = 200;

/// What a folder is for: which puzzle, and whether to solve or to explore it.
#[derive(Clone)]
pub struct Purpose {
    pub aim: Aim,
    /// The digest of the puzzle.
    pub puzzle: u64,
    pub label: String,
}

impl Purpose {
    pub fn of(problem: &impl Storable, aim: Aim) -> Result<Self, Halt> {
        Ok(Self::new(aim, digest::of_puzzle(problem)?, &problem.identity()))
    }

    fn new(aim: Aim, puzzle: u64, identity: &str) -> Self {
        let plain = identity.chars().map(|c| if c.is_control() { ' ' } else { c });
        Self { aim, puzzle, label: plain.take(LABEL).collect() }
    }

    /// The first two lines of a journal.
    pub fn opening(&self, version: u64) -> String {
        format!("{TITLE}{version}\n{}", self.line())
    }

    pub fn line(&self) -> String {
        let question = if self.aim == Aim::Solve { "solve" } else { "explore" };
        with_checksum(&format!("{question} {:016x} {}", self.puzzle, self.label))
    }

    pub fn parse(line: &[u8]) -> Option<Self> {
        let (question, rest) = verified(line)?.split_once(' ')?;
        let (puzzle, label) = rest.split_once(' ')?;
        let aim: Aim = match question {
            "solve" => Aim::Solve,
            "explore" => Aim::Explore,
            _ => return None,
        };
        Some(Self::new(aim, u64::from_str_radix(puzzle, 16).ok()?, label))
    }

    /// How `other` differs, as the rest of a sentence about it.
    pub fn mismatch(&self, other: &Self) -> Option<String> {
        let verb = |purpose: &Self| if purpose.aim == Aim::Solve { "solving" } else { "exploring" };
        if other.puzzle != self.puzzle && other.label != self.label {
            Some(format!("has another puzzle: {:?}, not {:?}", other.label, self.label))
        } else if other.puzzle != self.puzzle {
            Some("has another puzzle: its start or its identity differs".into())
        } else {
            (other.aim != self.aim)
                .then(|| format!("is for {} this puzzle, not {} it", verb(other), verb(self)))
        }
    }
}

/// A whole layer.
#[derive(Clone, Copy)]
pub struct Record {
    pub states: u64,
    /// The length of its file.
    pub bytes: u64,
    /// The digest of the rules at its first states.
    pub rules: u64,
    /// For a puzzle with no identity: a digest of all the successors that it was made from.
    pub successors: Option<u64>,
}

impl Record {
    pub fn line(&self, depth: usize) -> String {
        let Self { states, bytes, rules, successors } = self;
        let line = format!("layer {depth} states {states} bytes {bytes} rules {rules:016x}");
        let more = successors.map(|digest| format!(" successors {digest:016x}"));
        with_checksum(&(line + &more.unwrap_or_default()))
    }

    fn parse(line: &[u8], depth: usize) -> Option<Self> {
        let mut parts = verified(line)?.split(" successors ");
        let words: Vec<&str> = parts.next()?.split(' ').collect();
        let ["layer", number, "states", states, "bytes", bytes, "rules", rules] = words[..] else {
            return None;
        };
        let (states, bytes) = (states.parse().ok()?, bytes.parse().ok()?);
        let rules = u64::from_str_radix(rules, 16).ok()?;
        let successors = parts.next().map(|hex| u64::from_str_radix(hex, 16)).transpose().ok()?;
        (number.parse() == Ok(depth)).then_some(Self { states, bytes, rules, successors })
    }
}

fn with_checksum(text: &str) -> String {
    format!("{:08x} {text}\n", crc32fast::hash(text.as_bytes()))
}

/// The text of a line, if it is whole and its checksum is right.
fn verified(line: &[u8]) -> Option<&str> {
    let line = std::str::from_utf8(line).ok()?;
    let text = line.get(9..)?.strip_suffix('\n')?;
    (with_checksum(text) == line).then_some(text)
}

/// A power cut can leave zeros in place of any part of the line that was being written.
fn before_power_cut(text: &[u8]) -> &[u8] {
    let zero = text.iter().position(|&byte| byte == 0).unwrap_or(text.len());
    let lines_after = text[zero..].iter().filter(|&&byte| byte == b'\n').count();
    if lines_after <= 1 { &text[..zero] } else { text }
}

/// The layers in a journal, and the length of its whole lines. The error is the rest of a sentence
/// about the folder.
pub fn read(text: &[u8], purpose: &Purpose) -> Result<(Vec<Record>, usize), String> {
    let text = before_power_cut(text);
    if (1..=LATEST).any(|version| purpose.opening(version).as_bytes().starts_with(text)) {
        return Ok((Vec::new(), 0));
    }
    let unreadable = |line: usize| format!("is damaged: line {line} of its journal cannot be read");
    let whole = text.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
    let mut lines = text[..whole].split_inclusive(|&byte| byte == b'\n');
    let version = |line: &[u8]| -> Option<u64> {
        std::str::from_utf8(line).ok()?.strip_prefix(TITLE)?.strip_suffix('\n')?.parse().ok()
    };
    match lines.next().and_then(version) {
        Some(1..=LATEST) => {}
        Some(later) if later > LATEST => {
            return Err(format!(
                "is of a later version, {later}; this release reads up to version {LATEST}"
            ));
        }
        _ => return Err(unreadable(1)),
    }
    let theirs: Purpose = lines.next().and_then(Purpose::parse).ok_or_else(|| unreadable(2))?;
    if let Some(mismatch) = purpose.mismatch(&theirs) {
        return Err(mismatch);
    }
    let record = |(depth, line)| Record::parse(line, depth).ok_or_else(|| unreadable(depth + 3));
    let records: Vec<Record> = lines.enumerate().map(record).collect::<Result<_, _>>()?;
    // With no layer yet, the journal is begun again, in the version that it now needs.
    let whole = if records.is_empty() { 0 } else { whole };
    Ok((records, whole))
}
