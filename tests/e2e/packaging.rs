//! Each way to get cu2pt, on a machine that has nothing of it yet.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use xtask::{VERSION, checkout, tools};

use crate::command_line::plain_sample;
use crate::support::{BINARY, Pom, Project, Run, docs};

/// A user whose home folder is empty: no local repository, no caches, no settings.
fn newcomer() -> Project {
    let project = Project::empty().with_own_helper();
    let home = project.beside("home");
    fs::create_dir(&home).unwrap();
    let options = format!("-XX:TieredStopAtLevel=1 -Duser.home={}", home.display());
    project.with_env("MAVEN_OPTS", options).with_env("HOME", home)
}

fn assert_runs_the_main_job(binary: &Path) {
    let project = newcomer();
    project.copy_in(&checkout().join("examples/primes"), "");
    Run::of(project.command(binary).arg("compress")).succeeds().says("of 65 tests");
}

/// Cargo, with a build folder that outlives the test, so that only cu2pt itself is compiled each time.
fn cargo(arguments: &[&str]) -> std::process::Command {
    let mut cargo = xtask::cargo(arguments);
    cargo.env("CARGO_TARGET_DIR", xtask::target_folder().join("tmp/installs"));
    cargo
}

fn install(scratch: &Project, source: &[&str]) -> PathBuf {
    let mut install = cargo(&["install", "--locked", "--debug", "--root"]);
    Run::of(install.arg(scratch.path("installed")).args(source).current_dir(scratch.path(""))).succeeds();
    scratch.path("installed/bin/cu2pt")
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn the_release_is_all_that_a_newcomer_needs() {
    let scratch = Project::empty();
    let release = {
        let _turn = tools::take_turn("plugins").unwrap();
        xtask::dist::assemble(VERSION, BINARY.as_ref(), &scratch.beside("dist")).unwrap()
    };
    let repository = format!("file://{}", release.repository.display());

    let maven = newcomer();
    let repositories = format!(
        "<pluginRepositories><pluginRepository><id>cu2pt</id><url>{repository}</url></pluginRepository>
         </pluginRepositories></project>"
    );
    let pom = Pom::junit4().plugin(&docs::snippet("docs/maven.md", "Commit the rewrite")).to_string();
    maven.write_maven_sample("", pom.replace("</project>", &repositories));
    maven.maven(&["cu2pt:compress"]).succeeds().says("Merged");

    let gradle = newcomer().with_gradle();
    let script = |heading| {
        docs::snippet("docs/gradle.md", heading).replace("mavenLocal()", &format!("maven {{ url = '{repository}' }}"))
    };
    gradle.write_sample("").write("settings.gradle", script("Find the plugin"));
    gradle.write(
        "build.gradle",
        script("Commit the rewrite") + "dependencies { testImplementation 'junit:junit:4.13.2' }",
    );
    let gradle_home = gradle.beside("home/.gradle");
    gradle
        .with_env("GRADLE_USER_HOME", gradle_home)
        .gradle(&["--no-daemon", "compressTests"])
        .succeeds()
        .says("Merged");

    plain_sample(&scratch);
    zip::ZipArchive::new(File::open(release.archive).unwrap()).unwrap().extract(scratch.beside("unpacked")).unwrap();
    let binary = scratch.beside(&format!("unpacked/cu2pt-{VERSION}-{}/cu2pt", xtask::java::platform()));
    let jdk = tools::jdk(17).unwrap();
    let without_maven = scratch.with_own_helper().with_env("PATH", jdk.join("bin")).with_env("JAVA_HOME", jdk);
    Run::of(without_maven.command(binary).args(["compress", "--tests", "tests", "--classpath", "classes:lib/*"]))
        .succeeds()
        .says("Merged");
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn a_binary_installed_from_git_works() {
    let scratch = Project::empty();
    assert_runs_the_main_job(&install(&scratch, &["--git", &format!("file://{}", checkout().display()), "cu2pt"]));
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn a_binary_installed_from_the_packaged_crate_works() {
    let scratch = Project::empty();
    Run::of(&mut cargo(&["package", "--locked", "--no-verify", "--allow-dirty", "--package", "cu2pt"])).succeeds();
    let package = xtask::target_folder().join(format!("tmp/installs/package/cu2pt-{VERSION}.crate"));
    Run::of(scratch.command("tar").arg("-xzf").arg(package)).succeeds();
    assert_runs_the_main_job(&install(&scratch, &["--path", &format!("cu2pt-{VERSION}")]));
}
