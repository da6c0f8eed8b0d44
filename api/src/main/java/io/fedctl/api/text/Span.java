package io.fedctl.api.text;

/**
 * Where a value stands in its source. Offsets count UTF-16 characters in JSON and code points in YAML.
 *
 * @param line the line of {@code start}, from 1
 */
record Span(Style style, int line, int start, int end) {
    enum Style {
        JSON,
        /** YAML whose entries stand on lines of their own. */
        BLOCK,
        /** A YAML collection in brackets. */
        FLOW,
        /** A YAML scalar that starts on the line after its {@code |}. */
        LITERAL,
        /** Any other YAML scalar, or an alias. */
        INLINE
    }
}
