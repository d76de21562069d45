//! Reading a grid as curves along an axis, and as methods that meet instances.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::labels::{self, Family, number};
use crate::experiment::analysis::USUAL_SETTINGS;
use crate::experiment::{Cell, Design, Manifest};

/// What charts put on their x axis.
pub(super) struct Axis {
    /// Its key, or the several by which commands know their size.
    pub(super) label: String,
    /// The main one of those.
    pub(super) key: String,
    pub(super) kind: AxisKind,
}

#[derive(PartialEq)]
pub(super) enum AxisKind {
    /// The size of the instance, so that a growth exponent means something.
    Size,
    Number,
    /// A cell's x is the place of its value among these.
    Names(Vec<String>),
}

/// The cells that differ only along the axis.
pub(super) struct Series {
    pub(super) label: String,
    /// Each cell's place in the design with its x, in ascending order of that.
    pub(super) cells: Vec<(usize, Option<f64>)>,
}

/// The cells that differ only in their instance: a method with its settings.
pub(super) struct Solver {
    pub(super) label: String,
    /// The place of its cell for each instance, by the instance's number.
    pub(super) cells: BTreeMap<usize, usize>,
}

pub(super) struct Layout {
    pub(super) axis: Option<Axis>,
    pub(super) series: Vec<Series>,
    pub(super) solvers: Vec<Solver>,
    /// The label of each instance.
    pub(super) instances: Vec<String>,
    /// What tells each cell from the others.
    pub(super) labels: Vec<String>,
    /// Each cell's series, or what tells its command from the spec's others.
    pub(super) names: Vec<String>,
    /// Each cell's solver, where that is known.
    pub(super) solver_of: Vec<Option<usize>>,
    /// Cells that agree in it share their best value. Settings that the caller has not named make no difference to it.
    pub(super) content_of: Vec<Option<usize>>,
    /// The keys that make the instances.
    pub(super) instance_keys: BTreeSet<usize>,
    /// Whether the solvers are more than a guess from the types of a function's values.
    pub(super) knows_settings: bool,
}

/// The instances that all of some solvers have, in order.
pub(super) fn common_instances(solvers: &[&Solver]) -> Vec<usize> {
    let is_shared =
        |instance: &usize| solvers.iter().all(|solver| solver.cells.contains_key(instance));
    solvers.iter().take(1).flat_map(|first| first.cells.keys()).copied().filter(is_shared).collect()
}

impl Layout {
    /// Where the runs `optimise`, instances that are wrongly taken for one would share a best value.
    pub(super) fn of(manifest: &Manifest, optimise: bool) -> Self {
        let (design, x) = (&manifest.design, manifest.x.as_deref());
        let families = Family::all(design);
        let is_usual = |key: &&String| USUAL_SETTINGS.contains(&key.as_str());
        let usual = || design.keys.iter().filter(is_usual).cloned().collect();
        let settings = manifest.analysis.settings.clone();
        let settings = settings.or_else(|| (optimise && !design.has_commands()).then(usual));
        let parting = settings.map(|settings| Parting::new(design, &families, &settings));
        let sizes: Vec<_> = families.iter().map(|family| size_key(design, family)).collect();
        let chosen = design.keys.iter().position(|key| Some(key.as_str()) == x);
        let main = chosen.or_else(|| default_key(design, &sizes));
        let is_size = main.is_some() && sizes.contains(&main);
        // One command may call its size n, and the next one size.
        let own_key = |(family, size): (&Family, &Option<usize>)| {
            main.filter(|&key| design.cells[family.cells.start].values[key].is_some())
                .or(size.filter(|_| is_size))
        };
        let keys: Vec<_> = families.iter().zip(&sizes).map(own_key).collect();
        let axis = main.map(|main| Axis::new(design, main, &keys, is_size));
        let mut layout = Self {
            axis,
            series: vec![],
            solvers: vec![],
            instances: vec![],
            labels: vec![],
            names: vec![],
            solver_of: vec![None; design.cells.len()],
            content_of: vec![None; design.cells.len()],
            instance_keys: BTreeSet::new(),
            knows_settings: design.has_commands() || parting.is_some(),
        };
        let mut numbers = HashMap::new();
        for ((family, key), size) in families.iter().zip(keys).zip(sizes) {
            layout.add_series(design, family, key);
            // The shards of the first release do not say what their commands solve.
            if design.cells[0].instance.is_some() || !design.has_commands() {
                layout.add_solvers(design, family, (size, parting.as_ref()), &mut numbers);
            }
            layout
                .labels
                .extend(family.cells.clone().map(|cell| family.label(design, cell, &|_| true)));
            layout.names.extend(
                family
                    .cells
                    .clone()
                    .map(|cell| family.name(design, cell, &|_| design.has_series())),
            );
        }
        if parting.is_some_and(|parting| parting.heeds_content) {
            let mut firsts = HashMap::new();
            let cells = design.cells.iter().zip(0..);
            layout.content_of = cells
                .map(|(cell, place)| Some(*firsts.entry(cell.instance.as_ref()?).or_insert(place)))
                .collect();
        }
        let mut guessed = (0..design.keys.len()).filter(|key| !layout.instance_keys.contains(key));
        layout.knows_settings |=
            guessed.all(|key| is_usual(&&design.keys[key]) || values(design, key).len() < 2);
        labels::tell_apart(&mut layout.series.iter_mut().map(|series| &mut series.label));
        labels::tell_apart(&mut layout.solvers.iter_mut().map(|solver| &mut solver.label));
        labels::tell_apart(&mut layout.instances.iter_mut());
        layout
    }

