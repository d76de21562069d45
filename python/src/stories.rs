//! A search's tree and its steps, as plain records and pictures.

use pyo3::prelude::*;
use queenside::Node;
use queenside::draw::{SearchTree, Trace};

use crate::verbs::{Work, name};

#[pyclass(frozen)]
pub(crate) struct Tree(pub(crate) SearchTree);

#[pymethods]
impl Tree {
    fn nodes(&self) -> Vec<(Vec<u32>, &str, &'static str)> {
        let kind = |node| match node {
            Node::Open => "promising",
            Node::Pruned => "pruned",
            Node::Solution => "solution",
        };
        self.0.nodes().map(|(path, label, node)| (path, label, kind(node))).collect()
    }

    fn stop(&self) -> Option<&'static str> {
        self.0.stop.map(name)
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn svg(&self) -> String {
        self.0.svg()
    }

    fn dot(&self) -> String {
        self.0.dot()
    }
}

#[derive(IntoPyObject)]
pub(crate) struct Step<'a> {
    kind: &'static str,
    action: &'a str,
    reason: &'a str,
    backtracks: usize,
    depth: Option<usize>,
    conflicts: Option<u64>,
    row: Option<u32>,
    row_conflicts: Option<Vec<u64>>,
    stats: Work,
    state: Option<Vec<u32>>,
    words: String,
}

#[pyclass(frozen)]
pub(crate) struct Steps(pub(crate) Trace);

#[pymethods]
impl Steps {
    fn __len__(&self) -> usize {
        self.0.steps.len()
    }

    fn step(&self, index: usize) -> Option<Step<'_>> {
        let step = self.0.steps.get(index)?;
        Some(Step {
            kind: step.kind(),
            action: step.action(),
            reason: step.reason(),
            backtracks: step.backtracks(),
            depth: step.depth(),
            conflicts: step.conflicts(),
            row: step.prospects().map(|it| it.row),
            row_conflicts: step.prospects().map(|it| it.conflicts.clone()),
            stats: step.stats.into(),
            state: step.state.clone(),
            words: step.to_string(),
        })
    }

    fn svg(&self, index: usize) -> Option<String> {
        self.0.svg(index)
    }

    fn tree_svg(&self, index: usize, width: f64) -> Option<String> {
        self.0.tree_svg(index, width)
    }

    fn curve_svg(&self, index: usize) -> Option<String> {
        self.0.curve_svg(index)
    }
}
