//! `disk-bfs` for states that are packed, and so have no `Encode` of their own.

use super::DiskBfs;
use crate::capability::{Encode, Storable};
use crate::engines::{Engine, Found};
use crate::problem::{Cost, Problem, UpToSymmetry};
use crate::run::{Arena, Halt, Run};
use crate::store::{Id, Packable, Packed, packing_fault};

/// On disk, equal states meet only if their bytes are equal. This many are first compared in memory.
const TESTED: usize = 1 << 16;

/// A state that is encoded as its packed bytes, after their number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Stored<S>(S);

impl<S: Packable> Encode for Stored<S> {
    fn encode(&self, bytes: &mut Vec<u8>) {
        let (mut packed, mut again) = (Vec::new(), Vec::new());
        let comes_back = self.0.pack(&mut packed)
            && S::unpack(&packed).is_some_and(|back| back == self.0 && back.pack(&mut again))
            && again == packed;
        // Encoding cannot fail, but no bytes fail to decode, which ends the search with an error.
        if comes_back { packed } else { Vec::new() }.encode(bytes);
    }

    fn decode(bytes: &mut &[u8]) -> Option<Self> {
        S::unpack(&Vec::decode(bytes)?).map(Self)
    }
}

/// The same problem, on such states.
struct OnDisk<'a, P>(&'a P);

impl<P: Problem> Problem for OnDisk<'_, P> {
    type State = Stored<P::State>;
    type Move = P::Move;

    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        self.0.canonical_starts().map(Stored)
    }

    fn successors(&self, state: &Self::State, mut emit: impl FnMut(P::Move, Self::State)) {
        self.0.canonical_successors(&state.0, |step, next| emit(step, Stored(next)));
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        self.0.is_goal(&state.0)
    }

    fn cost(&self, from: &Self::State, step: &P::Move) -> Cost {
        self.0.cost(&from.0, step)
    }

    fn can_undo_moves(&self) -> bool {
        self.0.can_undo_moves()
    }
}

impl<P: Problem<State: Packable> + Sync> Storable for OnDisk<'_, P> {}

pub(crate) fn search<P: Problem<State: Packable> + Sync>(
    problem: &P,
    run: &mut Run<'_, P::State>,
) -> Found<P::State> {
    test_packing(problem, run)?;
    let found = run.with_states(
        |state: &Stored<P::State>| &state.0,
        |run| DiskBfs.search(&OnDisk(problem), run),
    );
    Ok(found?.map(|path| path.into_iter().map(|state| state.0).collect()))
}

/// Fails if any of the states nearest the start breaks the law of packing.
fn test_packing<P: Problem<State: Packable>>(
    problem: &P,
    run: &mut Run<'_, P::State>,
) -> Result<(), Halt> {
    let (mut seen, mut states) = (Packed::new(), Vec::from_iter(problem.canonical_starts()));
    for id in 0..TESTED {
        for state in states.drain(..) {
            if let Some(fault) = packing_fault(&mut seen, &state, run.budget())? {
                return Err(run.fail(format!("these states cannot be kept on disk: {fault}")));
            }
        }
        if id >= seen.len() || seen.len() >= TESTED {
            break;
        } else if id % 256 == 0 {
            run.budget().check()?;
        }
        problem.canonical_successors(&seen.state(id as Id), |_, next| states.push(next));
    }
    Ok(())
}
