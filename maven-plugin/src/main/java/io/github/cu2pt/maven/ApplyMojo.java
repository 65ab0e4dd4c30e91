package io.github.cu2pt.maven;

import io.github.cu2pt.client.Action;
import io.github.cu2pt.client.JobFailure;

import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

import java.io.IOException;

/**
 * Replaces the generated tests with their verified rewrite. {@code cu2pt:undo} brings them back.
 */
@Mojo(name = "apply", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
@Execute(phase = LifecyclePhase.PROCESS_TEST_RESOURCES)
public final class ApplyMojo extends JobMojo {
    @Override
    void work() throws JobFailure, IOException, InterruptedException {
        run(Action.APPLY);
    }
}
