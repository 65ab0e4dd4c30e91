package io.github.cu2pt.gradle;

import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;

/** The {@code cu2pt} block. The annotations say which options change a task's result. */
public interface Cu2ptExtension {
    /** Whether every build that compiles the tests compresses them first. */
    @Internal
    Property<Boolean> getAutomatic();

    /** Which tests to take: {@code generated} (the default), or {@code all}. */
    @Input
    @Optional
    Property<String> getScope();

    /**
     * How to write a group of clones: {@code auto} (the default), {@code jupiter}, {@code
     * parameterized}, {@code theories} or {@code calls}.
     */
    @Input
    @Optional
    Property<String> getStyle();

    /** How to name tests: {@code behaviour} (the default), {@code natic} or {@code keep}. */
    @Input
    @Optional
    Property<String> getNames();

    /** How often the originals run, to find flaky tests. The default is 5. */
    @Input
    @Optional
    Property<Integer> getReruns();

    /** What to do with flaky tests: {@code keep} (the default), or {@code disable}. */
    @Input
    @Optional
    Property<String> getFlaky();

    /** The source sets that hold the tests. The default is {@code test}. */
    @Internal
    ListProperty<String> getSourceSets();

    /** Folders of generator output that are not test source folders. */
    @InputFiles
    @IgnoreEmptyDirectories
    @PathSensitive(PathSensitivity.RELATIVE)
    ConfigurableFileCollection getInputs();

    /** Patterns of the test files to take. The default is all. */
    @Input
    ListProperty<String> getIncludes();

    /** Patterns of the test files to leave as they are. */
    @Input
    ListProperty<String> getExcludes();

    /** Where the rewritten sources go. */
    @Internal
    DirectoryProperty getOutputDirectory();

    /** Where results are kept between builds. The default is in the build folder. */
    @Internal
    DirectoryProperty getCacheDirectory();

    /** A JaCoCo XML report of the existing suite, against which tests are named. */
    @InputFiles
    @Optional
    @PathSensitive(PathSensitivity.NONE)
    RegularFileProperty getCoverageBaseline();

    /** Whether to write the coverage before and after as JaCoCo XML. */
    @Input
    Property<Boolean> getCoverageReports();

    /** Whether to keep only the generated tests that add coverage, a kill or a kind of outcome. */
    @Input
    Property<Boolean> getReduce();

    /** Whether to reduce to what the project's other tests do not cover or kill. */
    @Input
    Property<Boolean> getOnlyNew();

    /** The time that mutants may take, after which more tests stay. The default is 1200. */
    @Input
    @Optional
    Property<Integer> getReduceSeconds();

    /** Whether to do nothing. */
    @Internal
    Property<Boolean> getSkip();

    /** Whether a failure of the automatic phase fails the build. */
    @Internal
    Property<Boolean> getStrict();

    /** A cu2pt binary to use in place of the one from the repository. */
    @Internal
    RegularFileProperty getExecutable();
}
