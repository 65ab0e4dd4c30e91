//! The release: an archive of the binary, and a Maven repository of the plugins and the binary.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{checkout, java, run};

pub struct Release {
    pub archive: PathBuf,
    pub repository: PathBuf,
}

/// Replaces `folder` with the release of `binary`.
pub fn assemble(version: &str, binary: &Path, folder: &Path) -> anyhow::Result<Release> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    let name = format!("cu2pt-{version}-{}", java::platform());
    let release = Release { archive: folder.join(format!("{name}.zip")), repository: folder.join("maven-repository") };
    let tools = folder.join("cu2pt-tools");
    let maven = || -> anyhow::Result<_> {
        let mut maven = java::maven_with_binary(version, binary)?;
        maven.arg(java::in_test_repository());
        Ok(maven)
    };
    let destination = format!("-DaltDeploymentRepository=dist::file:{}", release.repository.display());
    run(maven()?.args(["deploy", "-Dmaven.install.skip=true", &destination]))?;
    run(maven()?
        .args([
            "--projects",
            "jvm-shim",
            "dependency:copy-dependencies",
            "-DincludeGroupIds=org.jacoco,org.ow2.asm,org.pitest",
        ])
        .arg(format!("-DoutputDirectory={}", tools.display())))?;

    let mut zip = ZipWriter::new(File::create(&release.archive)?);
    let mut add = |file: &Path, subfolder: &str, mode: u32| -> anyhow::Result<()> {
        let entry = format!("{name}/{subfolder}{}", file.file_name().unwrap_or_default().display());
        zip.start_file(entry, SimpleFileOptions::default().unix_permissions(mode))?;
        io::copy(&mut File::open(file)?, &mut zip)?;
        Ok(())
    };
    add(binary, "", 0o755)?;
    for document in ["README.md", "CHANGELOG.md", "LICENSE"] {
        add(&checkout().join(document), "", 0o644)?;
    }
    for jar in fs::read_dir(&tools)? {
        add(&jar?.path(), "cu2pt-tools/", 0o644)?;
    }
    zip.finish()?;
    fs::remove_dir_all(tools)?;
    Ok(release)
}
