package io.fedctl.api.resource;

import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Requirement.Operator;
import io.fedctl.api.taint.Labels;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses the text of {@code -l} and {@code --field-selector}. */
final class SelectorGrammar {
    private static final String WORD = "[^\\s=!<>(),]";
    private static final Pattern PRESENCE = Pattern.compile("(!?)\\s*(" + WORD + "+)");
    private static final Pattern COMPARISON = Pattern.compile("(" + WORD + "+)\\s*(==|!=|=|<|>)\\s*(" + WORD + "*)");
    private static final Pattern SET = Pattern.compile("(" + WORD + "+)\\s+(in|notin)\\s*\\(([^()]*)\\)");
    private static final Pattern FIELD = Pattern.compile("([a-zA-Z.]+)\\s*(==|!=|=)\\s*([^=!]*)");

    private SelectorGrammar() {}

    static List<Requirement> labels(String text) {
        return parse("label selector", text, SelectorGrammar::label);
    }

    static List<Requirement> fields(String text) {
        return parse("field selector", text, SelectorGrammar::field);
    }

    private static List<Requirement> parse(String what, String text, Function<String, Requirement> parser) {
        if (text.isBlank()) {
            throw new FedctlException(
                    "the " + what + " is empty; is a shell variable unset? To select everything, pass --all");
        }
        return Field.at(
                "invalid " + what + " " + Words.quote(text),
                () -> terms(text).stream().map(String::strip).map(parser).toList());
    }

    /** Splits at the commas outside parentheses. */
    private static List<String> terms(String text) {
        List<String> terms = new ArrayList<>();
        int start = 0;
        boolean inSet = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            inSet = c == '(' || (inSet && c != ')');
            if (c == ',' && !inSet) {
                terms.add(text.substring(start, i));
                start = i + 1;
            }
        }
        terms.add(text.substring(start));
        return terms;
    }

    private static Requirement label(String term) {
        Matcher presence = PRESENCE.matcher(term);
        if (presence.matches()) {
            return checked(
                    presence.group(2),
                    presence.group(1).isEmpty() ? Operator.EXISTS : Operator.DOES_NOT_EXIST,
                    List.of());
        }
        Matcher set = SET.matcher(term);
        if (set.matches()) {
            List<String> values =
                    Stream.of(set.group(3).split(",", -1)).map(String::strip).toList();
            return checked(set.group(1), set.group(2).equals("in") ? Operator.IN : Operator.NOT_IN, values);
        }
        Matcher comparison = COMPARISON.matcher(term);
        if (!comparison.matches()) {
            throw new FedctlException(Words.quote(term)
                    + " is none of key, !key, key=value, key!=value, key in (a,b), key notin (a,b), key>1 and key<1");
        }
        Operator operator = operator(comparison.group(2));
        if ((operator == Operator.GREATER_THAN || operator == Operator.LESS_THAN)
                && !Requirement.isInteger(comparison.group(3))) {
            throw new FedctlException("< and > compare with a whole number");
        }
        return checked(comparison.group(1), operator, List.of(comparison.group(3)));
    }

    private static Requirement field(String term) {
        Matcher field = FIELD.matcher(term);
        if (!field.matches() || !Cluster.FIELDS.contains(field.group(1))) {
            throw new FedctlException(
                    "write FIELD=VALUE or FIELD!=VALUE, where FIELD is one of " + String.join(", ", Cluster.FIELDS));
        }
        Operator operator = operator(field.group(2));
        if (field.group(3).isEmpty()) {
            return new Requirement(
                    field.group(1), operator == Operator.IN ? Operator.DOES_NOT_EXIST : Operator.EXISTS, List.of());
        }
        return new Requirement(field.group(1), operator, List.of(field.group(3)));
    }

    private static Operator operator(String symbol) {
        return switch (symbol) {
            case "!=" -> Operator.NOT_IN;
            case ">" -> Operator.GREATER_THAN;
            case "<" -> Operator.LESS_THAN;
            default -> Operator.IN;
        };
    }

    private static Requirement checked(String key, Operator operator, List<String> values) {
        Optional<String> problem = Labels.keyProblem(key)
                .or(() -> values.stream()
                        .map(Labels::valueProblem)
                        .flatMap(Optional::stream)
                        .findFirst());
        if (problem.isPresent()) {
            throw new FedctlException(problem.get());
        }
        return new Requirement(key, operator, values);
    }
}