    /// The solver of all of `cells`, if it is one among several.
    pub(super) fn solver(&self, cells: &[usize]) -> Option<usize> {
        let first = self.solver_of[cells[0]].filter(|_| self.solvers.len() > 1);
        first.filter(|_| cells.iter().all(|&cell| self.solver_of[cell] == first))
    }

    fn add_series(&mut self, design: &Design, family: &Family, key: Option<usize>) {
        let x = |cell: &Cell| match (&self.axis.as_ref()?.kind, key) {
            (AxisKind::Size, None) => stated_size(cell),
            (AxisKind::Names(names), Some(key)) => names
                .iter()
                .position(|name| Some(name) == cell.values[key].as_ref())
                .map(|place| place as f64),
            _ => number(cell.values[key?].as_deref()?),
        };
        let is_shown = |other| Some(other) != key;
        for group in groups(design, family, &is_shown) {
            let mut cells: Vec<_> =
                group.iter().map(|&cell| (cell, x(&design.cells[cell]))).collect();
            cells.sort_by(|a, b| a.1.unwrap_or(0.0).total_cmp(&b.1.unwrap_or(0.0)));
            self.series.push(Series { label: family.label(design, group[0], &is_shown), cells });
        }
    }

    fn add_solvers(
        &mut self,
        design: &Design,
        family: &Family,
        (size, parting): (Option<usize>, Option<&Parting>),
        numbers: &mut HashMap<String, usize>,
    ) {
        let of = |cell: usize| {
            let cell = &design.cells[cell];
            parting.map_or_else(|| instance(cell), |parting| parting.instance(cell))
        };
        let is_of_instance = |&key: &usize| match parting {
            Some(parting) => parting.instance_keys.contains(&key),
            None => size == Some(key) || changes_instance(design, family, key),
        };
        let keys: Vec<usize> = (0..design.keys.len()).filter(is_of_instance).collect();
        self.instance_keys.extend(&keys);
        let is_shown = |key| !keys.contains(&key);
        for group in groups(design, family, &is_shown) {
            let mut cells = BTreeMap::new();
            for &cell in &group {
                let number = *numbers.entry(of(cell)).or_insert_with(|| {
                    let label = labels::settings(design, cell, &keys);
                    let subject = design.cells[cell].subject().iter().take(2).cloned();
                    self.instances.push(if label.is_empty() {
                        subject.collect::<Vec<_>>().join(" ")
                    } else {
                        label
                    });
                    self.instances.len() - 1
                });
                cells.entry(number).or_insert(cell);
                self.solver_of[cell] = Some(self.solvers.len());
                self.content_of[cell] = Some(number);
            }
            self.solvers.push(Solver { label: family.label(design, group[0], &is_shown), cells });
        }
    }
}

/// Instances as the caller has parted the keys.
struct Parting {
    instance_keys: Vec<usize>,
    /// Unless a setting changes what is solved, as a choice of model does, that too tells instances apart.
    heeds_content: bool,
}

