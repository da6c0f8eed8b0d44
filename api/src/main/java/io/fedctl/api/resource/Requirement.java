package io.fedctl.api.resource;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.taint.Labels;
import io.fedctl.api.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** One condition of a selector on the values of one key. */
public record Requirement(String key, Operator operator, List<String> values) {
    /** The comparisons that Kubernetes selectors know. */
    public enum Operator {
        IN,
        NOT_IN,
        EXISTS,
        DOES_NOT_EXIST,
        GREATER_THAN,
        LESS_THAN,
        /** A requirement that Kubernetes cannot parse. Servers admit one in a custom resource, and nothing meets it. */
        INVALID
    }

    private static final Pattern INTEGER = Pattern.compile("[-+]?[0-9]{1,18}");

    public Requirement {
        values = List.copyOf(values);
    }

    /** The requirements of a selector object: its {@code matchLabels} and {@code matchExpressions}. */
    public static List<Requirement> fromJson(JsonNode selector) {
        List<Requirement> requirements = new ArrayList<>();
        Json.stringMap(selector.path("matchLabels"))
                .forEach((key, value) -> requirements.add(new Requirement(key, Operator.IN, List.of(value))));
        for (JsonNode expression : selector.path("matchExpressions")) {
            requirements.add(new Requirement(
                    Json.text(expression, "key"),
                    operator(Json.text(expression, "operator")),
                    Json.strings(expression.path("values"))));
        }
        return List.copyOf(requirements);
    }

    /** Those of a {@code LabelSelector}, which has no comparisons, and takes only the keys and values of labels. */
    public static List<Requirement> ofLabelSelector(JsonNode selector) {
        return fromJson(selector).stream()
                .map(each -> each.isValidForLabels() ? each : new Requirement(each.key, Operator.INVALID, each.values))
                .toList();
    }

    /** Whether Kubernetes can parse the selector that has these requirements. */
    public static boolean allValid(List<Requirement> requirements) {
        return requirements.stream().noneMatch(each -> each.operator == Operator.INVALID);
    }

    /** Whether labels meet every requirement. */
    public static boolean allMatch(List<Requirement> requirements, Map<String, String> labels) {
        for (int i = 0; i < requirements.size(); i++) {
            Requirement requirement = requirements.get(i);
            String value = labels.get(requirement.key);
            if (!requirement.matches(value == null ? List.of() : List.of(value))) {
                return false;
            }
        }
        return true;
    }

    /** Whether a key with these values meets the requirement. An absent key has none. */
    public boolean matches(List<String> actual) {
        return switch (operator) {
            case IN -> hasAny(actual);
            case NOT_IN -> !hasAny(actual);
            case EXISTS -> !actual.isEmpty();
            case DOES_NOT_EXIST -> actual.isEmpty();
            case GREATER_THAN -> compare(actual) > 0;
            case LESS_THAN -> compare(actual) < 0;
            case INVALID -> false;
        };
    }

    static boolean isInteger(String text) {
        return INTEGER.matcher(text).matches();
    }

    private boolean isValidForLabels() {
        boolean fitsOperator =
                switch (operator) {
                    case IN, NOT_IN -> !values.isEmpty();
                    case EXISTS, DOES_NOT_EXIST -> values.isEmpty();
                    case GREATER_THAN, LESS_THAN, INVALID -> false;
                };
        return fitsOperator
                && Labels.keyProblem(key).isEmpty()
                && values.stream().allMatch(value -> Labels.valueProblem(value).isEmpty());
    }

    private boolean hasAny(List<String> actual) {
        for (int i = 0; i < actual.size(); i++) {
            if (values.contains(actual.get(i))) {
                return true;
            }
        }
        return false;
    }

    private int compare(List<String> actual) {
        boolean numbers =
                actual.size() == 1 && values.size() == 1 && isInteger(actual.get(0)) && isInteger(values.get(0));
        return numbers ? Long.compare(Long.parseLong(actual.get(0)), Long.parseLong(values.get(0))) : 0;
    }

    private static Operator operator(String name) {
        return switch (name) {
            case "In" -> Operator.IN;
            case "NotIn" -> Operator.NOT_IN;
            case "Exists" -> Operator.EXISTS;
            case "DoesNotExist" -> Operator.DOES_NOT_EXIST;
            case "Gt" -> Operator.GREATER_THAN;
            case "Lt" -> Operator.LESS_THAN;
            default -> Operator.INVALID;
        };
    }
}
