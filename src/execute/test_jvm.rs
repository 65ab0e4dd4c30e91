//! The JVM that the build would give its tests, with the shim added.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::WalkDir;

use super::context::Context;
use crate::jvm::{ClassPath, Launch, Modules, Part, Tools, join_paths};
use crate::model::Failure;
use crate::support::wording::relative;

const JUNIT_4: &str = "org/junit/runner/Runner.class";
/// Its jar also holds libraries, whose coverage would pass for that of the code under test.
pub(super) const EVOSUITE: &str = "org/evosuite/runtime/EvoRunner.class";
const LAUNCHER: &str = "org/junit/platform/launcher/Launcher.class";
const PLATFORM: [&str; 5] = [
    LAUNCHER,
    "org/junit/platform/engine/TestEngine.class",
    "org/junit/platform/commons/util/Preconditions.class",
    "org/opentest4j/TestAbortedException.class",
    "org/junit/jupiter/engine/JupiterTestEngine.class",
];
const JACOCO: [&str; 5] = [
    "org/jacoco/core/instr/Instrumenter.class",
    "org/jacoco/report/xml/XMLFormatter.class",
    "org/objectweb/asm/ClassReader.class",
    "org/objectweb/asm/commons/AnalyzerAdapter.class",
    "org/objectweb/asm/tree/MethodNode.class",
];

/// Most of a run is JUnit calling thousands of methods once each, on which the optimising compiler and method handles
/// cost more than they gain. Code that is really hot reaches these counts in milliseconds. The build's own arguments
/// come later, and win.
const FOR_A_SHORT_RUN: [&str; 6] = [
    "-XX:-UsePerfData",
    "-XX:Tier4InvocationThreshold=300000",
    "-XX:Tier4MinInvocationThreshold=30000",
    "-XX:Tier4CompileThreshold=600000",
    "-XX:Tier4BackEdgeThreshold=600000",
    "-Djdk.reflect.useNativeAccessorOnly=true",
];

pub struct TestJvm<'a> {
    /// Lacks only what depends on the folder of test classes.
    template: Launch,
    class_path: Vec<PathBuf>,
    agent: String,
    modules: Option<&'a Modules>,
    /// Instrumented classes for loaders that read class files themselves. It comes before the libraries.
    pub overlay: PathBuf,
    pub has_junit_4_13: bool,
    /// The project has classes in JUnit's packages, which may not be compiled yet when a JVM starts.
    pub has_own_junit: bool,
}

impl<'a> TestJvm<'a> {
    pub fn new(
        context: &Context<'_>,
        tools: Tools<'_>,
        version: u32,
        modules: Option<&'a Modules>,
        scratch: &Path,
    ) -> anyhow::Result<Self> {
        let project = &context.job.project;
        let (shim, jvm) = (&tools.jvm.shim, &project.test_jvm);
        let (libraries, tool_jars) = (ClassPath::open(&jvm.classpath), ClassPath::open(&project.tool_jars));
        let mut jacoco = holders(&JACOCO, &[&tool_jars]);
        if tool_jars.holder_of(JACOCO[0]).is_none() {
            return Err(
                Failure::new("JaCoCo's jars are missing.", "Run cu2pt through its command line or a plugin.").into()
            );
        }
        jacoco.push(shim.part(Part::Jacoco, &jacoco, tools)?);
        let (mut class_path, mut frameworks) = (jvm.classpath.clone(), Vec::new());
        let junit4 = holders(&[JUNIT_4], &[&libraries]);
        if !junit4.is_empty() {
            class_path.push(shim.part(Part::JUnit4, &junit4, tools)?);
            frameworks.push("io.github.cu2pt.shim.junit4.JUnit4");
        }
        if libraries.holder_of(PLATFORM[4]).is_some()
            && libraries.holder_of(LAUNCHER).or(tool_jars.holder_of(LAUNCHER)).is_some()
        {
            let platform = holders(&PLATFORM, &[&libraries, &tool_jars]);
            class_path.push(shim.part(Part::Platform, &platform, tools)?);
            class_path.extend(platform);
            frameworks.push("io.github.cu2pt.shim.platform.Platform");
        }
        let overlay = scratch.join("overlay");
        std::fs::create_dir_all(&overlay)?;
        let mut environment = context.job.environment.clone();
        environment.retain(|name, _| !jvm.excluded_environment.contains(name));
        environment.extend(jvm.environment.clone());
        let chooses_collector = |flags: &String| flags.contains("-XX:+Use") && flags.contains("GC");
        let collector =
            (!jvm.arguments.iter().chain(environment.values()).any(chooses_collector)).then_some("-XX:+UseSerialGC");
        let mut arguments = FOR_A_SHORT_RUN.into_iter().chain(collector).map(String::from).collect_vec();
        let agent = format!("-javaagent:{}", shim.base.display());
        arguments.push(agent.clone());
        arguments.extend(jvm.arguments.iter().filter(|argument| !argument.contains("jdwp")).cloned());
        let working_directory = jvm.working_directory.clone().unwrap_or_else(|| project.root.clone());
        std::fs::create_dir_all(&working_directory)?;
        Ok(Self {
            template: Launch {
                java_home: project.java_home.clone(),
                java_version: version,
                environment,
                working_directory,
                arguments,
                scratch: scratch.to_owned(),
                recorded_tests: None,
                jacoco,
                main_classes: project.main_classes.iter().filter(|it| holds_classes(it)).cloned().collect(),
                unmeasured: holders(&[EVOSUITE], &[&libraries]).into_iter().chain([overlay.clone()]).collect(),
                included_groups: project.filter.included_groups.clone(),
                excluded_groups: project.filter.excluded_groups.clone(),
                configuration_parameters: jvm.configuration_parameters.clone(),
                system_properties: jvm.system_properties.clone(),
                frameworks,
            },
            class_path: class_path.into_iter().chain([shim.base.clone()]).unique().collect(),
            agent,
            modules: modules.filter(|_| jvm.module_path),
            overlay,
            has_junit_4_13: libraries.has_class("org/junit/runner/OrderWith"),
            has_own_junit: project
                .test_source_roots
                .iter()
                .chain(&project.main_classes)
                .any(|it| it.join("org/junit").is_dir()),
        })
    }