impl Parting {
    fn new(design: &Design, families: &[Family], settings: &[String]) -> Self {
        let (own, instance_keys): (Vec<_>, _) =
            (0..design.keys.len()).partition(|&key| settings.contains(&design.keys[key]));
        let changes = |&key: &usize| families.iter().any(|it| changes_instance(design, it, key));
        Self { instance_keys, heeds_content: design.has_commands() && !own.iter().any(changes) }
    }

    fn instance(&self, cell: &Cell) -> String {
        let values = self.instance_keys.iter().filter_map(|&key| cell.values[key].as_deref());
        let content = cell.instance.as_deref().filter(|_| self.heeds_content);
        Vec::from_iter(values.chain(content)).join("\0")
    }
}

fn changes_instance(design: &Design, family: &Family, key: usize) -> bool {
    let of = |cell: usize| instance(&design.cells[cell]);
    let others_alike = groups(design, family, &|other| other != key);
    others_alike.iter().any(|group| group.iter().any(|&cell| of(cell) != of(group[0])))
}

impl Axis {
    fn new(design: &Design, main: usize, keys: &[Option<usize>], is_size: bool) -> Self {
        let used = (0..design.keys.len()).filter(|&key| keys.contains(&Some(key)));
        let label = used.map(|key| design.keys[key].as_str()).collect::<Vec<_>>().join(" or ");
        let kind = match values(design, main) {
            names if !are_numbers(&names) => {
                AxisKind::Names(names.into_iter().map(String::from).collect())
            }
            _ if is_size => AxisKind::Size,
            _ => AxisKind::Number,
        };
        Self { label, key: design.keys[main].clone(), kind }
    }
}

/// A family's cells, in groups that agree in the keys that are `shared`.
fn groups(design: &Design, family: &Family, shared: &dyn Fn(usize) -> bool) -> Vec<Vec<usize>> {
    let (mut places, mut groups) = (HashMap::new(), Vec::new());
    for cell in family.cells.clone() {
        let values = design.cells[cell].values.iter().enumerate();
        let values: Vec<&str> = values
            .filter(|&(key, _)| shared(key))
            .filter_map(|(_, value)| value.as_deref())
            .collect();
        let place = *places.entry(values.join("\0")).or_insert(groups.len());
        groups.resize(groups.len().max(place + 1), Vec::new());
        groups[place].push(cell);
    }
    groups
}

/// The distinct values of a key, in the spec's order.
pub(super) fn values(design: &Design, key: usize) -> Vec<&str> {
    let mut seen = HashSet::new();
    let all = design.cells.iter().filter_map(|cell| cell.values[key].as_deref());
    all.filter(|&value| seen.insert(value)).collect()
}

fn are_numbers(values: &[&str]) -> bool {
    values.iter().all(|value| number(value).is_some())
}

/// The size, or else the numeric key with the most values.
fn default_key(design: &Design, sizes: &[Option<usize>]) -> Option<usize> {
    let keys = (0..design.keys.len()).map(|key| (key, values(design, key)));
    let numeric = keys.filter(|(_, values)| values.len() > 1 && are_numbers(values));
    Some(numeric.rev().max_by_key(|(key, values)| (sizes.contains(&Some(*key)), values.len()))?.0)
}

/// The problem's own argument, or the n of a random instance.
fn stated_size(cell: &Cell) -> Option<f64> {
    let word = cell.subject().get(1).filter(|_| !cell.command.is_empty())?;
    number(word)
        .or_else(|| word.split([':', ',']).find_map(|part| number(part.strip_prefix("n=")?)))
}

/// The key that gives the stated size, or else one that is called a size.
fn size_key(design: &Design, family: &Family) -> Option<usize> {
    let cells = &design.cells[family.cells.clone()];
    let value = |cell: &Cell, key: usize| number(cell.values[key].as_deref()?);
    let numeric = || {
        (0..design.keys.len()).filter(|&key| cells.iter().all(|cell| value(cell, key).is_some()))
    };
    let stated =
        numeric().find(|&key| cells.iter().all(|cell| value(cell, key) == stated_size(cell)));
    stated
        .or_else(|| numeric().find(|&key| matches!(design.keys[key].as_str(), "n" | "N" | "size")))
}

/// What a cell solves. Of a caller's function that is unknown, and its numeric values stand for it.
fn instance(cell: &Cell) -> String {
    let numbers = cell.values.iter().flatten().filter(|value| number(value).is_some());
    cell.instance.clone().unwrap_or_else(|| numbers.cloned().collect::<Vec<_>>().join(" "))
}
