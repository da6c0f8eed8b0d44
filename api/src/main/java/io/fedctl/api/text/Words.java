package io.fedctl.api.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;

/** Small pieces of messages. */
public final class Words {
    private static final Pattern SHELL_SAFE = Pattern.compile("[A-Za-z0-9_@%+=:,./-]+");
    private static final int MOST_LISTED = 5;

    private Words() {}

    public static String quote(String text) {
        return '"' + text + '"';
    }

    /** A number and its noun, as {@code 1 cluster} or {@code 2 clusters}. */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** Every one of them, where a list must be whole. */
    public static String all(Collection<?> things) {
        return things.stream().map(Object::toString).collect(joining(", "));
    }

    /** The first few of many things, and how many more there are. */
    public static String some(Collection<?> things) {
        String first = things.stream().limit(MOST_LISTED).map(Object::toString).collect(joining(", "));
        return things.size() > MOST_LISTED ? first + " and " + (things.size() - MOST_LISTED) + " more" : first;
    }

    /**
     * Words as one line that bash splits back into the same words. A word with a line break, or another character that a
     * terminal would not show as it is, is written as {@code $'...'}.
     */
    public static String shell(List<String> words) {
        return words.stream().map(Words::shellWord).collect(joining(" "));
    }

    private static String shellWord(String word) {
        if (SHELL_SAFE.matcher(word).matches()) {
            return word;
        }
        if (word.codePoints().noneMatch(Words::isInvisible)) {
            return "'" + word.replace("'", "'\\''") + "'";
        }
        return word.codePoints().mapToObj(Words::escaped).collect(joining("", "$'", "'"));
    }

    /** As bytes, because bash reads an escape for a code point by the locale. */
    private static String escaped(int character) {
        String text = Character.toString(character);
        return switch (character) {
            case '\n' -> "\\n";
            case '\t' -> "\\t";
            case '\\' -> "\\\\";
            default ->
                character == '\'' || isInvisible(character)
                        ? HexFormat.of().withPrefix("\\x").formatHex(text.getBytes(UTF_8))
                        : text;
        };
    }

    private static boolean isInvisible(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> true;
            default -> false;
        };
    }

    /** Gives {@code "did you mean X? "} for the closest candidate, or nothing if none is close. */
    public static String suggest(String typed, Collection<String> candidates) {
        String wanted = typed.toLowerCase(Locale.ROOT);
        ToIntFunction<String> distance = candidate -> distance(wanted, candidate.toLowerCase(Locale.ROOT));
        return candidates.stream()
                .filter(candidate -> Math.abs(candidate.length() - wanted.length()) <= 3)
                .min(comparingInt(distance))
                .filter(best -> distance.applyAsInt(best) <= Math.min(3, (wanted.length() + 1) / 3))
                .map(best -> "did you mean " + best + "? ")
                .orElse("");
    }

    /** Edits between two words, where swapping two neighbours counts as one. */
    private static int distance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