    pub fn jacoco(&self) -> &[PathBuf] {
        &self.template.jacoco
    }

    /// A module's packages are fixed when its JVM starts, so its classes must be there by then.
    pub fn can_start_before_compiling(&self) -> bool {
        self.modules.is_none()
    }

    /// The folders and jars of the module's own code. Tests that were generated for a library have none.
    pub fn own_code(&self) -> &[PathBuf] {
        &self.template.main_classes
    }

    /// All that the tests may use.
    pub fn class_path(&self) -> &[PathBuf] {
        &self.class_path
    }

    /// As in the build. Without the agent a JVM also starts sooner, from the JDK's shared archive.
    pub fn launch_plain(&self, classes: &Path) -> anyhow::Result<Launch> {
        let mut launch = self.launch_with(classes, &[])?;
        launch.arguments.retain(|argument| *argument != self.agent);
        Ok(launch)
    }

    /// For a folder of instrumented tests. The code under test gets probes.
    pub fn launch_instrumented(&self, classes: &Path) -> anyhow::Result<Launch> {
        let mut launch = self.launch_with(classes, std::slice::from_ref(&self.overlay))?;
        launch.recorded_tests = Some(classes.to_owned());
        // Otherwise an exception loses its message and its site once the code is hot.
        launch.arguments.insert(0, "-XX:-OmitStackTraceInFastThrow".into());
        Ok(launch)
    }

    /// `first` comes before the main code and the libraries.
    pub fn launch_with(&self, classes: &Path, first: &[PathBuf]) -> anyhow::Result<Launch> {
        let mut launch = self.template.clone();
        launch.unmeasured.push(classes.to_owned());
        let mut class_path = [&[classes.to_owned()], first, self.class_path.as_slice()].concat();
        if let Some(modules) = self.modules {
            class_path.retain(|entry| entry != classes && !modules.takes(entry));
            let (resources, libraries) =
                class_path.into_iter().partition(|entry| entry.is_dir() && packages_in(entry).is_empty());
            class_path = libraries;
            launch.arguments.extend(modules.java_options(
                classes,
                &Vec::from_iter::<Vec<_>>(resources),
                &packages_in(classes),
            )?);
        }
        launch.arguments.extend(["-cp".into(), join_paths(class_path)?]);
        Ok(launch)
    }
}

/// The jars that hold these files, each from the first class path that has it.
fn holders(files: &[&str], class_paths: &[&ClassPath]) -> Vec<PathBuf> {
    let holder = |file: &&str| class_paths.iter().find_map(|class_path| class_path.holder_of(file));
    files.iter().filter_map(holder).unique().map(Path::to_owned).collect()
}

fn holds_classes(entry: &Path) -> bool {
    let is_class = |file: walkdir::DirEntry| file.path().extension().is_some_and(|extension| extension == "class");
    entry.is_file() || WalkDir::new(entry).into_iter().flatten().any(is_class)
}

fn packages_in(classes: &Path) -> BTreeSet<String> {
    let files = WalkDir::new(classes).into_iter().flatten().map(|entry| relative(classes, entry.path()));
    files.filter_map(|path| Some(path.strip_suffix(".class")?.rsplit_once('/')?.0.replace('/', "."))).collect()
}
