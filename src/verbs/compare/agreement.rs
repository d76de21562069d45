//! Whether the answers of a comparison can all be true.

use super::{Attempt, Census, Entrant};
use crate::error::Error;
use crate::search::Outcome;
use crate::search::count::Count;

pub(super) fn check(entrants: &[Entrant], census: &Census) -> Result<(), Error> {
    let all = || entrants.iter().flat_map(|e| e.attempts.iter().map(|attempt| (e.method, attempt)));
    let first = |is_it: &dyn Fn(&Attempt) -> bool| Some(all().find(|(_, it)| is_it(it))?.0);
    let says = |outcome: Outcome<()>| first(&|attempt| attempt.answer.outcome == outcome);
    let is_zero = match census {
        Census::Counted { count, .. } => Some(*count == Count::default()),
        Census::Estimated(_) | Census::Unknown(_) => None,
    };
    let stranger = first(&|attempt| {
        attempt.fingerprint.zip(census.solutions()).is_some_and(|(own, all)| !all.contains(&own))
    });
    let spans = || all().filter_map(|(method, attempt)| Some((method, span(attempt)?)));
    let highest_floor = spans().max_by_key(|(_, [floor, _])| *floor);
    let lowest_ceiling = spans().min_by_key(|(_, [_, ceiling])| *ceiling);
    let disagreement = match (says(Outcome::Solved(())), says(Outcome::NoSolution), is_zero) {
        (Some(finder), Some(denier), _) => {
            format!("{finder} finds a solution and {denier} proves that there is none")
        }
        (Some(finder), _, Some(true)) => format!("{finder} finds a solution and the count is 0"),
        (_, Some(denier), Some(false)) => {
            format!("{denier} proves that there is no solution and the count is not 0")
        }
        _ => match (stranger, highest_floor.zip(lowest_ceiling)) {
            (Some(finder), _) => {
                format!("{finder} finds a solution that the list of all solutions lacks")
            }
            (_, Some(((one, [floor, _]), (other, [_, ceiling])))) if floor > ceiling => {
                format!("{one} and {other} differ on the optimum")
            }
            _ => return Ok(()),
        },
    };
    Err(Error::Bug(format!("the methods disagree: {disagreement}")))
}

/// The least and the most that the optimum can be, by one run.
fn span(attempt: &Attempt) -> Option<[i128; 2]> {
    let bounds = attempt.answer.bounds.as_ref()?;
    Some([bounds.best.min(bounds.bound), bounds.best.max(bounds.bound)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Method;
    use crate::verbs::{Answer, Bounds};

    fn entrant(answer: Answer<()>, fingerprint: u64) -> Entrant {
        let (method, fingerprint) = (answer.method, Some(fingerprint));
        Entrant {
            method,
            attempts: vec![Attempt { answer, seconds: 0.0, fingerprint }],
            refusal: None,
        }
    }

    #[test]
    fn every_kind_of_disagreement_is_an_error() {
        let counted = |count: u64| Census::Counted {
            count: count.into(),
            seconds: 0.0,
            optimum: None,
            solutions: Some([7].into()),
        };
        let solved = || Answer::solved(Method::Repair, ());
        let found = |fingerprint| entrant(solved(), fingerprint);
        let between = |best, bound| {
            let bounds =
                Bounds { best, bound, optimal: false, unit: "", stop: None, written: None };
            entrant(Answer { bounds: Some(bounds), ..solved() }, 7)
        };
        let none = || entrant(Answer::of(Method::Sat, Ok(None)), 7);
        let message =
            |entrants: &[Entrant], census| check(entrants, &census).unwrap_err().to_string();
        assert!(message(&[found(7), none()], Census::Unknown("".into())).contains("sat proves"));
        assert!(message(&[found(7)], counted(0)).contains("the count is 0"));
        assert!(message(&[none()], counted(1)).contains("is not 0"));
        assert!(message(&[found(8)], counted(1)).contains("lacks"));
        assert!(message(&[between(5, 5), between(4, 2)], counted(1)).contains("optimum"));
        assert!(check(&[between(5, 5), between(6, 2)], &counted(1)).is_ok());
    }
}
