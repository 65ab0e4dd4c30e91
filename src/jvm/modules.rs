//! Tests on the module path, arranged as Maven arranges them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use cafebabe::attributes::AttributeData;
use regex::Regex;

use super::class_path::{ClassPath, Entry};
use super::join_paths;

/// The module that the tests run in.
pub struct Modules {
    name: String,
    /// The tests have a descriptor of their own, so every library is a module.
    described_by_tests: bool,
    /// The main module, and all that it requires.
    required: BTreeSet<PathBuf>,
    /// Main code that belongs inside the tests' own module.
    patched_main: Vec<PathBuf>,
}

struct Descriptor {
    name: String,
    requires: Vec<String>,
}

impl Modules {
    /// None where neither the main code nor the tests declare a module.
    pub fn find(class_path: &ClassPath, main_classes: &[PathBuf], test_descriptor: Option<&str>) -> Option<Self> {
        static DECLARATION: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?m)^\s*(?:open\s+)?module\s+([\w.]+)").unwrap());
        let modules: Vec<(&Entry, Descriptor)> =
            class_path.entries().iter().filter_map(|entry| Some((entry, describe(entry)?))).collect();
        let main = modules.iter().find(|(entry, _)| main_classes.contains(&entry.path)).map(|(_, main)| &main.name);
        if let Some(name) = test_descriptor.and_then(|text| Some(DECLARATION.captures(text)?[1].to_owned())) {
            let patched_main = if main.is_none_or(|main| *main == name) { main_classes.to_vec() } else { Vec::new() };
            let required = modules.iter().map(|(entry, _)| entry.path.clone());
            let required = required.filter(|path| !patched_main.contains(path)).collect();
            return Some(Self { name, described_by_tests: true, required, patched_main });
        }
        let (mut required, mut wanted) = (BTreeSet::new(), vec![main?]);
        while let Some(name) = wanted.pop() {
            if let Some((entry, module)) = modules.iter().find(|(_, module)| module.name == *name)
                && required.insert(entry.path.clone())
            {
                wanted.extend(&module.requires);
            }
        }
        Some(Self { name: main?.clone(), described_by_tests: false, required, patched_main: Vec::new() })
    }

    /// Whether this entry goes on the module path, and so not on the class path.
    pub fn takes(&self, entry: &PathBuf) -> bool {
        self.required.contains(entry) || self.patched_main.contains(entry)
    }

    pub fn javac_options(&self, source_roots: &[PathBuf]) -> anyhow::Result<Vec<String>> {
        let mut options = vec!["--module-path".into(), join_paths(&self.required)?];
        options.extend(self.patch(self.patched_main.iter().chain(source_roots))?);
        options.push(format!("--add-reads={}=ALL-UNNAMED", self.name));
        Ok(options)
    }

    /// `resources` are folders that belong with the tests, and `packages` are those of the test classes.
    pub fn java_options(
        &self,
        test_classes: &Path,
        resources: &[PathBuf],
        packages: &BTreeSet<String>,
    ) -> anyhow::Result<Vec<String>> {
        let test_classes = test_classes.to_owned();
        let (module, patch) =
            if self.described_by_tests { (Some(&test_classes), None) } else { (None, Some(&test_classes)) };
        let mut options = vec!["--module-path".into(), join_paths(module.into_iter().chain(&self.required))?];
        options.extend(self.patch(patch.into_iter().chain(resources).chain(&self.patched_main))?);
        options.push("--add-modules=ALL-MODULE-PATH,ALL-DEFAULT".into());
        options.push(format!("--add-reads={}=ALL-UNNAMED", self.name));
        let readers =
            if self.described_by_tests { "ALL-UNNAMED,junit,org.junit.platform.commons" } else { "ALL-UNNAMED" };
        options.extend(packages.iter().map(|package| format!("--add-opens={}/{package}={readers}", self.name)));
        if self.described_by_tests {
            // The launcher is on the class path, from where it needs these.
            let commons = "org.junit.platform.commons";
            options.extend(["util", "logging"].map(|it| format!("--add-opens={commons}/{commons}.{it}=ALL-UNNAMED")));
        }
        Ok(options)
    }

    fn patch<'a>(&self, folders: impl Iterator<Item = &'a PathBuf>) -> anyhow::Result<Option<String>> {
        let folders = join_paths(folders)?;
        Ok((!folders.is_empty()).then(|| format!("--patch-module={}={folders}", self.name)))
    }
}

/// An explicit module, or the automatic module that the JVM makes of a jar.
fn describe(entry: &Entry) -> Option<Descriptor> {
    static MANIFEST_NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^Automatic-Module-Name: *(\S+)").unwrap());
    static VERSION: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"-\d+(\..*)?$").unwrap());
    let explicit = ["", "META-INF/versions/9/", "META-INF/versions/11/", "META-INF/versions/17/"]
        .iter()
        .find_map(|folder| entry.read(&format!("{folder}module-info.class")));
    if let Some(bytes) = explicit {
        return cafebabe::parse_class(&bytes).ok()?.attributes.iter().find_map(|attribute| match &attribute.data {
            AttributeData::Module(module) => Some(Descriptor {
                name: module.name.to_string(),
                requires: module.requires.iter().map(|required| required.name.to_string()).collect(),
            }),
            _ => None,
        });
    }
    let stem = entry.path.file_name()?.to_str()?.strip_suffix(".jar")?;
    let manifest = entry.read("META-INF/MANIFEST.MF").unwrap_or_default();
    let manifest = String::from_utf8_lossy(&manifest).replace("\r\n ", "");
    let name = match MANIFEST_NAME.captures(&manifest) {
        Some(declared) => declared[1].to_owned(),
        None => VERSION.replace(stem, "").replace(|character: char| !character.is_ascii_alphanumeric(), "."),
    };
    Some(Descriptor { name, requires: Vec::new() })
}
