package io.github.cu2pt.gradle;

import io.github.cu2pt.client.Action;
import io.github.cu2pt.client.JobFailure;
import io.github.cu2pt.client.Json;
import io.github.cu2pt.gradle.describe.BuildOptions;
import io.github.cu2pt.gradle.describe.ModuleDescription;

import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Nested;
import org.gradle.work.DisableCachingByDefault;

import java.io.File;
import java.util.Collections;
import java.util.Set;

/** Has the helper do one job on the module. */
@DisableCachingByDefault(because = "Only a compression has outputs that Gradle may keep")
public abstract class JobTask extends HelperTask {
    @Nested
    public abstract ModuleDescription getModule();

    @Nested
    public abstract Property<Cu2ptExtension> getOptions();

    @Input
    public abstract Property<Action> getJob();

    /** The option {@code outputDirectory}, for this source set. */
    @Internal
    public abstract DirectoryProperty getRewriteDirectory();

    /** Of several source sets, the first takes the inputs. */
    @Input
    public abstract Property<Boolean> getTakesInputs();

    final Set<File> inputFolders() {
        return getTakesInputs().get()
                ? getOptions().get().getInputs().getFiles()
                : Collections.emptySet();
    }

    /** Returns whether the output folder holds a rewrite. */
    @Override
    boolean run() throws JobFailure, InterruptedException {
        Json options = BuildOptions.describe(getOptions().get());
        options.with("inputs", inputFolders());
        options.with("outputDirectory", getRewriteDirectory().get().getAsFile());
        return helper().run(getJob().get(), getModule().toJson(), options);
    }
}
