//! Tests of the whole product, with the real binary, JDK, Maven and Gradle. `support` has the harness.

mod command_line;
mod drawn_builds;
mod existing_reports;
mod explaining;
mod generators;
mod gradle_plugin;
mod helper;
#[cfg(unix)]
mod interruptions;
mod manual;
mod maven_plugin;
mod packaging;
mod real_builds;
mod reducing;
mod regenerating;
mod support;
mod terminal;
mod versions;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod wine;
