package io.github.cu2pt.gradle;

import io.github.cu2pt.client.Action;
import io.github.cu2pt.client.Binary;
import io.github.cu2pt.client.BuildLog;
import io.github.cu2pt.client.Helper;
import io.github.cu2pt.client.JobFailure;
import io.github.cu2pt.client.Json;
import io.github.cu2pt.gradle.describe.ModuleDescription;

import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

import java.io.File;

/** Has the helper do one job on the module. */
@DisableCachingByDefault(because = "Only a compression has outputs that Gradle may keep")
public abstract class JobTask extends DefaultTask {
    @Nested
    public abstract ModuleDescription getModule();

    @Nested
    public abstract Property<Cu2ptExtension> getOptions();

    @Input
    public abstract Property<Action> getJob();

    /** It has the plugin's version, so it needs no fingerprint of its own. */
    @Internal
    public abstract ConfigurableFileCollection getBinary();

    @TaskAction
    public void execute() throws InterruptedException {
        try {
            run();
        } catch (JobFailure e) {
            throw new GradleException(e.getMessage());
        }
    }

    /** Returns whether the output folder holds a rewrite. */
    boolean run() throws JobFailure, InterruptedException {
        Helper helper = new Helper(executable(), "gradle", log());
        return helper.run(getJob().get(), getModule().toJson(), options());
    }

    BuildLog log() {
        return new BuildLog(getLogger()::info, getLogger()::lifecycle, getLogger()::warn);
    }

    private File executable() throws JobFailure {
        if (getOptions().get().getExecutable().isPresent()) {
            return getOptions().get().getExecutable().get().getAsFile();
        }
        if (getBinary().isEmpty()) {
            throw Binary.unavailable("it is in none of the project's repositories");
        }
        return Binary.runnable(getBinary().getSingleFile());
    }

    private Json options() {
        Cu2ptExtension options = getOptions().get();
        return new Json()
                .with("scope", options.getScope().getOrNull())
                .with("style", options.getStyle().getOrNull())
                .with("names", options.getNames().getOrNull())
                .with("reruns", options.getReruns().getOrNull())
                .with("flaky", options.getFlaky().getOrNull())
                .with("inputs", options.getInputs().getFiles())
                .with("includes", options.getIncludes().get())
                .with("excludes", options.getExcludes().get())
                .with("outputDirectory", options.getOutputDirectory().getAsFile().get())
                .with("cacheDirectory", options.getCacheDirectory().getAsFile().getOrNull())
                .with("coverageBaseline", options.getCoverageBaseline().getAsFile().getOrNull())
                .with("coverageReports", options.getCoverageReports().get())
                .with("reduce", options.getReduce().get())
                .with("onlyNew", options.getOnlyNew().get())
                .with("reduceSeconds", options.getReduceSeconds().getOrNull());
    }
}
