//! Windows on a Linux machine: the binary from mingw-w64, and Wine with a Windows JDK and Maven.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use crate::{cargo, java, run, target_folder, tools};

pub const TARGET: &str = "x86_64-pc-windows-gnu";
/// Later ones ask for processor groups, which Wine 8 lacks, and warn about that without end.
pub const JDK: u32 = 17;
const COMPILER: &str = "x86_64-w64-mingw32-gcc";
const MAVEN_VERSION: &str = "3.10.3";

/// Rust's standard library takes random numbers from this library, which Wine 8 lacks.
const RANDOM_LIBRARY: &str = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n";

/// A running Wine. Dropping it ends every process in it.
pub struct Wine {
    pub binary: PathBuf,
    prefix: PathBuf,
    idler: Option<Child>,
    _turn: File,
}

impl Wine {
    pub fn start() -> anyhow::Result<Self> {
        tools::debian_program(&["wine"], &["wine", "wine64"])?;
        tools::debian_program(&[COMPILER], &["gcc-mingw-w64-x86-64-win32"])?;
        let prefix = target_folder().join("tmp/wine");
        let mut wine = Self { _turn: tools::take_turn("wine")?, binary: build()?, prefix, idler: None };
        fs::create_dir_all(&wine.prefix)?;
        // Wine's own processes would hold the pipes of whichever command came first.
        run(wine.quiet("wineserver").arg("--persistent"))?;
        run(wine.quiet("wine").arg("wineboot"))?;
        // So would its desktop, which the first JVM starts, and which lives while any program does.
        wine.idler = Some(wine.quiet("wine").arg("cmd").stdin(Stdio::piped()).spawn()?);
        run(wine.quiet("wine").arg(tools::windows_jdk(JDK)?.join("bin/java.exe")).arg("-version"))?;
        let library = wine.prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            let exports = wine.prefix.join("bcryptprimitives.def");
            fs::write(&exports, RANDOM_LIBRARY)?;
            run(Command::new(COMPILER).arg("-shared").arg(exports).arg("-o").arg(library))?;
        }
        Ok(wine)
    }

    /// What `wine` needs to find this Wine, and its programs to find the JDK and Maven.
    pub fn environment(&self) -> anyhow::Result<Vec<(&'static str, OsString)>> {
        let tools =
            [("JAVA_HOME", path(&tools::windows_jdk(JDK)?).into()), ("WINEPATH", path(&maven()?.join("bin")).into())];
        Ok(self.settings().into_iter().chain(tools).collect())
    }

    fn settings(&self) -> [(&'static str, OsString); 4] {
        [
            ("WINEPREFIX", self.prefix.clone().into()),
            ("WINEDEBUG", "-all".into()),
            // Without this, Wine offers to download .NET and a browser.
            ("WINEDLLOVERRIDES", "mscoree,mshtml=".into()),
            ("LC_ALL", "C.UTF-8".into()),
        ]
    }

    fn quiet(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.envs(self.settings()).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        // This fails only where it never started.
        drop(self.quiet("wineserver").arg("--kill").status());
        drop(self.quiet("wineserver").arg("--wait").status());
        drop(self.idler.take().map(|mut idler| idler.wait()));
    }
}

/// An absolute path as programs under Wine know it.
pub fn path(path: &Path) -> String {
    format!("Z:{}", path.display()).replace('/', "\\")
}

fn build() -> anyhow::Result<PathBuf> {
    let folder = target_folder().join("windows");
    run(Command::new("rustup").args(["--quiet", "target", "add", TARGET]))?;
    run(cargo(&["build", "--quiet", "--locked", "--target", TARGET, "--target-dir"]).arg(&folder))?;
    Ok(folder.join(TARGET).join("debug/cu2pt.exe"))
}

/// Maven's own archive, since the packages for Linux leave out `mvn.cmd`.
fn maven() -> anyhow::Result<PathBuf> {
    let home = tools::cache().join(format!("apache-maven-{MAVEN_VERSION}"));
    if !home.exists() {
        let archive = java::download(&format!("org.apache.maven:apache-maven:{MAVEN_VERSION}:zip:bin"))?;
        zip::ZipArchive::new(File::open(archive)?)?.extract(tools::cache())?;
    }
    // Wine's `cmd` finds no file for a pattern in quotes.
    let script = home.join("bin/mvn.cmd");
    fs::write(&script, fs::read_to_string(&script)?.replace(r#"("%MAVEN_HOME%"\boot"#, r"(%MAVEN_HOME%\boot"))?;
    Ok(home)
}
