package io.fedctl.karmada.model;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.impact.Eviction;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Words a {@link Cause}: its sentence in {@value #FILE}, with its fields in the gaps. */
final class CauseText {
    private static final String FILE = "causes.properties";
    private static final Pattern GAP = Pattern.compile("\\{(\\w+)}");
    static final Properties SENTENCES = load();

    private CauseText() {}

    static String of(Cause cause) {
        return GAP.matcher(SENTENCES.getProperty(cause.getClass().getSimpleName()))
                .replaceAll(gap -> Matcher.quoteReplacement(word(field(cause, gap.group(1)))));
    }

    static String heading(Cause cause, String cluster) {
        return SENTENCES
                .getProperty(cause.getClass().getSimpleName() + ".heading")
                .replace("{cluster}", cluster);
    }

    private static String word(Object value) {
        if (value instanceof Cause cause) {
            return cause.text();
        }
        if (value instanceof Eviction eviction) {
            return eviction.why();
        }
        if (value instanceof Duration duration) {
            return Durations.format(duration);
        }
        return value instanceof Collection<?> names ? Words.some(names) : value.toString();
    }

    private static Object field(Cause cause, String name) {
        try {
            return cause.getClass().getMethod(name).invoke(cause);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(FILE + " names a field that " + cause + " lacks", e);
        }
    }

    private static Properties load() {
        Properties sentences = new Properties();
        try (InputStream in = requireNonNull(CauseText.class.getResourceAsStream(FILE), FILE)) {
            sentences.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return sentences;
    }
}
