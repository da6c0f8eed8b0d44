package io.fedctl.cli.flags;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Words;
import java.util.List;
import java.util.stream.Stream;

/** The values of a flag that takes one of a few words. */
public final class Choices {
    private Choices() {}

    public static <T> T parse(String flag, String word, T[] choices) {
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
