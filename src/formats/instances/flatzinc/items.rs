//! The items of a file: declarations, constraints and the goal.

use std::sync::Arc;

use super::expression::{Annotations, Expression, Parser, Variable};
use super::lexer::Kind;
use super::notes::Note;
use super::output::{Axis, Cell, Shape, entries};
use super::shown::MOST_DIMENSIONS;
use super::{builtins, search, shown};
use crate::formats::io::{ReadError, Text};
use crate::human::{grouped, quoted};
use crate::model::Var;
use crate::model::ranges::{OPEN, Ranges, saturated};
use crate::model::rule::{Rule, Test, Truth, Vars};
use crate::search::optimiser::Sense;

const MOST_VARIABLES: usize = 10_000_000;
/// The most variables of an array that does not list them, as the first versions of FlatZinc allowed.
const LONGEST_UNLISTED: usize = 100_000;

/// A whole file.
pub(super) struct Items<'a> {
    pub(super) variables: Vec<Variable<'a>>,
    pub(super) rules: Vec<Rule>,
    /// One for each rule, if they are wanted. No constraint then becomes a domain.
    pub(super) notes: Option<Vec<Note>>,
    pub(super) outputs: Vec<(Shape, Vars)>,
    pub(super) objective: Option<(Var, Sense)>,
    /// The annotations of the solve item, after the names of any others that are not heeded.
    pub(super) search: Annotations<'a>,
}

enum Type {
    Bool,
    Int(Arc<Ranges>),
    Float,
    /// Its members are among these.
    Set(Arc<Ranges>),
}

pub(super) fn read(text: &Text, takes_notes: bool) -> Result<Items<'_>, ReadError> {
    let domain = Ranges::range(0, 0);
    let zero =
        Variable { name: "", domain, is_bool: false, is_defined: true, is_introduced: false };
    let notes = takes_notes.then(Vec::new);
    let (rules, outputs, search) = (Vec::new(), Vec::new(), Annotations(Vec::new()));
    let mut items = Items { variables: vec![zero], rules, notes, outputs, objective: None, search };
    let (mut parser, mut place) = (Parser::new(text.content()), 0);
    match items.read(&mut parser, &mut place) {
        Ok(()) => Ok(items),
        Err(cause) => Err(text.error_at(place, cause)),
    }
}

impl<'a> Items<'a> {
    /// Keeps `place` at the start of the item in hand.
    fn read(&mut self, parser: &mut Parser<'a>, place: &mut usize) -> Result<(), String> {
        let mut shown = Vec::new();
        parser.lexer.advance()?;
        loop {
            *place = parser.lexer.start;
            match parser.lexer.token {
                "" => return Err("it ends without a solve item".to_owned()),
                "predicate" => {
                    while !matches!(parser.lexer.token, ";" | "") {
                        parser.lexer.advance()?;
                    }
                }
                "constraint" => shown.extend(self.constraint(parser)?),
                "solve" => {
                    if !shown.is_empty() {
                        self.outputs = shown;
                    }
                    return self.goal(parser);
                }
                "include" | "output" | "enum" | "function" => {
                    return Err(
                        "this is MiniZinc, not FlatZinc; the name of such a file must end in .mzn"
                            .to_owned(),
                    );
                }
                _ => self.declaration(parser)?,
            }
            parser.lexer.expect(";")?;
        }
    }

    /// Gives an output if the item is one in the guise of a constraint.
    fn constraint(&mut self, parser: &mut Parser<'a>) -> Result<Option<(Shape, Vars)>, String> {
        let start = parser.lexer.start;
        parser.lexer.advance()?;
        let (name, arguments) = (parser.lexer.name()?, parser.sequence("(", ")")?);
        let annotations = self.annotations(parser)?;
        if name == shown::PREDICATE {
            let output =
                shown::read(&arguments, |term| self.variables[term.index as usize].is_defined);
            let (shape, terms) = output.ok_or(format!("the arguments of {name} do not fit"))?;
            parser.charge(entries(&shape.axes).unwrap_or(usize::MAX))?;
            return Ok(Some((shape, terms)));
        }
        if let Some(notes) = &mut self.notes {
            notes.push(Note::new(start..parser.lexer.start, &annotations, &self.variables));
        }
        match builtins::rule(name, &arguments, &annotations, &self.variables)? {
            Rule::Test(Test::Member(term, set), Truth::Always) if self.notes.is_none() => {
                self.restrict(term, &set)
            }
            rule => self.rules.push(rule),
        }
        Ok(None)
    }

