//! A project with no build tool: folders of tests and a class path.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Context;
use itertools::Itertools;

use super::{Build, jdk};
use crate::model::{BuildTool, Compiler, Failure, Project, TestJvm};
use crate::support::files;

pub struct PlainProject<'a> {
    pub tests: &'a [PathBuf],
    /// As `java -classpath` takes it, wildcards included.
    pub classpath: &'a str,
    pub release: Option<String>,
    pub encoding: Option<String>,
}

impl PlainProject<'_> {
    pub fn describe(self, build: &Build) -> anyhow::Result<Project> {
        let java_home = jdk::java_home()?;
        let test_source_roots = self.tests.iter().map(|folder| existing(build, folder, "--tests")).try_collect()?;
        let mut classpath = Vec::new();
        for entry in env::split_paths(self.classpath).filter(|entry| !entry.as_os_str().is_empty()) {
            match entry.parent().filter(|_| entry.ends_with("*")) {
                Some(folder) => classpath.extend(jars_in(&existing(build, folder, "--classpath")?)),
                None => classpath.push(existing(build, &entry, "--classpath")?),
            }
        }
        Ok(Project {
            name: build.root.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            build_tool: BuildTool::None,
            root: build.root.to_owned(),
            build_directory: build.root.join("target"),
            test_source_roots,
            main_classes: classpath.iter().filter(|entry| entry.is_dir()).cloned().collect(),
            java_home,
            tool_jars: tool_jars(build, platform_without_launcher(&classpath))?,
            compiler: Compiler {
                classpath: classpath.clone(),
                release: self.release,
                encoding: self.encoding,
                ..Compiler::default()
            },
            test_jvm: TestJvm { classpath, arguments: vec!["-ea".to_owned()], ..TestJvm::default() },
            ..Project::default()
        })
    }
}

fn existing(build: &Build, path: &Path, option: &str) -> Result<PathBuf, Failure> {
    let path = build.root.join(path);
    dunce::canonicalize(&path)
        .map_err(|error| Failure::new(format!("Cannot read {}: {error}.", path.display()), format!("Check {option}.")))
}

fn jars_in(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    files.filter(|file| file.extension().is_some_and(|extension| extension == "jar")).sorted().collect()
}

/// The version of the JUnit Platform, where the class path has an engine and nothing to launch it with.
fn platform_without_launcher(classpath: &[PathBuf]) -> Option<String> {
    let version_of = |artifact: &str| {
        let mut names = classpath.iter().filter_map(|entry| entry.file_stem()?.to_str());
        names.find_map(|name| name.strip_prefix(artifact)).map(str::to_owned)
    };
    let is_version = |text: &String| text.chars().all(|c| c.is_ascii_alphanumeric() || ".-".contains(c));
    version_of("junit-platform-engine-").filter(is_version).filter(|_| version_of("junit-platform-launcher").is_none())
}

/// The copies in the release archive, or else whatever a local Maven gives to a project of the same kind.
fn tool_jars(build: &Build, platform: Option<String>) -> anyhow::Result<Vec<PathBuf>> {
    let shipped = jars_in(&dunce::canonicalize(env::current_exe()?)?.with_file_name("cu2pt-tools"));
    if !shipped.is_empty() && platform.is_none() {
        return Ok(shipped);
    }
    if which::which("mvn").is_err() {
        let (missing, remedy) = match &platform {
            Some(version) if !shipped.is_empty() => {
                ("the JUnit Platform launcher", format!("add junit-platform-launcher-{version}.jar to --classpath"))
            }
            _ => ("JaCoCo", "use the binary of the release archive, with its cu2pt-tools folder beside it".to_owned()),
        };
        let cause = format!("cu2pt needs {missing}, and there is no mvn on the PATH to get it with.");
        return Err(Failure::new(cause, format!("Install Maven, or {remedy}.")).into());
    }
    let root = build.cache.join(format!("tools-{}", platform.as_deref().unwrap_or("junit4")));
    let (file, pom) = (root.join("pom.xml"), stand_in_pom(platform.as_deref()));
    let list = root.join(format!("jars-{}.json", env!("CARGO_PKG_VERSION")));
    let known = fs::read(&list).ok().and_then(|json| serde_json::from_slice::<Vec<PathBuf>>(&json).ok());
    if let Some(jars) = known.filter(|jars| jars.iter().all(|jar| jar.is_file()) && build.arguments.is_empty()) {
        return Ok(jars);
    }
    files::write_file(&file, pom.as_bytes())?;
    let stand_in = Build { root: &root, ..*build }.modules(Some(BuildTool::Maven))?.pop();
    let jars = stand_in.context("Maven described no project")?.project.tool_jars;
    if build.arguments.is_empty() {
        files::write_file(&list, &serde_json::to_vec(&jars)?)?;
    }
    Ok(jars)
}

fn stand_in_pom(platform: Option<&str>) -> String {
    let engine = platform.map(|version| {
        format!(
            "<dependency><groupId>org.junit.platform</groupId><artifactId>junit-platform-engine</artifactId>\
             <version>{version}</version></dependency>"
        )
    });
    format!(
        "<project><modelVersion>4.0.0</modelVersion><groupId>io.github.cu2pt</groupId><artifactId>tools</artifactId>\
         <version>1</version><dependencies>{}</dependencies></project>",
        engine.unwrap_or_default()
    )
}
