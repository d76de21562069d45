//! From expressions to rules, each node once.
//!
//! A pass from the roots down finds the conditions whose truth is known and the numbers that must be
//! defined. A pass back up then gives each node a sum and a literal for being defined. Where a
//! division or an index may be undefined, a harmless operand stands in, so that every new variable
//! has exactly one value in each solution, and counts stay right.

use std::sync::Arc;

use super::builder::Builder;
use super::decompose::Global;
use super::form::Form;
use super::tape::{Operand, Tape};
use super::{Condition, Expr, Op};
use crate::model::rule::{Function, Rule, Variable, Vars};
use crate::model::{Literal, Operation, Relation, Var};
use crate::search::{Halt, Meter};

/// A sum gets a variable of its own once writing it out at each use would repeat more terms than this.
const MOST_REPEATED: usize = 32;

/// What the nodes above one have settled about it.
#[derive(Clone, Copy, Default)]
struct Context {
    uses: usize,
    /// Its last user is of its own kind. If that is the only one, the two are one long sum or junction.
    has_like_user: bool,
    must_be_defined: bool,
    truth: Option<bool>,
}

impl Context {
    fn is_absorbed(self) -> bool {
        self.uses == 1 && self.has_like_user
    }
}

struct Lowering<'a, 'b> {
    tape: Tape<'a>,
    contexts: Vec<Context>,
    /// For each step so far, its value and whether it has one. A condition's is 1 or 0.
    lowered: Vec<(Form, Literal)>,
    builder: &'a mut Builder<'b>,
}

/// Adds rules that demand the conditions, and gives the variable of the objective, which must be defined.
pub(in crate::model) fn lower<'a>(
    conditions: &[&'a Condition],
    objective: Option<&'a Expr>,
    variables: &'a mut Vec<Variable>,
    rules: &'a mut Vec<Rule>,
    meter: &mut Meter<'_>,
) -> Result<Option<Var>, Halt> {
    let builder = &mut Builder::new(variables, rules);
    Ok(lower_with(builder, conditions, objective, meter)?.map(|form| builder.var(form)))
}

/// The same, with the form of `value`.
fn lower_with(
    builder: &mut Builder<'_>,
    conditions: &[&Condition],
    value: Option<&Expr>,
    meter: &mut Meter<'_>,
) -> Result<Option<Form>, Halt> {
    let tape = Tape::new(&mut conditions.iter().map(|it| it.as_expr()).chain(value));
    let contexts = vec![Context::default(); tape.len()];
    let mut lowering = Lowering { tape, contexts, lowered: Vec::new(), builder };
    lowering.descend(conditions.len());
    for number in 0..lowering.tape.len() {
        meter.poll()?;
        let lowered = match lowering.contexts[number].is_absorbed() {
            true => (Form::default(), Literal::TRUE),
            false => lowering.step(number, meter)?,
        };
        lowering.lowered.push(lowered);
    }
    Ok(lowering.tape.roots.get(conditions.len()).map(|&root| lowering.form(root)))
}

/// Whether a global constraint holds.
fn reified(
    global: &Arc<dyn Global>,
    scope: &[Var],
    builder: &mut Builder<'_>,
    meter: &mut Meter<'_>,
) -> Result<Literal, Halt> {
    Ok(match global.decompose(scope) {
        Some(parts) => {
            lower_with(builder, &[], Some(parts.as_expr()), meter)?.unwrap_or_default().literal()
        }
        None => builder.truth_of(global.clone(), scope),
    })
}

impl Lowering<'_, '_> {
    /// The first `demanded` roots are true.
    fn descend(&mut self, demanded: usize) {
        let Self { tape, contexts, builder, .. } = self;
        let mut inform = |contexts: &mut [Context], operand: Operand, news: Context| {
            let Operand::Step(number) = operand else { return };
            let own = &mut contexts[number];
            if own.truth.zip(news.truth).is_some_and(|(own, new)| own != new) {
                builder.demand(!Literal::TRUE);
            }
            *own = Context {
                uses: own.uses + 1,
                must_be_defined: own.must_be_defined || news.must_be_defined,
                truth: own.truth.or(news.truth),
                ..news
            };
        };
        for (place, &root) in tape.roots.iter().enumerate() {
            let truth = (place < demanded).then_some(true);
            inform(contexts, root, Context { must_be_defined: true, truth, ..Context::default() });
        }
        for number in (0..tape.len()).rev() {
            let ((op, operands), own) = (tape.step(number), contexts[number]);
            let (must_be_defined, truth) = match op {
                Op::Compare(_) | Op::Among(_) | Op::Global(_) => (own.truth == Some(true), None),
                Op::All => (false, own.truth.filter(|&truth| truth)),
                Op::Any => (false, own.truth.filter(|&truth| !truth)),
                Op::Select => (false, None),
                Op::Not => (false, own.truth.map(|truth| !truth)),
                _ => (own.must_be_defined, None),
            };
            for &operand in operands {
                let has_like_user = matches!(operand, Operand::Step(inner) if matches!(
                    (op, tape.step(inner).0),
                    (Op::Sum(..), Op::Sum(..)) | (Op::Any, Op::Any) | (Op::All, Op::All)
                ));
                inform(
                    contexts,
                    operand,
                    Context { uses: 1, has_like_user, must_be_defined, truth },
                );
            }
        }
    }

