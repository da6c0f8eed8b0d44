package io.fedctl.api.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps secrets out of Reports. A user's command may hold one anywhere, so only the fact that it was given is kept. */
public final class Redaction {
    public static final String REDACTED = "REDACTED";

    private static final String END_OF_FLAGS = "--";
    private static final Set<String> COMMAND_FLAGS =
            Set.of("--check", "--notify", "--before-move", "--before-release", "--mover", "--traffic");
    private static final Set<String> URL_FLAGS = Set.of("--server", "-s", "-is", "--probe");
    private static final Pattern FLAG_AND_VALUE = Pattern.compile("(--[a-z-]+=|-i?s=?)(.+)", Pattern.DOTALL);
    private static final Pattern URL_LOGIN = Pattern.compile("://[^/\\s]*@");

    /** How releases that stored a command's text and output began to quote them. */
    private static final Pattern QUOTATION =
            Pattern.compile("(the command exited with status [0-9]+|the command was stopped): |(cannot run) \"");

    private Redaction() {}

    /** A command line without credentials, and without the user's commands and their arguments. */
    public static List<String> commandLine(List<String> words) {
        int dashes = words.indexOf(END_OF_FLAGS);
        boolean hasCommand =
                dashes > 0 && dashes < words.size() - 1 && words.get(0).equals("roll");
        List<String> kept = hasCommand
                ? Stream.concat(words.stream().limit(dashes + 1L), Stream.of(REDACTED))
                        .toList()
                : words;
        return redacting(kept, (flag, value) -> COMMAND_FLAGS.contains(flag) || isCredential(flag, value));
    }

    /** Whether a command line has a token, or a URL with a login. */
    public static boolean hasCredential(List<String> words) {
        return !redacting(words, Redaction::isCredential).equals(words);
    }

    /** A stored Report whose messages quote no command and no output, as those did whose command line was stored in full. */
    static JsonNode ofStored(JsonNode report) {
        List<String> command = Json.strings(report.path("command"));
        if (commandLine(command).equals(command)) {
            return report;
        }
        ObjectNode clean = report.deepCopy();
        clean.path("changes").forEach(change -> unquote(change, "error"));
        clean.path("moves").forEach(move -> unquote(move, "why"));
        if (clean.has("warnings")) {
            clean.set(
                    "warnings",
                    Json.array(Json.strings(clean.path("warnings")), each -> TextNode.valueOf(unquoted(each))));
        }
        return clean;
    }

    private static void unquote(JsonNode parent, String field) {
        if (parent instanceof ObjectNode object && object.has(field)) {
            object.put(field, unquoted(Json.text(object, field)));
        }
    }

    /** Nothing marks the end of a quotation, so the rest of the message goes with it. */
    private static String unquoted(String message) {
        Matcher quotation = QUOTATION.matcher(message);
        return quotation.find()
                ? message.substring(0, quotation.end(quotation.group(1) == null ? 2 : 1)) + ": " + REDACTED
                : message;
    }

    private static boolean isCredential(String flag, String value) {
        return flag.equals("--token")
                || (URL_FLAGS.contains(flag) && Stream.of("@", "?", "#").anyMatch(value::contains));
    }

    private static List<String> redacting(List<String> words, BiPredicate<String, String> isSecret) {
        List<String> safe = new ArrayList<>(words.size());
        String previous = "";
        for (String word : words) {
            safe.add(isSecret.test(previous, word) ? REDACTED : redacting(word, isSecret));
            previous = word;
        }
        return List.copyOf(safe);
    }

    /** A list of the history has every word of every run pass through here, so most meet no pattern. */
    private static String redacting(String word, BiPredicate<String, String> isSecret) {
        if (word.startsWith("-")) {
            Matcher joined = FLAG_AND_VALUE.matcher(word);
            if (joined.matches() && isSecret.test(joined.group(1).replace("=", ""), joined.group(2))) {
                return joined.group(1) + REDACTED;
            }
        }
        return word.contains("@") ? URL_LOGIN.matcher(word).replaceAll("://" + REDACTED + "@") : word;
    }
}
