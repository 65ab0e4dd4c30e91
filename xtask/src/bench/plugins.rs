//! A suite's project as Maven and Gradle build it, with or without cu2pt's plugins.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use xtask::{VERSION, java, run, tools};

use super::suite::{Suite, timed};

const REPOSITORIES: &str = "repositories { mavenLocal(); mavenCentral() }";

#[derive(Clone, Copy, Debug)]
pub enum Tool {
    Maven,
    Gradle,
}

#[derive(Clone, Copy)]
pub enum Action {
    Compress,
    Check,
    Apply,
}

/// Puts the plugins, with this binary, in the tests' own Maven repository.
pub fn install(binary: &Path) -> anyhow::Result<()> {
    run(java::maven_with_binary(&version(), binary)?.args(["install", &java::in_test_repository()]))
}

fn version() -> String {
    format!("{VERSION}-bench")
}

impl Tool {
    pub const ALL: [Self; 2] = [Self::Maven, Self::Gradle];

    /// The goal or task.
    pub fn name_for(self, action: Action) -> &'static str {
        match self {
            Self::Maven => ["cu2pt:compress", "cu2pt:check", "cu2pt:apply"][action as usize],
            Self::Gradle => ["compressTests", "checkCompressedTests", "applyCompressedTests"][action as usize],
        }
    }
}

/// A copy of the project.
pub struct Build {
    pub suite: Suite,
    tool: Tool,
    pom: String,
    jars: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Plugin {
    Absent,
    Declared,
    Automatic,
}

impl Build {
    pub fn new(original: &Suite, tool: Tool, name: &str, plugin: Plugin) -> anyhow::Result<Self> {
        let suite = original.duplicate(&format!("{tool:?}-{name}"))?;
        let (pom, jars) = (fs::read_to_string(suite.project.join("pom.xml"))?, java::class_path_of(&suite.project)?);
        let build = Self { suite, tool, pom, jars };
        build.set(plugin)?;
        Ok(build)
    }

    pub fn set(&self, plugin: Plugin) -> anyhow::Result<()> {
        let write = |name: &str, text: String| fs::write(self.suite.project.join(name), text);
        match self.tool {
            Tool::Maven => write("pom.xml", self.pom_with(plugin))?,
            Tool::Gradle => {
                write("settings.gradle", format!("pluginManagement {{ {REPOSITORIES} }}"))?;
                write("build.gradle", self.script_with(plugin)?)?;
            }
        }
        Ok(())
    }

    /// The time of one goal or task. Each of `options` is a `name=value` for cu2pt.
    pub fn run(&self, goal: &str, options: &[&str]) -> anyhow::Result<f64> {
        let own = self.suite.arguments.join("=");
        let own = own.split("--").skip(1).map(|option| option.trim_end_matches('=').to_owned());
        let options = options.iter().map(ToString::to_string).chain(own).chain(["strict=true".to_owned()]);
        let mut command = match self.tool {
            Tool::Maven => self.suite.maven_command()?,
            Tool::Gradle => self.gradle_command()?,
        };
        Ok(timed(command.args(options.map(|option| format!("-Dcu2pt.{option}"))).arg(goal))?.0)
    }

    fn gradle_command(&self) -> anyhow::Result<Command> {
        let mut gradle = self.suite.command(&tools::gradle(tools::NEWEST_GRADLE)?.join("gradle"));
        gradle.args(["--quiet", "-Dorg.gradle.daemon.idletimeout=120000", &java::in_test_repository()]);
        gradle
            .args(self.suite.jdk_8.iter().map(|it| format!("-Dorg.gradle.java.installations.paths={}", it.display())));
        Ok(gradle)
    }

    fn pom_with(&self, plugin: Plugin) -> String {
        let executions = match plugin {
            Plugin::Absent => return self.pom.clone(),
            Plugin::Declared => "",
            Plugin::Automatic => {
                "<executions><execution><goals><goal>compress-no-fork</goal></goals></execution></executions>"
            }
        };
        let coordinates = "<groupId>io.github.cu2pt</groupId><artifactId>cu2pt-maven-plugin</artifactId>";
        let element = format!("<plugins><plugin>{coordinates}<version>{}</version>{executions}</plugin>", version());
        self.pom.replacen("<plugins>", &element, 1)
    }

    fn script_with(&self, plugin: Plugin) -> anyhow::Result<String> {
        let id = format!("id 'io.github.cu2pt' version '{}'", version());
        let mut lines = vec![
            format!("plugins {{ id 'java'; {} }}", if plugin == Plugin::Absent { "" } else { &id }),
            REPOSITORIES.to_owned(),
            format!("dependencies {{ implementation files({}) }}", serde_json::to_string(&self.jars)?),
            // Gradle finds test classes by itself, so Randoop's suite class would run each test a second time.
            "test { exclude '**/RegressionTest.class'; ignoreFailures = true }".to_owned(),
        ];
        lines.extend((plugin == Plugin::Automatic).then(|| "cu2pt { automatic = true }".to_owned()));
        lines.extend(
            self.suite.jdk_8.iter().map(|_| "java.toolchain.languageVersion = JavaLanguageVersion.of(8)".into()),
        );
        let platform =
            |jar: &PathBuf| Some(jar.file_stem()?.to_str()?.strip_prefix("junit-platform-engine-")?.to_owned());
        if let Some(version) = self.jars.iter().find_map(platform) {
            lines.push(format!(
                "dependencies.add('testRuntimeOnly', 'org.junit.platform:junit-platform-launcher:{version}')"
            ));
            lines.push("test.useJUnitPlatform()".to_owned());
        }
        Ok(lines.join("\n"))
    }
}