    /// Those of a variable or a constraint.
    fn annotations(&mut self, parser: &mut Parser<'a>) -> Result<Annotations<'a>, String> {
        let annotations = parser.annotations()?;
        let unheeded = annotations.0.iter().filter(|(name, _)| search::is_unheeded(name));
        self.search.0.extend(unheeded.map(|&(name, _)| (name, Vec::new())));
        Ok(annotations)
    }

    fn goal(&mut self, parser: &mut Parser<'a>) -> Result<(), String> {
        parser.lexer.advance()?;
        self.search.0.extend(parser.annotations()?.0);
        let sense = match parser.lexer.token {
            "satisfy" => None,
            "minimize" => Some(Sense::Minimise),
            "maximize" => Some(Sense::Maximise),
            _ => return Err(parser.lexer.unexpected("satisfy, minimize or maximize")),
        };
        parser.lexer.advance()?;
        if let Some(sense) = sense {
            let objective = parser.expression()?.term();
            let cause = "the objective should be an integer; floats are not supported";
            self.objective = Some((objective.ok_or(cause)?, sense));
        }
        parser.lexer.skip(";")?;
        match parser.lexer.kind {
            Kind::End => Ok(()),
            _ => Err(parser.lexer.unexpected("the end of the file")),
        }
    }

    fn declaration(&mut self, parser: &mut Parser<'a>) -> Result<(), String> {
        let length = if parser.lexer.skip("array")? { Some(array_length(parser)?) } else { None };
        let is_variable = parser.lexer.skip("var")?;
        let kind = base_type(parser)?;
        parser.lexer.expect(":")?;
        let (name, annotations) = (parser.lexer.name()?, self.annotations(parser)?);
        let given = if parser.lexer.skip("=")? { Some(parser.expression()?) } else { None };
        let refusal = |cause: &str| format!("{} {cause}", quoted(name));
        let axes = match (annotations.get("output_array"), length) {
            (Some(arguments), Some(length)) => Some(
                index_sets(arguments, length)
                    .ok_or_else(|| refusal("does not fit its output_array"))?,
            ),
            _ => annotations
                .has("output_var")
                .then(|| Vec::from_iter(length.map(|length| Axis::range(1, length)))),
        };
        let shape = |axes, cell, is_defined| Shape {
            name: name.to_owned(),
            axes,
            cell,
            labels: Vec::new(),
            is_defined,
        };
        let (domain, is_bool) = match kind {
            Type::Float | Type::Set(_) if length == Some(0) => (Ranges::range(1, 0).into(), false),
            Type::Bool => (Ranges::range(0, 1).into(), true),
            Type::Int(domain) => (domain, false),
            Type::Float if is_variable => {
                return Err(refusal(
                    "is a float variable; only integers and Booleans are supported",
                ));
            }
            Type::Set(universe) if is_variable => {
                let open =
                    || refusal("is a set variable; compiled for this solver, a set is Booleans");
                let value = given.ok_or_else(open)?;
                let sets = fixed_sets(&value, length).ok_or_else(open)?;
                let members = Ranges::joined(&sets);
                if let Some(axes) = axes {
                    let (cell, terms) = memberships(&members, &sets, parser)?;
                    self.outputs.push((shape(axes, cell, true), terms));
                }
                let mut allowed = members.clone();
                allowed.intersect(&universe, 0);
                if !allowed.ranges().eq(members.ranges()) {
                    self.restrict(Var::from(0), &Ranges::range(1, 0));
                }
                return declare(parser, name, value);
            }
            Type::Float | Type::Set(_) => {
                return declare(parser, name, given.ok_or_else(|| refusal("has no value"))?);
            }
        };
        parser.charge(domain.ranges().len().saturating_mul(length.unwrap_or(1)))?;
        let is_defined = annotations.has("is_defined_var");
        let is_introduced = annotations.has("var_is_introduced");
        let variable =
            || Variable { name, domain: (*domain).clone(), is_bool, is_defined, is_introduced };
        let value = match (given, length) {
            (None, _) if !is_variable => return Err(refusal("has no value")),
            (None, None) => Expression::Term(self.add(variable())?),
            (None, Some(length @ ..=LONGEST_UNLISTED)) => Expression::Terms(
                (0..length).map(|_| self.add(variable())).collect::<Result<_, _>>()?,
            ),
            (None, Some(_)) => {
                return Err(refusal(&format!(
                    "must list its variables, as it has over {}",
                    grouped(LONGEST_UNLISTED)
                )));
            }
            (Some(given), _) => given,
        };
        let terms = match (&value, length) {
            (Expression::Term(term), None) => std::slice::from_ref(term),
            (Expression::Terms(terms), Some(length)) if terms.len() == length => terms,
            _ => return Err(refusal("has a value that does not fit its type")),
        };
        terms.iter().for_each(|&term| self.restrict(term, &domain));
        if let Some(axes) = axes {
            let is_defined = is_defined
                || terms.iter().all(|term| self.variables[term.index as usize].is_defined);
            let cell = if is_bool { Cell::Bool } else { Cell::Int };
            self.outputs.push((shape(axes, cell, is_defined), terms.into()));
        }
        declare(parser, name, value)
    }

    fn add(&mut self, variable: Variable<'a>) -> Result<Var, String> {
        if self.variables.len() > MOST_VARIABLES {
            return Err(format!("it passes the limit of {} variables", grouped(MOST_VARIABLES)));
        }
        self.variables.push(variable);
        Ok(Var::plain(self.variables.len() as u32 - 1))
    }

    /// A constant outside the domain empties that of variable 0, and so leaves no solution.
    fn restrict(&mut self, term: Var, domain: &Ranges) {
        self.variables[term.index as usize].domain.intersect(domain, term.offset.into());
    }
}

fn declare<'a>(
    parser: &mut Parser<'a>,
    name: &'a str,
    value: Expression<'a>,
) -> Result<(), String> {
    match parser.names.insert(name, value) {
        None => Ok(()),
        Some(_) => Err(format!("{} is declared twice", quoted(name))),
    }
}

