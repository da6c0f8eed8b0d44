package io.fedctl.api.text;

import io.fedctl.api.FedctlException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Text copied from a web page or a chat has no-break spaces, which look like spaces and are letters to YAML. */
final class NoBreakSpaces {
    static final String PROBLEM =
            "this line has a no-break space (U+00A0 or the like), as text copied from a web page does;"
                    + " replace it with an ordinary space";

    private static final String SPACE = "[\\u00A0\\u2007\\u202F]";
    private static final Pattern ANYWHERE = Pattern.compile(SPACE);
    private static final Pattern AS_SYNTAX = Pattern.compile("^(-|[\\w./-]+:)?" + SPACE + "|" + SPACE + "(#|$)");
    private static final Pattern AFTER_INDICATOR = Pattern.compile(SPACE + "*(-|[\\w./-]+:)" + SPACE);
    /** The fields below which people write prose, where such a space is theirs to put. */
    private static final Set<String> PROSE = Set.of(
            "annotations",
            "args",
            "command",
            "data",
            "description",
            "env",
            "installHint",
            "message",
            "reason",
            "stringData",
            "why");

    private NoBreakSpaces() {}

    /** Whether a plain scalar has one where indentation, or the space after a colon or a dash, was meant. */
    static boolean standsForSyntax(String scalar) {
        return (scalar.indexOf('\u00A0') >= 0 || scalar.indexOf('\u2007') >= 0 || scalar.indexOf('\u202F') >= 0)
                && AS_SYNTAX.matcher(scalar).find();
    }

    /** Whether a value has one that hides a key or a list item, so that nobody would ever ask for them. */
    static boolean hidesStructure(String scalar) {
        return standsForSyntax(scalar) && AFTER_INDICATOR.matcher(scalar).lookingAt();
    }

    static boolean isProse(List<String> path) {
        return !Collections.disjoint(path, PROSE);
    }

    /** The error for the first of some lines that has one outside a comment line. Lines count from 1. */
    static Optional<FedctlException> between(Source source, int first, int last) {
        int skipped = Math.max(0, first - 1);
        List<String> lines = source.text()
                .lines()
                .skip(skipped)
                .limit(Math.max(0, last - skipped))
                .toList();
        return IntStream.range(0, lines.size())
                .filter(i -> !lines.get(i).stripLeading().startsWith("#")
                        && ANYWHERE.matcher(lines.get(i)).find())
                .mapToObj(i -> source.error(skipped + i + 1, PROBLEM))
                .findFirst();
    }
}
