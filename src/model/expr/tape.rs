//! The nodes of some expressions in a row, each once and after its operands, so that no walk recurses.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Expr, Node, Op, Part};
use crate::model::Var;

#[derive(Clone, Copy)]
pub(super) enum Operand {
    Var(Var),
    /// The number of an earlier step.
    Step(usize),
}

pub(in crate::model) struct Tape<'a> {
    /// Each operator, and where its operands end.
    steps: Vec<(&'a Op, usize)>,
    operands: Vec<Operand>,
    pub(super) roots: Vec<Operand>,
}

impl<'a> Tape<'a> {
    pub(in crate::model) fn new(roots: &mut dyn Iterator<Item = &'a Expr>) -> Self {
        let (mut steps, mut operands) = (Vec::new(), Vec::new());
        // Addresses only tell the nodes apart. The order is that of the walk.
        let mut numbers = HashMap::new();
        let (mut path, mut done) = (Vec::<(&Arc<Node>, usize)>::new(), Vec::new());
        loop {
            let next = match path.last_mut() {
                Some((node, taken)) => node.operands.get(std::mem::replace(taken, *taken + 1)),
                None => roots.next(),
            };
            match next {
                Some(Expr(Part::Var(var))) => done.push(Operand::Var(*var)),
                Some(Expr(Part::Node(node))) => match numbers.get(&Arc::as_ptr(node)) {
                    Some(&number) => done.push(Operand::Step(number)),
                    None => path.push((node, 0)),
                },
                None => {
                    let Some((node, _)) = path.pop() else { break };
                    operands.extend(done.drain(done.len() - node.operands.len()..));
                    if Arc::strong_count(node) > 1 {
                        numbers.insert(Arc::as_ptr(node), steps.len());
                    }
                    done.push(Operand::Step(steps.len()));
                    steps.push((&node.op, operands.len()));
                }
            }
        }
        Self { steps, operands, roots: done }
    }

    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn step(&self, number: usize) -> (&'a Op, &[Operand]) {
        let first = number.checked_sub(1).map_or(0, |before| self.steps[before].1);
        let (op, end) = self.steps[number];
        (op, &self.operands[first..end])
    }
}
