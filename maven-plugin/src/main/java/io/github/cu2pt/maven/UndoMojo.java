package io.github.cu2pt.maven;

import io.github.cu2pt.client.Action;
import io.github.cu2pt.client.JobFailure;
import io.github.cu2pt.client.Json;

import org.apache.maven.plugins.annotations.Mojo;

/** Brings back the originals that the last {@code apply} replaced. */
@Mojo(name = "undo", threadSafe = true)
public final class UndoMojo extends JobMojo {
    @Override
    void work() throws JobFailure, InterruptedException {
        helper().run(Action.UNDO, new Json().with("root", project.getBasedir()), new Json());
    }
}
