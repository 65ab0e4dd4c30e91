package io.github.cu2pt.shim.wire;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;

/** A message to the helper. The format is described in src/jvm/wire.rs. */
public final class Outgoing {
    private static final int HEADER = 4;

    private byte[] buffer = new byte[128];
    private int size = HEADER;

    public Outgoing(int kind) {
        number(kind);
    }

    public Outgoing(String kind) {
        text(kind);
    }

    public Outgoing texts(Collection<String> texts) {
        number(texts.size());
        for (String text : texts) {
            text(text);
        }
        return this;
    }

    public Outgoing number(int number) {
        reserve(4);
        put(size, number);
        size += 4;
        return this;
    }

    public Outgoing flag(boolean flag) {
        return number(flag ? 1 : 0);
    }

    public Outgoing numbers(int[] numbers) {
        number(numbers.length);
        for (int number : numbers) {
            number(number);
        }
        return this;
    }

    public Outgoing bytes(byte[] bytes) {
        number(bytes.length);
        reserve(bytes.length);
        System.arraycopy(bytes, 0, buffer, size, bytes.length);
        size += bytes.length;
        return this;
    }

    public Outgoing text(String text) {
        return bytes(text.getBytes(StandardCharsets.UTF_8));
    }

    public void writeTo(OutputStream output) throws IOException {
        put(0, size - HEADER);
        output.write(buffer, 0, size);
    }

    private void reserve(int more) {
        if (size + more > buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * (size + more));
        }
    }

    private void put(int offset, int number) {
        for (int i = 0; i < 4; i++) {
            buffer[offset + i] = (byte) (number >>> (24 - 8 * i));
        }
    }
}
