package io.github.cu2pt.shim.wire;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Arrays;

public class WireTest {
    private static DataInputStream input(byte[] bytes) {
        return new DataInputStream(new ByteArrayInputStream(bytes));
    }

    private static byte[] bytesOf(Outgoing message) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        message.writeTo(bytes);
        return bytes.toByteArray();
    }

    @Test
    public void fieldsArriveAsTheyWereWritten() throws IOException {
        byte[] longerThanTheBuffer = new byte[1000];
        longerThanTheBuffer[999] = 7;
        Outgoing sent = new Outgoing("kind").number(-2).flag(true).bytes(longerThanTheBuffer);
        Incoming read = Incoming.read(input(bytesOf(sent.texts(Arrays.asList("", "pr\u00fcft")))));
        assertEquals("kind", read.text());
        assertEquals(-2, read.number());
        assertTrue(read.flag());
        assertArrayEquals(longerThanTheBuffer, read.bytes());
        assertEquals(Arrays.asList("", "pr\u00fcft"), read.texts());
    }

    @Test
    public void aMessageThatIsCutShortMeansThatTheHelperIsGone() throws IOException {
        byte[] whole = bytesOf(new Outgoing("kind").number(1));
        for (int length = 0; length < whole.length; length++) {
            assertNull(Incoming.read(input(Arrays.copyOf(whole, length))));
        }
    }
}
