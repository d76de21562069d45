//! What local search makes of each variable: it is free, or it follows from others.

use std::sync::Arc;

use super::violation::{Row, Shape, Violation};
use crate::model::propagate::layout::Layout;
use crate::model::propagate::store::Store;
use crate::model::uses::Use;
use crate::model::var::Var;

#[derive(Clone, Copy)]
pub(super) enum Role {
    Fixed,
    Free,
    Defined(Use),
}

/// Each variable's role, and each constraint's level, which is above those that define its inputs.
pub(super) fn dependencies(
    model: &Layout,
    constraints: &[Arc<dyn Violation>],
    shapes: &[Shape],
    store: &Store,
) -> (Vec<Role>, Vec<u32>) {
    // What only an implied constraint defines is of no concern here.
    let mut is_needed = Vec::from_iter(model.is_defined.iter().map(|is_defined| !is_defined));
    let used = constraints.iter().flat_map(|it| it.scope()).copied().chain([model.goal().var]);
    used.for_each(|var| is_needed[var.index as usize] = true);
    let role = |(index, is_needed)| {
        if is_needed && store.size(Var::plain(index)) > 1 { Role::Free } else { Role::Fixed }
    };
    let mut roles: Vec<_> = (0..).zip(is_needed).map(role).collect();
    let numbered =
        || (0..constraints.len()).map(|it| (it as u32, constraints[it].scope(), &shapes[it]));
    // A permutation's own moves are better than any definition of its variables.
    let mut is_permuted = vec![false; roles.len()];
    for (_, scope, shape) in numbered() {
        if matches!(shape, Shape::Distinct { is_permutation: true })
            && scope.iter().all(|var| !model.is_defined[var.index as usize])
        {
            scope.iter().for_each(|var| is_permuted[var.index as usize] = true);
        }
    }
    let is_open = |roles: &[Role], var: Var| {
        matches!(roles[var.index as usize], Role::Free) && !is_permuted[var.index as usize]
    };
    for (constraint, scope, shape) in numbered() {
        for position in shape.outputs(scope.len()) {
            if is_open(&roles, scope[position]) {
                let by = Use { constraint, position: position as u32 };
                roles[scope[position].index as usize] = Role::Defined(by);
            }
        }
    }
    // An equation could define any of its variables, so it takes the newest that the others leave.
    let equations = numbered().rev().filter_map(|(constraint, scope, shape)| match shape {
        Shape::Row(row) if row.low == row.high && store.truth(row.control) == Some(true) => {
            Some((constraint, scope, row))
        }
        _ => None,
    });
    let mut equations: Vec<_> = equations.collect();
    for is_guess in [false, true] {
        equations.retain(|&(constraint, scope, row)| {
            let widest = if is_guess { total(row, scope, store) } else { 0..0 };
            let is_flagged = |var: Var| {
                model.is_defined[var.index as usize] || model.goal().var.index == var.index
            };
            let output = (0..row.factors.len())
                .filter(|it| {
                    is_open(&roles, scope[*it]) && (is_flagged(scope[*it]) || widest.contains(it))
                })
                .max_by_key(|&position| scope[position].index);
            if let Some(position) = output {
                let by = Use { constraint, position: position as u32 };
                roles[scope[position].index as usize] = Role::Defined(by);
            }
            output.is_none()
        });
    }
    let levels = levels(constraints, &mut roles);
    (roles, levels)
}

/// The position of a term that looks like the total of an equation's others, if any: it has the factor ±1 and
/// the widest range, and is alone in that or in its sign.
fn total(row: &Row, scope: &[Var], store: &Store) -> std::ops::Range<usize> {
    let open = || (0..row.factors.len()).filter(|&position| store.size(scope[position]) > 1);
    let reach = |it: usize| row.factors[it].abs() * (store.high(scope[it]) - store.low(scope[it]));
    let is_alone =
        |own: usize| open().all(|it| it == own || (row.factors[it] > 0) != (row.factors[own] > 0));
    let units = open().filter(|&it| row.factors[it].abs() == 1);
    let widest = units.max_by_key(|&it| (reach(it), open().nth(8).is_none() && is_alone(it)));
    let is_total = |&own: &usize| {
        open().all(|it| it == own || reach(it) < reach(own))
            || (is_alone(own) && open().all(|it| reach(it) <= reach(own)))
    };
    widest.filter(is_total).map_or(0..0, |own| own..own + 1)
}

/// Walks the definitions depth first, and frees each variable that would close a cycle.
fn levels(constraints: &[Arc<dyn Violation>], roles: &mut [Role]) -> Vec<u32> {
    const AHEAD: u32 = u32::MAX;
    const ON_PATH: u32 = u32::MAX - 1;
    let (mut levels, mut path) = (vec![AHEAD; constraints.len()], Vec::new());
    let definers = roles.iter().filter_map(|role| match role {
        Role::Defined(by) => Some(by.constraint),
        _ => None,
    });
    for first in Vec::from_iter(definers.chain(0..constraints.len() as u32)) {
        path.extend((levels[first as usize] == AHEAD).then_some((first, 0, 0)));
        while let Some((number, position, level)) = path.pop() {
            let Some(var) = constraints[number as usize].scope().get(position as usize) else {
                levels[number as usize] = level;
                continue;
            };
            levels[number as usize] = ON_PATH;
            let role = &mut roles[var.index as usize];
            match *role {
                Role::Defined(by) if (by.constraint, by.position) != (number, position) => {
                    match levels[by.constraint as usize] {
                        AHEAD => path.extend([(number, position, level), (by.constraint, 0, 0)]),
                        ON_PATH => {
                            *role = Role::Free;
                            path.push((number, position + 1, level));
                        }
                        below => path.push((number, position + 1, level.max(below + 1))),
                    }
                }
                _ => path.push((number, position + 1, level)),
            }
        }
    }
    levels
}
