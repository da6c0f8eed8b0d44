package io.fedctl.api.text;

import static java.util.stream.Collectors.joining;

import java.util.Collection;

/** Lists in sentences. */
public final class Lists {
    private Lists() {}

    /** Every one of them, where a list must be whole. */
    public static String all(Collection<?> things) {
        return things.stream().map(Object::toString).collect(joining(", "));
    }
}