    fn form(&self, operand: Operand) -> Form {
        match operand {
            Operand::Var(var) => var.into(),
            Operand::Step(number) => self.lowered[number].0.clone(),
        }
    }

    fn definedness(&self, operand: Operand) -> Literal {
        if let Operand::Step(number) = operand { self.lowered[number].1 } else { Literal::TRUE }
    }

    /// The operands of a step, through those that it has absorbed, and their sum with its factors.
    fn gather(&self, number: usize) -> Result<(Vec<Operand>, Form), Halt> {
        let (mut leaves, mut sum) = (Vec::new(), Form::default());
        let mut waiting = vec![(Operand::Step(number), 1)];
        while let Some((operand, scale)) = waiting.pop() {
            match operand {
                Operand::Step(own) if own == number || self.contexts[own].is_absorbed() => {
                    match self.tape.step(own) {
                        (Op::Sum(factors, constant), operands) => {
                            sum.add(scale, &Var::from(*constant).into())?;
                            for (&operand, &factor) in operands.iter().zip(factors).rev() {
                                waiting.push((operand, Form::times(scale, factor)?));
                            }
                        }
                        (_, operands) => waiting.extend(operands.iter().rev().map(|&it| (it, 0))),
                    }
                }
                leaf => {
                    leaves.push(leaf);
                    if scale != 0 {
                        sum.add(scale, &self.form(leaf))?;
                    }
                }
            }
        }
        Ok((leaves, sum))
    }

    fn step(&mut self, number: usize, meter: &mut Meter<'_>) -> Result<(Form, Literal), Halt> {
        let ((op, _), context) = (self.tape.step(number), self.contexts[number]);
        let (operands, sum) = self.gather(number)?;
        let mut defined = Vec::from_iter(operands.iter().map(|&it| self.definedness(it)));
        let mut forms: Vec<Form> = match op {
            Op::Sum(..) => Vec::new(),
            _ => operands.iter().map(|&operand| self.form(operand)).collect(),
        };
        let (builder, truth) = (&mut *self.builder, context.truth);
        // A test that is false may be so for want of a value.
        let known = truth.filter(|_| defined.iter().all(|&it| it == Literal::TRUE));
        let value = match op {
            Op::Sum(..) => match sum.merged()? {
                sum if (context.uses - 1) * sum.len().saturating_sub(1) > MOST_REPEATED
                    && !builder.fits_only_as_sum(&sum) =>
                {
                    builder.var(sum).into()
                }
                sum => sum,
            },
            Op::Compare(relation) => {
                defined.push(builder.compare(forms.remove(0), *relation, known)?);
                builder.all(std::mem::take(&mut defined), truth).into()
            }
            Op::Among(set) => {
                defined.push(builder.among(forms.remove(0), set, known));
                builder.all(std::mem::take(&mut defined), truth).into()
            }
            Op::Global(global) => {
                let scope = Vec::from_iter(forms.into_iter().map(|form| builder.var(form)));
                match truth {
                    Some(true) => builder.push(Rule::Global(global.clone(), scope.into())),
                    _ => defined.push(reified(global, &scope, builder, meter)?),
                }
                builder.all(std::mem::take(&mut defined), truth).into()
            }
            Op::Any => builder.any(forms.iter().map(Form::literal).collect(), truth).into(),
            Op::All => builder.all(forms.iter().map(Form::literal).collect(), truth).into(),
            Op::Select => {
                let holds = forms[0].literal();
                let is_defined = [(holds, 1), (!holds, 2)]
                    .map(|(is_spared, place)| builder.any(vec![is_spared, defined[place]], None));
                defined =
                    vec![builder.all(is_defined.into(), context.must_be_defined.then_some(true))];
                forms.rotate_left(1);
                function(
                    &Op::Element,
                    forms.into_iter().map(|it| builder.var(it)).collect(),
                    None,
                    builder,
                )?
            }
            Op::Not => (!forms[0].literal()).into(),
            _ => {
                let vars = forms.into_iter().map(|form| builder.var(form)).collect();
                let guards = (!context.must_be_defined).then_some(&mut defined);
                function(op, vars, guards, builder)?
            }
        };
        Ok((value, builder.all(defined, None)))
    }
}

