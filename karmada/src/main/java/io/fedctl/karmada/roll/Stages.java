package io.fedctl.karmada.roll;

import static java.util.Comparator.comparing;

import java.util.Comparator;
import java.util.regex.Pattern;

/** The order of a roll's stages, which are the values of a label. */
final class Stages {
    /** Numbers count as numbers, also within a word, so {@code wave-9} precedes {@code wave-10}. No value comes last. */
    static final Comparator<String> ORDER =
            comparing(String::isEmpty).thenComparing(Stages::padded).thenComparing(Comparator.naturalOrder());

    private static final Pattern NUMBER = Pattern.compile("[0-9]+");
    private static final int LONGEST_LABEL_VALUE = 63;

    private Stages() {}

    private static String padded(String value) {
        return NUMBER.matcher(value).replaceAll(number -> {
            String digits = number.group();
            return "0".repeat(Math.max(0, LONGEST_LABEL_VALUE - digits.length())) + digits;
        });
    }
}
