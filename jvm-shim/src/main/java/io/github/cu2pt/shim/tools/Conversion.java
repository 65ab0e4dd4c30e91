package io.github.cu2pt.shim.tools;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;

/** Converts text between encodings with the tables that javac uses. */
final class Conversion {
    private Conversion() {}

    /** Returns null for an unknown encoding, or text that one of the two cannot hold. */
    static byte[] convert(byte[] bytes, String from, String to) {
        try {
            CharBuffer text = Charset.forName(from).newDecoder().decode(ByteBuffer.wrap(bytes));
            ByteBuffer converted = Charset.forName(to).newEncoder().encode(text);
            return Arrays.copyOf(converted.array(), converted.limit());
        } catch (CharacterCodingException
                | IllegalArgumentException
                | UnsupportedOperationException impossible) {
            return null;
        }
    }
}
