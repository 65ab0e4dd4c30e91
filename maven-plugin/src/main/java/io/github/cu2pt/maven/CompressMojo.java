package io.github.cu2pt.maven;

import io.github.cu2pt.client.Action;
import io.github.cu2pt.client.JobFailure;

import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

import java.io.IOException;

/**
 * Compiles the main code, and writes a verified rewrite of the generated tests to the build folder.
 * The rest of the same build compiles and runs it in place of the originals.
 */
@Mojo(name = "compress", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
@Execute(phase = LifecyclePhase.PROCESS_TEST_RESOURCES)
public final class CompressMojo extends JobMojo {
    @Override
    void work() throws JobFailure, IOException, InterruptedException {
        use(run(Action.COMPRESS));
    }
}
