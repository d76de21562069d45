//! A search step by step, with a picture of each.

mod recorder;
mod step;
#[cfg(test)]
mod tests;

pub(crate) use self::recorder::Recorder;
pub use self::step::Step;
use super::chart::{Axis, Chart, Curve, Scale};
use super::graph::MOST_VERTICES;
use super::outline::Outline;
use super::picture::Traceable;
use super::scene::{Scene, Stage, numbers};
use super::tree;
use crate::error::Error;
use crate::search::story::{Kind, Node};
use crate::search::tree::Visit;
use crate::search::{Outcome, Search, Stop};
use crate::verbs::Answer;
use crate::verbs::checked::solve;

/// The steps of a search. Some methods take none, such as clause learning.
///
/// A picture is of the search just after the step of that index, and there is none past the last.
pub struct Trace {
    /// In their order.
    pub steps: Vec<Step>,
    stage: Option<Stage>,
}

/// Solves as [`solve`] does, and keeps each step with its reason. A search that has over
/// `most_steps` ends as at a budget.
///
/// ```
/// use queenside::{Method, Queens, Search, draw};
///
/// let search = Search::new().method(Method::Textbook);
/// let (answer, trace) = draw::trace(&Queens::new(4), &search, 100)?;
/// assert_eq!(trace.steps[1].reason(), "attacked by the queen in row 1 along the column");
/// assert_eq!(trace.steps.len() as u64 + 1, answer.stats.checked);
/// assert!(trace.svg(1).is_some() && trace.tree_svg(1, 600.0).is_some());
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn trace<P: Traceable>(
    problem: &P,
    search: &Search,
    most_steps: usize,
) -> Result<(Answer<P::Solution>, Trace), Error> {
    let named = problem.clone();
    let names = Box::new(move |number| named.name_of(number));
    let (answer, steps, is_full) =
        Recorder::record(search, names, most_steps, |search| solve(problem, search));
    let mut answer = answer?;
    if is_full {
        if let Outcome::Stopped(stop) = &mut answer.outcome {
            *stop = Stop::Budget;
        }
        answer.bounds.iter_mut().flat_map(|it| &mut it.stop).for_each(|stop| *stop = Stop::Budget);
    }
    let trace = Trace::new(steps, problem.stage(None), || match &answer.outcome {
        Outcome::Solved(solution) => numbers(solution),
        _ => None,
    });
    Ok((answer, trace))
}

impl Trace {
    /// A search may have worked on a part of the problem, so the step that ends it gets the whole `solution`.
    pub(crate) fn new(
        mut steps: Vec<Step>,
        stage: Option<Stage>,
        solution: impl FnOnce() -> Option<Vec<u32>>,
    ) -> Self {
        let ends = |step: &&mut Step| {
            step.conflicts() == Some(0)
                || (step.state.is_none() && step.story.kind == Kind::Checked(Node::Solution))
        };
        if let Some(last) = steps.last_mut().filter(ends)
            && let Some(solution) = solution().filter(|it| it.len() <= MOST_VERTICES)
        {
            last.state = Some(solution);
        }
        Self { steps, stage }
    }

    /// The board, the graph or the grid.
    pub fn svg(&self, index: usize) -> Option<String> {
        let step = self.steps.get(index)?;
        let (state, prospects) = (step.state.as_deref()?, step.prospects());
        Some(self.stage.as_ref()?(Scene { state, prospects, is_node: step.depth().is_some() }))
    }

    /// For a node, the tree that has grown until then, folded to `width` pixels.
    pub fn tree_svg(&self, index: usize, width: f64) -> Option<String> {
        self.steps.get(index)?.depth()?;
        let deepest = self.steps.iter().filter_map(Step::depth).max()?;
        Some(tree::growing(&outline(&self.steps[..=index]), width.max(200.0), deepest))
    }

    /// For local search, the conflicts over the whole run.
    pub fn curve_svg(&self, index: usize) -> Option<String> {
        self.steps.get(index)?.conflicts()?;
        let curve = |number, label: &str, steps: &[Step]| {
            let heights =
                steps.iter().filter_map(|it| Some((it.stats.steps as f64, it.conflicts()? as f64)));
            Curve::path(number, label, heights.collect())
        };
        let (x, y) = (Axis::new("step", Scale::Count), Axis::new("conflicts", Scale::Count));
        let mut chart = Chart::new("Conflicts over time", x, y);
        chart.draw(curve(1, "still to come", &self.steps[index..]));
        chart.draw(curve(0, "so far", &self.steps[..=index]));
        chart.pages().pop()
    }
}

/// The tree that the last node is in. A restart begins a new one, and so does the next bound of an optimisation.
fn outline(steps: &[Step]) -> Outline {
    let rooted = || {
        let mut outline = Outline::default();
        outline.add(Visit { path: &[], node: Node::Open, label: String::new() });
        outline
    };
    let (mut outline, mut standing) = (rooted(), 0);
    for step in steps {
        let (Kind::Checked(node), Some(depth @ 1..)) = (step.story.kind, step.depth()) else {
            continue;
        };
        if depth + step.backtracks() != standing + 1 && depth == 1 {
            outline = rooted();
        }
        // A count may begin below the root, on a path that it does not report.
        let path = vec![0; depth];
        for above in outline.height()..depth {
            outline.add(Visit { path: &path[..above], node: Node::Open, label: "…".to_owned() });
        }
        let label = if step.story.label.is_empty() { step.action() } else { &step.story.label };
        outline.add(Visit { path: &path, node, label: label.to_owned() });
        standing = depth - usize::from(node == Node::Pruned);
    }
    outline
}
