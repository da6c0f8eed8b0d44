package io.fedctl.karmada.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.text.Json;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A path in the table of kinds, such as {@code spec.pools.*.storage} or {@code conditions[Ready].status}. */
record FieldPath(String text, List<String> steps) {
    private static final String EACH = "*";
    private static final Pattern STEP = Pattern.compile("\\[[^]]+]|[^.\\[]+");

    static FieldPath parse(String text) {
        String whole = text.endsWith("]") ? text + ".status" : text;
        return new FieldPath(
                text, STEP.matcher(whole).results().map(MatchResult::group).toList());
    }

    /** Every value at this path; one missing node for each branch that ends early. */
    List<JsonNode> in(JsonNode root) {
        List<JsonNode> nodes = List.of(root);
        for (String step : steps) {
            nodes = nodes.stream().flatMap(node -> follow(node, step)).toList();
        }
        return nodes;
    }

    private static Stream<JsonNode> follow(JsonNode node, String step) {
        if (step.equals(EACH)) {
            return node.isEmpty() ? Stream.of(MissingNode.getInstance()) : node.valueStream();
        }
        if (step.startsWith("[")) {
            String type = step.substring(1, step.length() - 1);
            return Stream.of(node.valueStream()
                    .filter(each -> Json.text(each, "type").equals(type))
                    .reduce(MissingNode.getInstance(), (earlier, later) -> later));
        }
        return Stream.of(node.path(step));
    }

    /** Adds to {@code to} what {@code keep} leaves of each value at this path, in the same place. */
    void copy(JsonNode from, ObjectNode to, UnaryOperator<JsonNode> keep) {
        copy(from, to, 0, keep);
    }

    private JsonNode copy(JsonNode from, JsonNode soFar, int depth, UnaryOperator<JsonNode> keep) {
        if (depth == steps.size()) {
            return merge(soFar, keep.apply(from));
        }
        String step = steps.get(depth);
        if (from.isArray() && step.equals(EACH)) {
            ArrayNode copies = Json.array();
            for (int i = 0; i < from.size(); i++) {
                copies.add(copy(from.get(i), soFar.path(i), depth + 1, keep));
            }
            return copies;
        }
        ObjectNode copy = soFar instanceof ObjectNode object ? object : Json.object();
        from.forEachEntry((name, value) -> {
            if (!value.isNull() && (step.equals(EACH) || step.equals(name))) {
                copy.set(name, copy(value, copy.path(name), depth + 1, keep));
            }
        });
        return copy;
    }

    private static JsonNode merge(JsonNode soFar, JsonNode value) {
        return soFar instanceof ObjectNode object && value instanceof ObjectNode more ? object.setAll(more) : value;
    }
}
