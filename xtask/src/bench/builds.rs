//! Whole builds, with a warm helper: without cu2pt, with its automatic phase, and after `apply`.

use std::time::Instant;

use super::plugins::{Action, Build, Plugin, Tool};
use super::suite::Suite;
use super::{head, ratio, row, seconds};

/// Gradle's daemon goes on getting quicker for its first dozens of builds.
const SECONDS_OF_WARMING: f64 = 20.0;
const SECONDS_OF_TIMING: f64 = 100.0;
const FEWEST_ROUNDS: usize = 3;

/// One of each kind of build, straight after another, since a machine's speed drifts.
struct Round {
    off: f64,
    on: f64,
    cache_kept: f64,
    applied: f64,
    unchanged_off: f64,
    unchanged_on: f64,
}

/// A column's title, its figure in one round, and how to print the median.
type Column = (&'static str, fn(&Round) -> f64, fn(f64) -> String);

const TIMES: [Column; 6] = [
    ("Clean, off", |round| round.off, seconds),
    ("Clean, on", |round| round.on, seconds),
    ("Clean, on, cache kept", |round| round.cache_kept, seconds),
    ("Clean, applied", |round| round.applied, seconds),
    ("Unchanged, off", |round| round.unchanged_off, seconds),
    ("Unchanged, on", |round| round.unchanged_on, seconds),
];

const EFFECTS: [Column; 3] = [
    ("Added to a clean build", |round| round.on - round.off, seconds),
    ("Added to an unchanged one", |round| round.unchanged_on - round.unchanged_off, seconds),
    ("Speed-up once applied", |round| round.off / round.applied, ratio),
];

pub fn measure(suites: &[Suite]) -> anyhow::Result<()> {
    let mut results = Vec::new();
    for (suite, tool) in suites.iter().flat_map(|suite| Tool::ALL.map(|tool| (suite, tool))) {
        results.push((format!("{}, {tool:?}", suite.name), rounds(suite, tool)?));
    }
    for columns in [&TIMES[..], &EFFECTS] {
        head(&Vec::from_iter(["Suite and tool"].into_iter().chain(columns.iter().map(|column| column.0))));
        for (name, rounds) in &results {
            row(name, columns.iter().map(|(_, figure, print)| print(median(rounds.iter().map(figure).collect()))));
        }
        println!();
    }
    Ok(())
}

fn rounds(suite: &Suite, tool: Tool) -> anyhow::Result<Vec<Round>> {
    let off = Build::new(suite, tool, "off", Plugin::Absent)?;
    let on = Build::new(suite, tool, "on", Plugin::Automatic)?;
    let applied = Build::new(suite, tool, "applied", Plugin::Declared)?;
    applied.run(tool.name_for(Action::Apply), &[])?;
    applied.set(Plugin::Absent)?;
    let cache = format!("cacheDirectory={}", on.suite.scratch.join("cache").display());
    let clean = |build: &Build, options: &[&str]| build.suite.clean().and_then(|_| build.run("test", options));
    let round = || {
        anyhow::Ok(Round {
            cache_kept: clean(&on, &[&cache])?,
            applied: clean(&applied, &[])?,
            off: clean(&off, &[])?,
            on: clean(&on, &[])?,
            unchanged_off: off.run("test", &[])?,
            unchanged_on: on.run("test", &[])?,
        })
    };
    let repeat = |fewest: usize, seconds: f64| {
        let (start, mut rounds) = (Instant::now(), Vec::new());
        while rounds.len() < fewest || start.elapsed().as_secs_f64() < seconds {
            rounds.push(round()?);
        }
        Ok(rounds)
    };
    clean(&on, &[&cache])?;
    if let Tool::Gradle = tool {
        repeat(1, SECONDS_OF_WARMING)?;
    }
    repeat(FEWEST_ROUNDS, SECONDS_OF_TIMING)
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[(figures.len() - 1) / 2].midpoint(figures[figures.len() / 2])
}
