package io.github.cu2pt.gradle;

import io.github.cu2pt.client.Binary;
import io.github.cu2pt.client.BuildLog;
import io.github.cu2pt.client.Helper;
import io.github.cu2pt.client.JobFailure;

import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/** A task that calls the helper. */
@DisableCachingByDefault(because = "Only a compression has outputs that Gradle may keep")
public abstract class HelperTask extends DefaultTask {
    /** It has the plugin's version, so it needs no fingerprint of its own. */
    @Internal
    public abstract ConfigurableFileCollection getBinary();

    @Internal
    public abstract RegularFileProperty getExecutable();

    @TaskAction
    public void execute() throws InterruptedException {
        try {
            run();
        } catch (JobFailure e) {
            throw new GradleException(e.getMessage());
        }
    }

    abstract boolean run() throws JobFailure, InterruptedException;

    final BuildLog log() {
        return new BuildLog(getLogger()::info, getLogger()::lifecycle, getLogger()::warn);
    }

    final Helper helper() throws JobFailure {
        if (getExecutable().isPresent()) {
            return new Helper(getExecutable().get().getAsFile(), "gradle", log());
        }
        if (getBinary().isEmpty()) {
            throw Binary.unavailable("it is in none of the project's repositories");
        }
        return new Helper(Binary.runnable(getBinary().getSingleFile()), "gradle", log());
    }
}
