//! One verified compression from cold, beside what its checks cost with plain Maven.

use super::suite::Suite;
use super::{head, ratio, row, seconds};

const JACOCO: &str = "org.jacoco:jacoco-maven-plugin:0.8.16:prepare-agent";
const STAGES: [&str; 7] = ["parse", "compile", "rerun", "rewrite", "compile the rewrite", "run the rewrite", "report"];

pub fn measure(suites: &[Suite]) -> anyhow::Result<()> {
    // Downloads, and the shim's first compilation, stay out of the timings.
    suites.iter().try_for_each(|suite| suite.job(&["compress", "--reruns", "1"]).map(drop))?;
    head(&["Suite", "Tests", "Stock recipe", "cu2pt", "Speed-up", "Unchanged input", "Helper's memory"]);
    let (mut jobs, mut mean) = (Vec::new(), 1.0);
    for suite in suites {
        suite.maven(&[JACOCO, "validate", "surefire:test"])?;
        suite.clean()?;
        let recipe = [&["test"][..]; 5].into_iter().chain([&[JACOCO, "test"][..]; 2]);
        let stock = recipe.map(|goals| suite.maven(goals)).sum::<anyhow::Result<f64>>()?;
        suite.clean()?.stop_helper()?;
        let job = suite.job(&["compress"])?;
        let (memory, again) = (suite.helper_megabytes()?, suite.job(&["compress"])?.seconds);
        let (tests, speed_up) = (job.figure("/tests").to_string(), stock / job.seconds);
        row(&suite.name, [tests, seconds(stock), seconds(job.seconds), ratio(speed_up), seconds(again), memory]);
        mean *= speed_up.powf(1.0 / suites.len() as f64);
        jobs.push(job);
    }
    println!("\nThe geometric mean of the speed-up is {mean:.2}. Stages overlap, so their times do not add up.\n");
    head(&[&["Suite", "ask Maven"][..], &STAGES].concat());
    for (suite, job) in suites.iter().zip(jobs) {
        let stages = [job.seconds - job.figure("/seconds")].into_iter().chain(STAGES.map(|name| job.stage(name)));
        row(&suite.name, stages.map(seconds));
    }
    Ok(())
}
