//! The items of a file: declarations, constraints and the goal.

use std::sync::Arc;

use super::builtins;
use super::expression::{Annotations, Expression, Parser, Variable};
use super::lexer::Kind;
use super::output::Shape;
use crate::formats::{ReadError, Text};
use crate::human::{grouped, quoted};
use crate::problems::model::Var;
use crate::problems::model::ranges::{OPEN, Ranges, saturated};
use crate::problems::model::rule::{Rule, Test, Truth, Vars};
use crate::search::optimiser::Sense;

const MOST_VARIABLES: usize = 10_000_000;
/// The most variables of an array that does not list them, as the first versions of FlatZinc allowed.
const LONGEST_UNLISTED: usize = 100_000;

/// A whole file.
pub(super) struct Items<'a> {
    pub(super) variables: Vec<Variable<'a>>,
    pub(super) rules: Vec<Rule>,
    pub(super) outputs: Vec<(Shape, Vars)>,
    pub(super) objective: Option<(Var, Sense)>,
    pub(super) search: Annotations<'a>,
}

enum Type {
    Bool,
    Int(Arc<Ranges>),
    Float,
    Set,
}

pub(super) fn read(text: &Text) -> Result<Items<'_>, ReadError> {
    let zero = Variable { name: "", domain: Ranges::range(0, 0), is_bool: false, is_defined: true };
    let (rules, outputs, search) = (Vec::new(), Vec::new(), Annotations(Vec::new()));
    let mut items = Items { variables: vec![zero], rules, outputs, objective: None, search };
    let (mut parser, mut place) = (Parser::new(text.content()), 0);
    match items.read(&mut parser, &mut place) {
        Ok(()) => Ok(items),
        Err(cause) => Err(text.error(cause).at(parser.lexer.line_of(place))),
    }
}

impl<'a> Items<'a> {
    /// Keeps `place` at the start of the item in hand.
    fn read(&mut self, parser: &mut Parser<'a>, place: &mut usize) -> Result<(), String> {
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
                "constraint" => self.constraint(parser)?,
                "solve" => return self.goal(parser),
                "include" | "output" | "enum" | "function" => {
                    return Err("this is MiniZinc, not FlatZinc; `minizinc -c --solver queenside` compiles it".to_owned());
                }
                _ => self.declaration(parser)?,
            }
            parser.lexer.expect(";")?;
        }
    }

    fn constraint(&mut self, parser: &mut Parser<'a>) -> Result<(), String> {
        parser.lexer.advance()?;
        let (name, arguments) = (parser.lexer.name()?, parser.sequence("(", ")")?);
        let rule = builtins::rule(name, &arguments, &parser.annotations()?, &self.variables)?;
        match rule {
            Rule::Test(Test::Member(term, set), Truth::Always) => self.restrict(term, &set),
            rule => self.rules.push(rule),
        }
        Ok(())
    }

    fn goal(&mut self, parser: &mut Parser<'a>) -> Result<(), String> {
        parser.lexer.advance()?;
        self.search = parser.annotations()?;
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
        let (name, annotations) = (parser.lexer.name()?, parser.annotations()?);
        let given = if parser.lexer.skip("=")? { Some(parser.expression()?) } else { None };
        let refusal = |cause: &str| format!("{} {cause}", quoted(name));
        let (domain, is_bool) = match kind {
            Type::Bool => (Ranges::range(0, 1).into(), true),
            Type::Int(domain) => (domain, false),
            Type::Float if is_variable => {
                return Err(refusal(
                    "is a float variable; only integers and Booleans are supported",
                ));
            }
            Type::Set if is_variable => {
                return Err(refusal(
                    "is a set variable; `minizinc -c --solver queenside` turns sets into Booleans",
                ));
            }
            Type::Float | Type::Set => {
                return declare(parser, name, given.ok_or_else(|| refusal("has no value"))?);
            }
        };
        parser.charge(domain.ranges().len().saturating_mul(length.unwrap_or(1)))?;
        let is_defined = annotations.has("is_defined_var");
        let variable = || Variable { name, domain: (*domain).clone(), is_bool, is_defined };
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
        let indices = match (annotations.get("output_array"), length) {
            (Some(arguments), Some(length)) => Some(
                index_sets(arguments, length)
                    .ok_or_else(|| refusal("does not fit its output_array"))?,
            ),
            _ => annotations
                .has("output_var")
                .then(|| Vec::from_iter(length.map(|length| (1, length)))),
        };
        if let Some(indices) = indices {
            let is_defined = is_defined
                || terms.iter().all(|term| self.variables[term.index as usize].is_defined);
            self.outputs.push((
                Shape { name: name.to_owned(), indices, is_bool, is_defined },
                terms.into(),
            ));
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
        (Kind::Integer(_) | Kind::Float, _) | (_, "{") => match parser.expression()? {
            Expression::Set(domain) => Type::Int(domain),
            Expression::Float => Type::Float,
            _ => return Err(parser.lexer.unexpected("'..'")),
        },
        _ => return Err(parser.lexer.unexpected("a declaration or a constraint of FlatZinc")),
    };
    Ok(if is_set { Type::Set } else { kind })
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
fn index_sets(arguments: &[Expression<'_>], length: usize) -> Option<Vec<(i64, usize)>> {
    const MOST_DIMENSIONS: usize = 32;
    let [Expression::List(ranges)] = arguments else { return None };
    let indices: Vec<_> = ranges.iter().map(index_set).collect::<Option<_>>()?;
    let entries =
        indices.iter().try_fold(1, |product: usize, &(_, size)| product.checked_mul(size))?;
    (entries == length && indices.len() <= MOST_DIMENSIONS).then_some(indices)
}
