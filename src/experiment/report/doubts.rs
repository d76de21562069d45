//! Signs that an experiment's figures may not mean what they seem to.

use super::summary::Summary;
use crate::human::{counted, quoted};

impl Summary<'_> {
    pub(super) fn doubts(&self) -> impl Iterator<Item = String> {
        [self.beaten_bound(), self.lack_of_known(), self.lack_of_settings(), self.idle_label()]
            .into_iter()
            .flatten()
    }

    /// No value on the same instance is better than a proved bound.
    fn beaten_bound(&self) -> Option<String> {
        self.rows.iter().zip(&self.quality).find_map(|((slot, row), own)| {
            let (sign, known, bound) = (row.course.as_ref()?.sign(), own.as_ref()?.known?, row.bound()?);
            let cell = quoted(&self.manifest.design.cells[slot.cell].line());
            (sign * known < sign * bound).then(|| {
                format!(
                    "The gaps are wrong: run {} of {cell} proved a bound of {bound}, and the best known is {known}. \
                     Either a known value is another instance's, or runs on different instances are taken for one.",
                    slot.run
                )
            })
        })
    }

    fn lack_of_known(&self) -> Option<String> {
        let cells = &self.manifest.design.cells;
        cells.iter().find(|cell| cell.known.is_some())?;
        let mut lacking = cells.iter().filter(|cell| cell.known.is_none());
        let (first, count) = (quoted(&lacking.next()?.line()), 1 + lacking.count());
        Some(format!(
            "No value is known for {}, such as {first}, so there the runs alone set the best.",
            counted(count, "cell")
        ))
    }

    fn lack_of_settings(&self) -> Option<String> {
        let (manifest, layout) = (self.manifest, &self.layout);
        let is_guessed = !manifest.design.has_commands() && manifest.analysis.settings.is_none();
        let words = "Each cell is taken for an instance of its own. To rank them, name the keys that are settings.";
        (is_guessed
            && !self.quality.is_empty()
            && layout.solvers.len() == 1
            && layout.instances.len() > 1)
            .then(|| words.to_owned())
    }

    fn idle_label(&self) -> Option<String> {
        let (analysis, keys) = (&self.manifest.analysis, &self.manifest.design.keys);
        let is_measure = |name: &str| self.measured.iter().any(|it| it.measure.name() == name);
        let mut names = analysis.labels.keys().chain(analysis.units.keys());
        let idle = names.find(|&name| !keys.contains(name) && !is_measure(name))?;
        Some(format!("{} has a label or a unit, and is no key or measure.", quoted(idle)))
    }
}
