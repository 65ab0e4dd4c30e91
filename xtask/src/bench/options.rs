//! Each action through each interface, and each style and naming mode, from clean and with a warm helper.

use std::fs;

use super::plugins::{Action, Build, Plugin, Tool};
use super::suite::Suite;
use super::{head, row, seconds};

const JOBS: [&str; 8] = [
    "compress",
    "compress --style parameterized",
    "compress --style calls",
    "compress --style theories",
    "compress --names natic",
    "compress --names keep",
    "check",
    "apply",
];

/// What `--style jupiter` needs to convert JUnit 4 tests.
const JUPITER: [(&str, &str); 2] =
    [("org.junit.jupiter", "junit-jupiter"), ("org.junit.vintage", "junit-vintage-engine")];

type Times = Vec<(String, f64)>;

pub fn measure(suites: &[Suite]) -> anyhow::Result<()> {
    let columns = suites.iter().map(times).collect::<anyhow::Result<Vec<_>>>()?;
    head(&Vec::from_iter(["Command"].into_iter().chain(suites.iter().map(|suite| &*suite.name))));
    for (index, (command, _)) in columns[0].iter().enumerate() {
        row(&format!("`{command}`"), columns.iter().map(|column| seconds(column[index].1)));
    }
    Ok(())
}

fn times(suite: &Suite) -> anyhow::Result<Times> {
    let mut times = on_command_line(&suite.duplicate("command-line")?, &JOBS)?;
    times.extend(on_command_line(&with_jupiter(suite)?, &["compress --style jupiter"])?);
    for (tool, program) in Tool::ALL.into_iter().zip(["mvn", "gradle"]) {
        let build = Build::new(suite, tool, "actions", Plugin::Declared)?;
        build.run(tool.name_for(Action::Compress), &["reruns=1"])?;
        for goal in [Action::Compress, Action::Check, Action::Apply].map(|action| tool.name_for(action)) {
            build.suite.clean()?;
            times.push((format!("{program} {goal}"), build.run(goal, &[])?));
        }
    }
    Ok(times)
}

fn on_command_line(suite: &Suite, jobs: &[&str]) -> anyhow::Result<Times> {
    suite.job(&["compress", "--reruns", "1"])?;
    let time = |job: &&str| Ok((format!("cu2pt {job}"), suite.clean()?.job(&Vec::from_iter(job.split(' ')))?.seconds));
    jobs.iter().map(time).collect()
}

fn with_jupiter(original: &Suite) -> anyhow::Result<Suite> {
    let suite = original.duplicate("jupiter")?;
    let pom = fs::read_to_string(suite.project.join("pom.xml"))?;
    if !pom.contains("junit-jupiter") {
        let added = JUPITER.map(|(group, name)| {
            format!("<dependency><groupId>{group}</groupId><artifactId>{name}</artifactId><version>5.11.4</version></dependency>")
        });
        fs::write(
            suite.project.join("pom.xml"),
            pom.replacen("</dependencies>", &(added.concat() + "</dependencies>"), 1),
        )?;
    }
    Ok(suite)
}
