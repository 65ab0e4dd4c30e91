package io.github.cu2pt.gradle;

import io.github.cu2pt.client.Action;
import io.github.cu2pt.client.Inputs;
import io.github.cu2pt.client.JobFailure;

import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.file.ProjectLayout;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.OutputFile;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Collections;

import javax.inject.Inject;

/** Writes a verified rewrite of the generated tests to the build folder. */
@CacheableTask
public abstract class CompressTask extends JobTask {
    /** An attempt that failed is no result, so the next build tries again. */
    @SuppressWarnings("this-escape") // Gradle has made the outputs by now.
    public CompressTask() {
        getOutputs().upToDateWhen(task -> !((CompressTask) task).failureLog().exists());
    }

    @OutputDirectory
    public abstract DirectoryProperty getOutputDirectory();

    @OutputDirectory
    public abstract DirectoryProperty getReportDirectory();

    /** Holds the inputs as they are, where there is no rewrite of them. */
    @OutputDirectory
    public abstract DirectoryProperty getInputsDirectory();

    /** Whether this build wants the tests under the names that they were written with. */
    @Input
    public abstract Property<Boolean> getKeepsOriginals();

    /** Exists where the output folder holds a rewrite to compile in place of the originals. */
    @OutputFile
    public abstract RegularFileProperty getRewrittenMark();

    @Inject
    protected abstract ProjectLayout getLayout();

    @Inject
    protected abstract FileSystemOperations getFileSystem();

    @Override
    boolean run() throws JobFailure, InterruptedException {
        getFileSystem().delete(spec -> spec.delete(getRewrittenMark(), failureLog()));
        boolean rewritten = !getKeepsOriginals().get() && compress();
        try {
            Inputs.copy(
                    rewritten ? Collections.emptySet() : inputFolders(),
                    getModule().getTestSourceRoots().getFiles(),
                    getInputsDirectory().get().getAsFile().toPath());
            if (rewritten) {
                Files.createFile(getRewrittenMark().get().getAsFile().toPath());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rewritten;
    }

    private boolean compress() throws JobFailure, InterruptedException {
        try {
            return super.run();
        } catch (JobFailure | RuntimeException e) {
            if (getJob().get() != Action.AUTOMATIC || getOptions().get().getStrict().get()) {
                throw e;
            }
            JobFailure.warn(e, failureLog(), log());
            discardOutput();
            return false;
        }
    }

    private void discardOutput() {
        // A folder of the user's choosing may be a mistake in the build script, so it stays.
        File output = getOutputDirectory().get().getAsFile();
        if (output.getParentFile().equals(inBuildFolder(Cu2ptPlugin.OUTPUTS))) {
            getFileSystem().delete(spec -> spec.delete(output));
        }
        // Gradle has no public way to keep a task that did not throw out of the build cache.
        try {
            getOutputs().getClass().getMethod("doNotStoreInCache").invoke(getOutputs());
        } catch (ReflectiveOperationException e) {
            getLogger().warn("The build cache may keep this failure. Use --rerun-tasks to retry.");
        }
    }

    private File failureLog() {
        return inBuildFolder("cu2pt-failure.log");
    }

    private File inBuildFolder(String path) {
        return getLayout().getBuildDirectory().file(path).get().getAsFile();
    }
}
