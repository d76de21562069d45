//! What local search makes of each variable: it is free, part of a permutation, or follows from others.

use std::sync::Arc;

use super::violation::{Shape, Violation};
use crate::model::propagate::layout::Layout;
use crate::model::propagate::store::Store;
use crate::model::uses::{ByVariable, Use};
use crate::model::var::Var;

#[derive(Clone, Copy)]
pub(crate) enum Role {
    Fixed,
    Free,
    /// It moves only by swaps within this all-different.
    Permuted(u32),
    Defined(Use),
}

pub(crate) struct Dependencies {
    pub(crate) roles: Vec<Role>,
    pub(crate) shapes: Vec<Shape>,
    pub(crate) uses: ByVariable<Use>,
    /// The constraints that define variables, each after those that define its inputs.
    pub(crate) order: Vec<u32>,
}

impl Dependencies {
    pub(crate) fn new(
        model: &Layout,
        constraints: &[Arc<dyn Violation>],
        shapes: Vec<Shape>,
        store: &Store,
    ) -> Self {
        let mut roles: Vec<_> = (0..store.len() as u32)
            .map(|index| if store.size(Var::plain(index)) == 1 { Role::Fixed } else { Role::Free })
            .collect();
        let numbered = || {
            constraints.iter().enumerate().map(|(number, constraint)| (number as u32, constraint))
        };
        let is_flagged = |var: Var| {
            model.is_defined[var.index as usize]
                || model.objective.is_some_and(|(own, _)| own.index == var.index)
        };
        for (number, constraint) in
            numbered().filter(|&(number, _)| shapes[number as usize] == Shape::Permutation)
        {
            let mut open: Vec<usize> = constraint
                .scope()
                .iter()
                .filter(|&&var| store.size(var) > 1)
                .map(|var| var.index as usize)
                .collect();
            open.sort_unstable();
            if open.windows(2).all(|pair| pair[0] != pair[1])
                && open
                    .iter()
                    .all(|&index| matches!(roles[index], Role::Free) && !model.is_defined[index])
            {
                open.into_iter().for_each(|index| roles[index] = Role::Permuted(number));
            }
        }
        // An equation could define any of its variables, so it takes the newest that the others leave.
        let (equations, functions): (Vec<_>, Vec<_>) =
            numbered().partition(|&(number, _)| shapes[number as usize].is_equation());
        for (number, constraint) in functions.into_iter().chain(equations.into_iter().rev()) {
            let (scope, shape) = (constraint.scope(), &shapes[number as usize]);
            let is_open = |&position: &usize| {
                matches!(roles[scope[position].index as usize], Role::Free)
                    && (!shape.is_equation() || is_flagged(scope[position]))
            };
            let outputs: Vec<usize> = match shape.is_equation() {
                true => shape
                    .outputs()
                    .filter(is_open)
                    .max_by_key(|&position| scope[position].index)
                    .into_iter()
                    .collect(),
                false => shape.outputs().filter(is_open).collect(),
            };
            for position in outputs {
                roles[scope[position].index as usize] =
                    Role::Defined(Use { constraint: number, position: position as u32 });
            }
        }
        let places = numbered().flat_map(|(number, constraint)| {
            constraint
                .scope()
                .iter()
                .zip(0..)
                .map(move |(var, position)| (var.index, Use { constraint: number, position }))
        });
        let uses = ByVariable::new(
            store.len(),
            places.filter(|&(index, _)| !matches!(roles[index as usize], Role::Fixed)).collect(),
        );
        let order = order(constraints, &mut roles);
        Self { roles, shapes, uses, order }
    }
}

/// Sorts the definitions depth first, and frees each variable that would close a cycle.
fn order(constraints: &[Arc<dyn Violation>], roles: &mut [Role]) -> Vec<u32> {
    #[derive(Clone, Copy, PartialEq)]
    enum Visit {
        Ahead,
        OnPath,
        Done,
    }
    let (mut visits, mut order) = (vec![Visit::Ahead; constraints.len()], Vec::new());
    for index in 0..roles.len() {
        let Role::Defined(first) = roles[index] else { continue };
        let mut path = Vec::from_iter(
            (visits[first.constraint as usize] == Visit::Ahead).then_some((first.constraint, 0)),
        );
        while let Some((number, position)) = path.pop() {
            let Some(var) = constraints[number as usize].scope().get(position as usize) else {
                visits[number as usize] = Visit::Done;
                order.push(number);
                continue;
            };
            visits[number as usize] = Visit::OnPath;
            path.push((number, position + 1));
            if let Role::Defined(by) = roles[var.index as usize]
                && (by.constraint, by.position) != (number, position)
            {
                match visits[by.constraint as usize] {
                    Visit::Ahead => path.push((by.constraint, 0)),
                    Visit::OnPath => roles[var.index as usize] = Role::Free,
                    Visit::Done => {}
                }
            }
        }
    }
    order
}
