//! What is a cheapest solution, and how do the engines compare in finding one?

use super::playback::playback;
use super::report::Printed;
use super::{Answer, Answered, Detail, Output, Query, Row, Status, Summary, duration};
use crate::input::Stated;
use crate::picture::{Piece, Scene};
use crate::render::figure::{Figure, MAX_NODES, Panel, Playback, PlaybackFrame, Trace};
use crate::render::text::{Canvas, Ink, MAX_SIDE};
use crate::search::first_disagreement;
use crate::{Error, Guarantee, Model, Outcome, Problem, Report, Stop};

/// A search by each engine.
pub(crate) struct Searches {
    /// At least one.
    searches: Vec<Searched>,
    /// The engines that gave an error while others gave an answer.
    failures: Vec<(String, Error)>,
    pub scene: Option<Scene>,
    has_spots: bool,
    summary: Summary,
}

struct Searched {
    printed: Printed,
    playback: Playback,
    trace: Option<Trace>,
}

/// Runs an engine, records it in the trace if there is one, and keeps so many frames on the scene.
type Searcher<'a> = &'a dyn Fn(
    &str,
    Option<&mut Trace>,
    usize,
    Option<&Scene>,
) -> Result<(Printed, Playback), Error>;

pub(super) fn ask<P: Problem>(model: &Model<P>, query: &Query, stated: Stated) -> Answered {
    let start: Option<P::State> = model.problem().starts().into_iter().next();
    let scene: Option<Scene> = if query.detail >= Detail::Board { model.scene() } else { None };
    let has_spots: bool = scene.is_some() && start.as_ref().and_then(|s| model.spot(s)).is_some();
    answer(query, stated, scene, has_spots, &|engine, trace, frames, scene| {
        let report = match trace {
            Some(trace) => {
                model.solve_observed(engine, &query.limits, &mut trace.observer(|s| model.spot(s)))
            }
            None => model.solve(engine, &query.limits),
        }?;
        let printed = Printed::new(model, &report);
        let playback: Playback = match report.best_solution().zip(printed.report.best_solution()) {
            _ if frames == 0 => Playback::default(),
            Some((found, named)) => playback(model, &found.states, &named.moves, frames, scene),
            None => playback(model, start.as_slice(), &[], frames, scene),
        };
        Ok((printed, playback))
    })
}

fn answer(
    query: &Query,
    stated: Stated,
    scene: Option<Scene>,
    has_spots: bool,
    search: Searcher<'_>,
) -> Answered {
    let (searches, failures) = (Vec::new(), Vec::new());
    let mut all = Searches { searches, failures, scene, has_spots, summary: Summary::default() };
    let frames: usize = all.frames_needed(query);
    for engine in query.turns() {
        let mut trace = (query.detail == Detail::Recording)
            .then(|| Trace::new(all.drawable_scene().filter(|_| has_spots), query.engines.len()));
        match search(engine, trace.as_mut(), frames, all.scene.as_ref()) {
            Ok((printed, playback)) => all.searches.push(Searched { printed, playback, trace }),
            Err(error) => all.failures.push((engine.to_owned(), error)),
        }
    }
    if all.searches.is_empty() {
        return Err(all.failures.swap_remove(0).1);
    }
    all.summary = all.summarise(stated);
    Ok(Box::new(all))
}

impl Searches {
    /// The playback of the best solution.
    pub fn playback(&self) -> &Playback {
        &self.best().playback
    }

    /// All that an SVG or a page shows.
    pub fn figure<'a>(&'a self, title: &'a str) -> Figure<'a> {
        let panels = self.searches.iter().filter_map(|Searched { printed, playback, trace }| {
            let Report { engine, heuristic, .. } = printed.report;
            Some(Panel {
                engine,
                heuristic,
                result: printed.result(),
                trace: trace.as_ref()?,
                playback,
            })
        });
        Figure {
            title,
            scene: self.drawable_scene(),
            cost_unit: self.best().printed.unit,
            panels: panels.collect(),
            table: self.comparison(),
            warnings: &self.summary.errors,
        }
    }

    fn printed(&self) -> impl Iterator<Item = &Printed> + Clone {
        self.searches.iter().map(|searched| &searched.printed)
    }

    /// The best solution, or else a proof that there is none, or else the best that was found.
    fn best(&self) -> &Searched {
        let rank = |Searched { printed: Printed { report, .. }, .. }: &&Searched| match (
            &report.outcome,
            &report.best,
        ) {
            (Outcome::Solved(solution), _) => (0, report.rank(solution.cost)),
            (Outcome::Unsolvable, _) => (1, 0),
            (Outcome::Stopped(Stop::MaxCost), _) => (2, 0),
            (_, Some(best)) => (3, report.rank(best.cost)),
            (_, None) => (4, 0),
        };
        self.searches.iter().min_by_key(rank).unwrap_or(&self.searches[0])
    }

    /// Compares the engines with each other, and with the file.
    fn summarise(&self, stated: Stated) -> Summary {
        let mut summary: Summary = self.best().printed.summary();
        if let Some(text) = first_disagreement(self.printed().map(|printed| &printed.report)) {
            summary.contradict(format!("the engines disagree: {text}; --check may show why"));
        }
        self.printed().for_each(|printed| printed.compare_with_file(stated, &mut summary));
        for (engine, error) in &self.failures {
            match Status::of(error) {
                Status::Wrong => summary.contradict(error.to_string()),
                _ => summary.errors.push(format!("{engine}: {error}")),
            }
        }
        summary
    }

