package io.github.cu2pt.maven;

import io.github.cu2pt.client.Action;
import io.github.cu2pt.client.JobFailure;
import io.github.cu2pt.maven.describe.ModuleDescriber;

import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

import java.io.File;
import java.io.IOException;

/**
 * The same as {@code compress}, for an execution in every build. If cu2pt fails there, the build
 * warns and runs the originals.
 */
@Mojo(
        name = "compress-no-fork",
        defaultPhase = LifecyclePhase.PROCESS_TEST_RESOURCES,
        requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
public final class CompressNoForkMojo extends JobMojo {
    /** Whether a failure of cu2pt fails the build. */
    @Parameter(property = "cu2pt.strict", defaultValue = "false")
    private boolean strict;

    @Override
    void work() throws JobFailure, IOException, InterruptedException {
        if (!isPartOfLifecycle()) {
            use(run(Action.COMPRESS));
        } else {
            use(isWanted() && compress());
        }
    }

    private boolean isWanted() {
        String skippedBy = ModuleDescriber.skippedBy(session, project);
        if (skippedBy != null) {
            getLog().info("Skipped, because " + skippedBy + " switches the tests off.");
        } else if (session.getUserProperties().containsKey("test")) {
            getLog().info("Skipped, because -Dtest selects tests by their names.");
        } else {
            return true;
        }
        return false;
    }

    private boolean compress() throws JobFailure, IOException, InterruptedException {
        try {
            return run(Action.AUTOMATIC);
        } catch (JobFailure | IOException | RuntimeException e) {
            discardRewrite();
            if (strict) {
                throw e;
            }
            JobFailure.warn(
                    e, new File(project.getBuild().getDirectory(), "cu2pt-failure.log"), log());
            return false;
        }
    }
}