/// The value of an operator that takes variables. With `guards`, it demands nothing of them, and adds
/// the literal for being defined.
fn function(
    op: &Op,
    mut vars: Vec<Var>,
    guards: Option<&mut Vec<Literal>>,
    builder: &mut Builder<'_>,
) -> Result<Form, Halt> {
    if let Some(guards) = guards {
        guards.push(guard(op, &mut vars, builder)?);
    }
    let function = match (op, &vars[..]) {
        (&Op::Operation(operation), &[x, y]) => Function::Operation(operation, [x, y]),
        (Op::FloorDivide | Op::Modulo, &[x, y]) => return floored(op, x, y, builder),
        (Op::Abs, &[x]) => Function::Abs(x),
        (Op::Element, &[ref array @ .., index]) => Function::Element(Vars::from(array), index),
        (Op::Maximum, _) => Function::Maximum(vars.into()),
        _ => Function::Minimum(vars.into()),
    };
    Ok(builder.function(function).into())
}

/// Whether an operator is defined on `vars`, which it changes so that it always is.
fn guard(op: &Op, vars: &mut Vec<Var>, builder: &mut Builder<'_>) -> Result<Literal, Halt> {
    let mut compare = |form: Form, relation| builder.compare(form, relation, None);
    let (place, is_undefined) = match (op, &vars[..]) {
        (
            Op::Operation(Operation::Divide | Operation::Remainder) | Op::FloorDivide | Op::Modulo,
            &[_, y],
        ) => (1, compare(y.into(), Relation::Equal)?),
        (Op::Operation(Operation::Power), &[x, y]) => {
            let causes =
                vec![compare(x.into(), Relation::Equal)?, !compare(y.into(), Relation::AtLeast)?];
            (0, builder.all(causes, None))
        }
        (Op::Maximum | Op::Minimum, []) | (Op::Element, [_]) => {
            *vars = vec![Var::from(0); 2];
            return Ok(!Literal::TRUE);
        }
        (Op::Element, &[ref array @ .., index]) => {
            let (mut own, last) = (index, array.len() as i64 - 1);
            let sides = [
                compare(index.into(), Relation::AtLeast)?,
                compare((index - last).into(), Relation::AtMost)?,
            ];
            if sides[0] != Literal::TRUE {
                own = builder.function(Function::Maximum([own, Var::from(0)].into()));
            }
            if sides[1] != Literal::TRUE {
                own = builder.function(Function::Minimum([own, Var::from(last)].into()));
            }
            vars[last as usize + 1] = own;
            return Ok(builder.all(sides.into(), None));
        }
        _ => return Ok(Literal::TRUE),
    };
    // A 0 that would leave it undefined becomes 1.
    vars[place] = builder.var(Form::sum([(1, vars[place].into()), (1, is_undefined.into())])?);
    Ok(!is_undefined)
}

/// Division that rounds down, from that which rounds towards 0.
fn floored(op: &Op, mut x: Var, y: Var, builder: &mut Builder<'_>) -> Result<Form, Halt> {
    let remainder = |x| Function::Operation(Operation::Remainder, [x, y]);
    let is_modulo = matches!(op, Op::Modulo);
    if builder.span(x).low < 0 || builder.span(y).low < 0 {
        let rest = builder.function(remainder(x));
        let shifted = builder.var(Form::sum([(1, rest.into()), (1, y.into())])?);
        x = match is_modulo {
            true => shifted,
            false => {
                let rest = builder.function(remainder(shifted));
                builder.var(Form::sum([(1, x.into()), (-1, rest.into())])?)
            }
        };
    }
    let quotient = Function::Operation(Operation::Divide, [x, y]);
    Ok(builder.function(if is_modulo { remainder(x) } else { quotient }).into())
}
