//! Two settings against each other.

use std::collections::BTreeMap;

use crate::draw::chart::{HeatMap, Tile};
use crate::experiment::report::labels::number;
use crate::experiment::report::layout::values;
use crate::experiment::report::summary::Summary;

const MOST_MAPS: usize = 6;

/// A map for each two keys that vary among the ranked settings, with their names.
pub(super) fn maps<'a>(summary: &Summary<'a>) -> Vec<([&'a str; 2], String)> {
    let (design, layout) = (&summary.manifest.design, &summary.layout);
    let is_varied =
        |key: &usize| !layout.instance_keys.contains(key) && values(design, *key).len() > 1;
    let keys = Vec::from_iter((0..design.keys.len()).filter(is_varied));
    let pairs = (0..keys.len()).flat_map(|up| (0..up).map(move |across| [across, up]));
    let maps = pairs
        .map(|pair| pair.map(|place| keys[place]))
        .filter_map(|pair| Some((pair.map(|key| design.keys[key].as_str()), map(summary, pair)?)));
    maps.take(MOST_MAPS).collect()
}

fn map(summary: &Summary<'_>, keys: [usize; 2]) -> Option<String> {
    let (design, ranking) = (&summary.manifest.design, summary.ranking.as_ref()?);
    let names = keys.map(|key| {
        let mut own = values(design, key);
        if own.iter().all(|value| number(value).is_some()) {
            own.sort_by(|a, b| number(a).unwrap_or(0.0).total_cmp(&number(b).unwrap_or(0.0)));
        }
        own
    });
    let mut ranks = BTreeMap::<_, Vec<f64>>::new();
    for standing in &ranking.standings {
        let cell = summary.layout.solvers[standing.entrant].cells[&ranking.instances[0]];
        let place = |side: usize| {
            let value = design.cells[cell].values[keys[side]].as_deref()?;
            names[side].iter().position(|&name| name == value)
        };
        if let Some(place) = place(0).zip(place(1)) {
            ranks.entry(place).or_default().push(standing.mean);
        }
    }
    let is_averaged = ranks.values().any(|own| own.len() > 1);
    let title = format!(
        "Mean rank{}: darker is better",
        if is_averaged { ", over the other settings" } else { "" }
    );
    let tile = |(place, own): (_, Vec<f64>)| Tile {
        place,
        value: own.iter().sum::<f64>() / own.len() as f64,
    };
    let tiles = Vec::from_iter(ranks.into_iter().map(tile));
    let caption =
        |key: usize| summary.manifest.analysis.caption(&design.keys[key], &design.keys[key], None);
    let names = names.map(|own| own.into_iter().map(String::from).collect());
    (tiles.len() > 1).then(|| HeatMap { title, labels: keys.map(caption), names, tiles }.picture())
}
