package io.fedctl.api.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.util.BufferRecycler;
import io.fedctl.api.FedctlException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.regex.Pattern;

/** The bytes of a user's file, in whichever Unicode encoding it was saved, and the name that errors call it by. */
public final class Source {
    private static final String BOM = "\uFEFF";
    private static final Pattern JSON_START = Pattern.compile("(?:\\s*\\[\\s*])*\\s*(\\[\\s*)?\\{\\s*[\"}]");
    private static final int SNIFFED_BYTES = 1024;

    private final String name;
    private final byte[] bytes;
    private final Charset charset;
    private final int bomLength;

    public Source(String name, byte[] bytes) {
        this.name = name;
        this.bytes = bytes;
        this.charset = charsetOf(name, bytes);
        byte[] bom = BOM.getBytes(charset);
        this.bomLength = Arrays.equals(bom, Arrays.copyOf(bytes, bom.length)) ? bom.length : 0;
    }

    public String name() {
        return name;
    }

    /** The whole text, without a byte order mark. */
    public String text() {
        try {
            return charset.newDecoder()
                    .decode(ByteBuffer.wrap(bytes, bomLength, bytes.length - bomLength))
                    .toString();
        } catch (CharacterCodingException e) {
            throw undecodable();
        }
    }

    /** Encodes text as this source was encoded, byte order mark included. */
    public byte[] encode(String text) {
        return (bomLength > 0 ? BOM + text : text).getBytes(charset);
    }

    Reader reader() {
        return new InputStreamReader(new ByteArrayInputStream(bytes, bomLength, bytes.length), charset.newDecoder());
    }

    boolean looksLikeJson() {
        int length = Math.min(SNIFFED_BYTES, bytes.length - bomLength);
        return JSON_START.matcher(new String(bytes, bomLength, length, charset)).lookingAt();
    }

    int longestLine() {
        int longest = 0;
        int start = 0;
        for (int i = 0; i <= bytes.length; i++) {
            if (i == bytes.length || bytes[i] == '\n' || bytes[i] == '\r') {
                longest = Math.max(longest, i - start);
                start = i;
            }
        }
        return longest;
    }

    FedctlException error(int line, String problem) {
        return new FedctlException(name + ":" + line + ": " + problem);
    }

    FedctlException undecodable() {
        return new FedctlException(name + " is not valid " + charset + " text; save it as UTF-8");
    }

    /** Jackson's reader tells by the first four bytes. A shorter file is padded with spaces. */
    private static Charset charsetOf(String name, byte[] bytes) {
        byte[] head = ByteBuffer.wrap("    ".getBytes(UTF_8))
                .put(bytes, 0, Math.min(4, bytes.length))
                .array();
        try (IOContext context = new IOContext(
                StreamReadConstraints.defaults(),
                StreamWriteConstraints.defaults(),
                ErrorReportConfiguration.defaults(),
                new BufferRecycler(),
                ContentReference.unknown(),
                false)) {
            return Charset.forName(new ByteSourceJsonBootstrapper(context, head, 0, head.length)
                    .detectEncoding()
                    .getJavaName());
        } catch (IOException e) {
            throw new FedctlException(name + " is not text; save it as UTF-8", e);
        }
    }
}
