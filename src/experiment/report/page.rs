//! `report.html`: one page that needs no other file.

use super::charts::{Figure, Topic};
use super::summary::Summary;
use super::tables::Table;
use crate::draw::svg::Escaped;
use crate::experiment::{Machine, Manifest};
use crate::human::{counted, percent};

const STYLE: &str = include_str!("page.css");
/// A longer name may be broken anywhere, so that its table fits the page.
const LONGEST_UNBROKEN: usize = 20;
const READING: &str = "\
A run is <em>cut</em> when a limit ends it, and its cost is then known only to be higher. \
A quantile that depends on a cut run is <em>over the cap</em>, and hollow in the charts; a band that reaches the cap ends there. \
Brackets hold 95% intervals. The <em>mean</em> is given only where every run finished. \
<em>PAR-2</em> charges a cut run twice its cap. The <em>expected cost</em> is all the work over the runs that finished. \
The <em>best cutoff</em> is the fixed restart length with the least expected cost in these runs, \
with each placement that a start tries charged as a step, and the <em>gain by restarts</em> is the expected cost without it over that with it. \
A <em>fit</em> is a straight line through the logarithms of the known medians, with one standard error.";
const PAIRING: &str = "\
A <em>pair</em> is the run of one number by two methods on the same instance. <em>Less</em> and <em>more</em> count the pairs \
in which the first is known to cost so. The <em>median ratio</em> is of the first's cost to the other's, and cut runs may leave only a bound.";
const OUTSIDE: &str = "\
An outside program's time is from its start to its exit, and ours is that of the search and its check. \
A run that is <em>invalid</em> or <em>failed</em> counts as cut at its time limit. \
A <em>solved</em> one has a valid solution, which need not be the best.";
const RANKS: &str = "\
A <em>contest</em> is the run of one number by every setting on one instance. The better value wins it, and among equal values \
a finished run and then a cheaper one. Equals share the mean of their ranks. A setting is <em>behind the first</em> if the sign test \
says so, at a risk of 5% for all pairs together. The ranks describe these instances, and no others.";
const GAPS: &str = "\
The <em>best known</em> is the best value of any run on the instance, or of the table of known values. A <em>gap</em> is the distance \
from it, as a fraction of it. The <em>primal integral</em> is the area under a run's gap up to the end of the instance's longest run, \
with a gap of 100% at most and before the first solution.";

pub(super) fn render(summary: &Summary<'_>, figures: &[Figure]) -> String {
    let manifest = summary.manifest;
    let charts = |topic: Topic| {
        let own = figures.iter().filter(|figure| figure.topic == topic);
        let charts: String =
            own.map(|figure| format!("<figure>{}</figure>\n", figure.svg)).collect();
        format!("<div class=\"charts\">\n{charts}</div>\n")
    };
    let faults: String = summary
        .faults()
        .map(|fault| format!("<p class=\"fault\">{}</p>\n", Escaped(&fault)))
        .collect();
    let outcomes = table(&summary.outcome_table()) + &charts(Topic::Outcomes);
    let doubt = |doubt: String| format!("<p class=\"fault\">{}</p>\n", Escaped(&doubt));
    let mut body: String = summary.doubts().map(doubt).collect();
    if let Some((ranking, standings)) = summary.ranking.as_ref().zip(summary.ranking_table()) {
        let verdict = ranking.verdict(summary);
        let (finding, caveat) = verdict.rsplit_once('\n').unwrap_or((&verdict, ""));
        let (finding, caveat) = (Escaped(finding), Escaped(caveat));
        let figures = table(&standings) + &charts(Topic::Ranking);
        let content = format!(
            "<p><strong>{finding}</strong> {caveat}</p>\n<div class=\"beside\">\n{figures}</div>\n"
        );
        body += &section("Ranking", &content);
    }
    if !summary.quality.is_empty() {
        let target = match manifest.analysis.target {
            0.0 => "the best known".to_owned(),
            gap => format!("within {} of the best known", percent(gap)),
        };
        let figures = charts(Topic::Quality) + &table(&summary.quality_table());
        body += &section("Quality", &format!("{figures}<p>The target is {target}.</p>\n"));
    }
    body += &section("Outcomes", &format!("{faults}<div class=\"beside\">\n{outcomes}</div>\n"));
    for measured in summary.shown() {
        let mut content = charts(Topic::Measure(measured.measure.clone()))
            + &table(&summary.measure_table(measured));
        if let Some(overall) = summary.comparison_table(measured) {
            content += &format!("<h3>Paired comparison</h3>\n{}", table(&overall));
        }
        if let Some(each) = summary.meeting_table(measured) {
            content +=
                &format!("<details><summary>By instance</summary>\n{}</details>\n", table(&each));
        }
        body += &section(measured.measure.label(), &content);
    }
    body.extend(summary.growth_table().map(|growth| section("Growth", &table(&growth))));
    let paragraphs = [
        summary.ranking.is_some().then_some(RANKS),
        (!summary.quality.is_empty()).then_some(GAPS),
        Some(READING),
        summary.shown().any(|measured| !measured.comparisons.is_empty()).then_some(PAIRING),
        manifest.design.has_programs().then_some(OUTSIDE),
    ];
    let reading: String =
        paragraphs.iter().flatten().map(|text| format!("<p>{text}</p>\n")).collect();
    body += &section("Reading the figures", &reading);
    body += &section("How it was run", &provenance(manifest));
    let (title, design) = (Escaped(&manifest.title), &manifest.design);
    let (cells, runs) = (counted(design.cells.len(), "cell"), counted(design.runs, "run"));
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n\
         <p class=\"lead\">{cells} × {runs} · seed {}</p>\n{body}</body>\n</html>\n",
        design.seed
    )
}

fn section(heading: &str, content: &str) -> String {
    format!("<section>\n<h2>{}</h2>\n{content}</section>\n", Escaped(heading))
}

fn table(Table { rows, left }: &Table) -> String {
    let mut html = String::from("<div class=\"table\"><table>\n");
    for (place, row) in rows.iter().enumerate() {
        let tag = if place == 0 { "th" } else { "td" };
        html += "<tr>";
        for (column, entry) in row.iter().enumerate() {
            let class = match (column < *left, entry.len() > LONGEST_UNBROKEN) {
                (true, true) => " class=\"name long\"",
                (true, false) => " class=\"name\"",
                (false, _) => "",
            };
            let bracket = entry.find(" (").filter(|_| place > 0 && column >= *left);
            let (figure, interval) = entry.split_at(bracket.unwrap_or(entry.len()));
            let interval = match interval {
                "" => String::new(),
                _ => format!("<small>{}</small>", Escaped(interval)),
            };
            html += &format!("<{tag}{class}>{}{interval}</{tag}>", Escaped(figure));
        }
        html += "</tr>\n";
    }
    html + "</table></div>\n"
}

fn provenance(Manifest { spec, machines, inputs, design, .. }: &Manifest) -> String {
    let machines = machines.iter().map(|Machine { version, system, processor, cores }| {
        format!("queenside {version} on {processor}, {}, {system}", counted(cores, "core"))
    });
    let inputs = inputs.iter().map(|(name, hash)| format!("{name}: SHA-256 {hash}"));
    let facts: String =
        machines.chain(inputs).map(|fact| format!("<li>{}</li>\n", Escaped(&fact))).collect();
    let replay = if design.has_commands() { "a command" } else { "the seed" };
    format!(
        "<pre>{}</pre>\n<ul>\n{facts}<li>Each line of runs.csv has {replay} that replays it.</li>\n</ul>\n",
        Escaped(spec.trim())
    )
}
