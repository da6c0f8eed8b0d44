package io.fedctl.cli.flags;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Words;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Reads the values of flags. An error names the flag. */
public final class FlagValues {
    private FlagValues() {}

    public static Duration duration(String flag, String text) {
        return Field.at(flag, () -> Durations.parse(text));
    }

    public static <T> T choice(String flag, String word, T[] choices) {
        List<String> words = words(choices).toList();
        if (!words.contains(word)) {
            throw new FedctlException("invalid " + flag + " value " + Words.quote(word) + "; it is "
                    + String.join(", ", words.subList(0, words.size() - 1)) + " or " + words.get(words.size() - 1));
        }
        return choices[words.indexOf(word)];
    }

    public static Stream<String> words(Object[] choices) {
        return Stream.of(choices).map(Object::toString);
    }
}
