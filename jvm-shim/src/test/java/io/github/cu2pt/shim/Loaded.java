package io.github.cu2pt.shim;

import io.github.cu2pt.shim.wire.Support;

import java.io.IOException;

/** A second copy of a class, from other bytes. The JVM verifies it. */
public final class Loaded extends ClassLoader {
    private Loaded() {
        super(Loaded.class.getClassLoader());
    }

    public static byte[] bytesOf(Class<?> type) throws IOException {
        return Support.read(type.getResource('/' + type.getName().replace('.', '/') + ".class"));
    }

    public static Class<?> from(byte[] bytes) {
        return new Loaded().defineClass(null, bytes, 0, bytes.length);
    }
}
