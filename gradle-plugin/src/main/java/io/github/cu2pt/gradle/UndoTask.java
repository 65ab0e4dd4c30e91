package io.github.cu2pt.gradle;

import io.github.cu2pt.client.Action;
import io.github.cu2pt.client.JobFailure;
import io.github.cu2pt.client.Json;

import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.work.DisableCachingByDefault;

import java.io.File;

/** Brings back the originals that the last apply replaced. */
@DisableCachingByDefault(because = "It changes the sources")
public abstract class UndoTask extends HelperTask {
    @Internal
    public abstract Property<File> getRoot();

    @Override
    boolean run() throws JobFailure, InterruptedException {
        return helper().run(Action.UNDO, new Json().with("root", getRoot().get()), new Json());
    }
}
