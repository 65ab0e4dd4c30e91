package io.github.cu2pt.shim.wire;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A message from the helper. The format is described in src/jvm/wire.rs. */
public final class Incoming {
    private final ByteBuffer buffer;

    private Incoming(byte[] bytes) {
        buffer = ByteBuffer.wrap(bytes);
    }

    /** Returns null once the helper is gone. */
    public static Incoming read(DataInputStream input) throws IOException {
        try {
            byte[] bytes = new byte[input.readInt()];
            input.readFully(bytes);
            return new Incoming(bytes);
        } catch (EOFException closed) {
            return null;
        }
    }

    public int number() {
        return buffer.getInt();
    }

    public boolean flag() {
        return number() != 0;
    }

    public byte[] bytes() {
        byte[] bytes = new byte[number()];
        buffer.get(bytes);
        return bytes;
    }

    public String text() {
        return new String(bytes(), StandardCharsets.UTF_8);
    }

    public Map<String, String> textsByName() {
        Map<String, String> texts = new HashMap<>();
        for (int left = number(); left > 0; left--) {
            texts.put(text(), text());
        }
        return texts;
    }

    public List<String> texts() {
        List<String> texts = new ArrayList<>();
        for (int left = number(); left > 0; left--) {
            texts.add(text());
        }
        return texts;
    }
}