    /// The scene, unless it is a graph too large to lay out.
    fn drawable_scene(&self) -> Option<&Scene> {
        self.scene.as_ref().filter(|scene| scene.network.is_none() || scene.rows <= MAX_NODES)
    }

    fn frames_needed(&self, query: &Query) -> usize {
        match (query.detail, &self.scene) {
            (Detail::Recording, _) => Playback::max_frames(query.engines.len()),
            (Detail::Animation, _) => Playback::max_frames(1),
            (_, None) => 0,
            (_, Some(scene)) if scene.network.is_some() => 0,
            (_, Some(scene)) if scene.rows.max(scene.columns) > MAX_SIDE => 0,
            _ if self.has_spots => MAX_SIDE * MAX_SIDE,
            _ => Playback::max_frames(1),
        }
    }

    /// The route from `S` to `E` if the puzzle is about getting somewhere, and otherwise the start.
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let frames: &[PlaybackFrame] = &self.playback().frames;
        frames.iter().take(1).for_each(|start| canvas.put_pieces(&start.pieces));
        if let ([first, .., last], true) = (frames, self.has_spots) {
            let mut mark = |frame: &PlaybackFrame, text: &str, ink: Ink| {
                let heroes = frame.pieces.iter().filter(|piece| piece.is_hero);
                heroes.flat_map(Piece::cells).for_each(|at| canvas.put(at, text, ink));
            };
            frames.iter().for_each(|frame| mark(frame, "*", Ink::Route));
            mark(first, "S", Ink::Hero);
            mark(last, "E", Ink::Hero);
        }
    }

    /// The cells of the comparison table, with its header first.
    fn comparison(&self) -> Vec<Vec<String>> {
        let or_dash = |value: Option<String>| value.unwrap_or("-".into());
        let row = |printed: &Printed| {
            let (report, solution) = (&printed.report, printed.report.solution());
            vec![
                report.engine.into(),
                report.guarantee.to_string(),
                solution.map_or_else(|| printed.result(), |_| "solved".into()),
                or_dash(solution.map(|solution| printed.cost_text(solution.cost))),
                or_dash(solution.map(|solution| solution.moves.len().to_string())),
                report.stats.expanded.to_string(),
                report.stats.generated.to_string(),
                or_dash(report.stats.stored.map(|stored| stored.to_string())),
                duration(report.stats.time),
            ]
        };
        let failed = |(engine, _): &(String, Error)| {
            [engine, "-", "error", "-", "-", "-", "-", "-", "-"].map(String::from).to_vec()
        };
        let measure: &str = self.best().printed.measure();
        let header =
            format!("engine guarantee result {measure} moves expanded generated stored time");
        let header: Vec<String> = header.split(' ').map(String::from).collect();
        let rows = self.printed().map(row).chain(self.failures.iter().map(failed));
        [header].into_iter().chain(rows).collect()
    }

    fn footnotes(&self) -> String {
        let reports = || self.printed().map(|printed| &printed.report);
        let heuristic = reports().find_map(|report| report.heuristic);
        let mut notes = heuristic.map_or(String::new(), |name| format!("Heuristic: {name}.\n"));
        for printed in self.printed() {
            notes.extend(printed.gap().map(|gap| format!("{}: {gap}.\n", printed.report.engine)));
        }
        let has = |family: &str| reports().any(|report| report.engine.ends_with(family));
        if has("bfs") && (has("astar") || has("dijkstra")) {
            notes +=
                "BFS stops when it generates a goal, A* and Dijkstra only when they expand one.\n";
        }
        if reports().any(|one| one.guarantee == Guarantee::FewestMoves && one.cost().is_some()) {
            notes +=
                "fewest-moves: it found the fewest moves, which need not have the least cost.\n";
        }
        if notes.is_empty() { notes } else { format!("\n{notes}") }
    }
}

impl Answer for Searches {
    fn summary(&self) -> Summary {
        self.summary.clone()
    }

    fn text(&self, out: &mut Output<'_>) {
        let best: &Printed = &self.best().printed;
        out.board(self.scene.as_ref(), |canvas| self.draw(canvas));
        out.heading();
        best.outcome(out, self.summary.agreement);
        if self.searches.len() + self.failures.len() == 1 {
            best.counters(out);
        } else {
            out.put("\n");
            out.table(&self.comparison(), 3);
            out.put(&self.footnotes());
        }
    }

    fn rows(&self) -> Vec<Row> {
        let failed = |(engine, _): &(String, Error)| Row {
            engine: engine.clone(),
            result: "error".into(),
            ..Row::default()
        };
        self.printed().map(Printed::row).chain(self.failures.iter().map(failed)).collect()
    }

    fn json(&self, out: &mut Output<'_>) {
        self.printed().for_each(|printed| out.json_line(|json| printed.json(json)));
    }

    fn bare(&self, unsolvable: &str) -> Option<String> {
        self.best().printed.bare(unsolvable)
    }

    fn searches(&self) -> Option<&Searches> {
        Some(self)
    }
}
