package io.github.cu2pt.client;

/** What a job does. */
public enum Action {
    /** Writes the rewrite to the output folder. */
    COMPRESS,
    /** {@link #COMPRESS}, as a step of every build. */
    AUTOMATIC,
    /** Replaces the originals. */
    APPLY,
    /** Finds out whether {@link #APPLY} would change something. */
    CHECK,
    /** Takes back the module's last {@link #APPLY}, if it has one. */
    UNDO
}
