mod known;
mod random;
mod repair;

use super::Model;
use crate::Search;

fn search() -> Search {
    Search::new().threads(1)
}

fn listed(model: &Model) -> Vec<Vec<i64>> {
    let mut listed: Vec<_> = crate::solutions(model, &search())
        .unwrap()
        .map(|solution| solution.unwrap().values)
        .collect();
    listed.sort();
    listed
}