/// The sets that the compiler has fixed a set variable to, or an array of `length` of them.
fn fixed_sets(value: &Expression<'_>, length: Option<usize>) -> Option<Vec<Arc<Ranges>>> {
    let sets = match length {
        None => std::slice::from_ref(value),
        Some(length) => value.list().filter(|sets| sets.len() == length)?,
    };
    let fixed = |set: &Expression<'_>| match set {
        Expression::Set(set) => Some(set.clone()),
        _ => None,
    };
    sets.iter().map(fixed).collect()
}

/// For each of some fixed sets, whether it has each of all their `members`.
fn memberships(
    members: &Ranges,
    sets: &[Arc<Ranges>],
    parser: &mut Parser<'_>,
) -> Result<(Cell, Vars), String> {
    for range in members.ranges() {
        parser.charge(range.size_hint().0.saturating_mul(sets.len()))?;
    }
    let members: Vec<_> = members.ranges().flatten().collect();
    let flags = sets.iter().flat_map(|set| {
        let mut own = set.ranges().flatten().peekable();
        members.iter().map(move |member| Var::from(i64::from(own.next_if_eq(member).is_some())))
    });
    let flags = flags.collect();
    Ok((Cell::Set(members), flags))
}

fn array_length(parser: &mut Parser<'_>) -> Result<usize, String> {
    let indices = parser.sequence("[", "]")?;
    parser.lexer.expect("of")?;
    match indices.iter().map(index_set).collect::<Vec<_>>()[..] {
        [Some((1, length))] => Ok(length),
        _ => Err("the indices of an array should be one range from 1".to_owned()),
    }
}

fn base_type(parser: &mut Parser<'_>) -> Result<Type, String> {
    let is_set = parser.lexer.skip("set")?;
    if is_set {
        parser.lexer.expect("of")?;
    }
    let kind = match (parser.lexer.kind, parser.lexer.token) {
        (_, "bool") => parser.lexer.advance().map(|_| Type::Bool)?,
        (_, "int") => {
            parser.lexer.advance().map(|_| Type::Int(Ranges::range(-OPEN, OPEN).into()))?
        }
        (_, "float") => parser.lexer.advance().map(|_| Type::Float)?,
        (Kind::Integer(_) | Kind::Float, _) | (_, "{" | "-infinity") => {
            match parser.expression()? {
                Expression::Set(domain) => Type::Int(domain),
                Expression::Float => Type::Float,
                _ => return Err(parser.lexer.unexpected("'..'")),
            }
        }
        _ => return Err(parser.lexer.unexpected("a declaration or a constraint of FlatZinc")),
    };
    Ok(match kind {
        Type::Int(members) if is_set => Type::Set(members),
        Type::Bool if is_set => Type::Set(Ranges::range(0, 1).into()),
        kind => kind,
    })
}

/// The first index and the length of a range.
fn index_set(range: &Expression<'_>) -> Option<(i64, usize)> {
    let Expression::Set(set) = range else { return None };
    let (low, high) = set.bounds().unwrap_or((1, 0));
    Some((
        saturated(low),
        usize::try_from(high - low + 1).ok().filter(|_| set.ranges().len() <= 1)?,
    ))
}

/// The dimensions in the arguments of `output_array`, if they have `length` entries in all.
fn index_sets(arguments: &[Expression<'_>], length: usize) -> Option<Vec<Axis>> {
    let [Expression::List(ranges)] = arguments else { return None };
    let axis = |range| index_set(range).map(|(first, length)| Axis::range(first, length));
    let axes: Vec<_> = ranges.iter().map(axis).collect::<Option<_>>()?;
    (entries(&axes)? == length && axes.len() <= MOST_DIMENSIONS).then_some(axes)
}
