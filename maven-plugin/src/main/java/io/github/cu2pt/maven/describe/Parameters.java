package io.github.cu2pt.maven.describe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Every parameter of Surefire and Failsafe 2.12 to 3.6, and of the compiler plugin 3.1 to 3.14. Any
 * other is unknown.
 */
final class Parameters {
    static final Parameters SUREFIRE =
            new Parameters(
                    "additionalClasspathDependencies additionalClasspathElements argLine"
                        + " classpathDependencyExcludes classpathDependencyScopeExclude"
                        + " dependenciesToScan enableAssertions environmentVariables"
                        + " excludeJUnit5Engines excludedEnvironmentVariables excludedGroups"
                        + " excludes excludesFile forkCount forkMode groups includeJUnit5Engines"
                        + " includes includesFile jdkToolchain jvm parallel"
                        + " promoteUserPropertiesToSystemProperties properties reportsDirectory"
                        + " reuseForks runOrder skip skipExec skipITs skipTests suiteXmlFiles"
                        + " systemProperties systemPropertiesFile systemPropertyVariables test"
                        + " useModulePath workingDirectory",
                    // What is printed, what fails the build, time limits, and how forks are run.
                    "consoleOutputReporter debugForkedProcess disableXmlReport enableOutErrElements"
                        + " enableProcessChecker enablePropertiesElement encoding"
                        + " failIfNoSpecifiedTests failIfNoSpecifiedTestsDeprecated failIfNoTests"
                        + " failOnFlakeCount forkNode forkedProcessExitTimeoutInSeconds"
                        + " forkedProcessTimeoutExtensionContext forkedProcessTimeoutInSeconds"
                        + " objectFactory parallelOptimized parallelTestsTimeoutForcedInSeconds"
                        + " parallelTestsTimeoutInSeconds perCoreThreadCount printSummary"
                        + " redirectTestOutputToFile remoteRepositories reportFormat"
                        + " reportNameSuffix reportTestTimestamp rerunFailingTestsCount"
                        + " runOrderRandomSeed runOrderStatisticsFileChecksum shutdown"
                        + " skipAfterFailureCount stackTraceFilterPrefixes stackTraceMaxFrames"
                        + " statelessTestsetInfoReporter statelessTestsetReporter summaryFile"
                        + " tempDir testFailureIgnore testSourceDirectory threadCount"
                        + " threadCountClasses threadCountMethods threadCountSuites trimStackTrace"
                        + " useFile useManifestOnlyJar useSystemClassLoader useUnlimitedThreads",
                    "childDelegation:childDelegation:false classesDirectory testClassesDirectory"
                            + " junitArtifactName:junitArtifactName:junit:junit"
                            + " junitPlatformArtifactName:junitPlatformArtifactName"
                            + " testNGArtifactName:testNGArtifactName:org.testng:testng");

    static final Parameters COMPILER =
            new Parameters(
                    "annotationProcessorPaths annotationProcessors compilerArgs compilerArgument"
                        + " compilerArguments enablePreview encoding failOnWarning fork parameters"
                        + " proc release showDeprecation showWarnings skip source target"
                        + " testCompilerArgument testCompilerArguments testExcludes testIncludes"
                        + " testRelease testSource testTarget useIncrementalCompilation",
                    // What is printed, when and in what memory it compiles, and main code's own.
                    "annotationProcessorPathsUseDepMgmt compilerReuseStrategy compilerVersion"
                        + " createMissingPackageInfoClass debug debugFileName debuglevel excludes"
                        + " failOnError fileExtensions forceJavacCompilerUse forceLegacyJavacApi"
                        + " generatedSourcesDirectory generatedTestSourcesDirectory implicit"
                        + " includes incrementalExcludes maxmem meminitial moduleVersion"
                        + " multiReleaseOutput optimize outputFileName outputTimestamp"
                        + " showCompilationChanges skipMain skipMultiThreadWarning staleMillis"
                        + " testIncrementalExcludes verbose",
                    "compilerId:maven.compiler.compilerId:javac"
                            + " executable:maven.compiler.executable jdkToolchain"
                            + " useModulePath::true compileSourceRoots outputDirectory");

    private final Set<String> known = new HashSet<>();
    private final List<String[]> unknown = new ArrayList<>();

    /** Each unknown one is {@code element[:property[:default]]}. */
    private Parameters(String modelled, String harmless, String unknown) {
        Collections.addAll(known, (modelled + " " + harmless).split(" "));
        for (String each : unknown.split(" ")) {
            String[] parts = Arrays.copyOf(each.split(":", 3), 3);
            this.unknown.add(parts);
            known.add(parts[0]);
        }
    }

    /** Those that are set, and neither modelled nor harmless. */
    Set<String> unknownIn(PluginSettings settings) {
        Set<String> names = settings.elements();
        names.removeAll(known);
        for (String[] parts : unknown) {
            String value = settings.value(parts[0], parts[1]);
            if (value == null ? settings.children(parts[0]).length > 0 : !value.equals(parts[2])) {
                names.add(parts[0]);
            }
        }
        return names;
    }
}
