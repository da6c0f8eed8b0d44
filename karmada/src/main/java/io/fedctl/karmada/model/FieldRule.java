package io.fedctl.karmada.model;

import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A rule in the table of kinds. It holds if all the tests of one of its alternatives do. */
record FieldRule(List<List<FieldRule.Test>> alternatives) {

    sealed interface Test {
        FieldPath path();

        /** What is there in place of what the test asks for; empty if it holds. */
        Optional<String> failure(JsonNode root);
    }

    private record Is(FieldPath path, List<String> words) implements Test {
        @Override
        public Optional<String> failure(JsonNode root) {
            return path.in(root).stream().filter(not(this::accepts)).findFirst().map(value -> describe(path, value));
        }

        private boolean accepts(JsonNode value) {
            return words.contains(isUnset(value) ? "unset" : "set") || words.contains(value.asText());
        }
    }

    private record Reaches(FieldPath path, FieldPath goal) implements Test {
        @Override
        public Optional<String> failure(JsonNode root) {
            int count = path.in(root).get(0).asInt();
            JsonNode wanted = goal.in(root).get(0);
            if (wanted.asInt(-1) < 0) {
                return Optional.of(describe(goal, wanted));
            }
            return count < wanted.asInt()
                    ? Optional.of(path.text() + " is " + count + " of " + wanted.asInt())
                    : Optional.empty();
        }
    }

    /** A cell of the table: one alternative or a list of them. An empty cell never holds. */
    static FieldRule parse(JsonNode cell) {
        List<String> lines = cell.isTextual() ? List.of(cell.asText()) : Json.strings(cell);
        return new FieldRule(lines.stream().map(FieldRule::alternative).toList());
    }

    private static List<Test> alternative(String line) {
        return Stream.of(line.split(" and ", -1)).map(FieldRule::test).toList();
    }

    private static Test test(String text) {
        String[] words = text.split(" ", -1);
        return switch (words.length == 3 ? words[1] : "") {
            case "is" -> new Is(FieldPath.parse(words[0]), List.of(words[2].split("\\|", -1)));
            case "reaches" -> new Reaches(FieldPath.parse(words[0]), FieldPath.parse(words[2]));
            default -> throw new IllegalArgumentException("not a test: " + text);
        };
    }

    boolean isStated() {
        return !alternatives.isEmpty();
    }

    boolean holds(JsonNode root) {
        return alternatives.stream().anyMatch(tests -> failure(tests, root).isEmpty());
    }

    /** Why the first alternative, which is the usual one, fails; empty if any holds. */
    Optional<String> failure(JsonNode root) {
        return !isStated() || holds(root) ? Optional.empty() : failure(alternatives.get(0), root);
    }

    private static Optional<String> failure(List<Test> tests, JsonNode root) {
        return tests.stream().flatMap(test -> test.failure(root).stream()).findFirst();
    }

    /** What makes it hold, in words; empty if it does not. */
    Optional<String> evidence(JsonNode root) {
        return alternatives.stream()
                .filter(tests -> failure(tests, root).isEmpty())
                .map(tests -> tests.get(0).path())
                .map(path -> describe(path, path.in(root).get(0)))
                .findFirst();
    }

    Stream<FieldPath> paths() {
        return alternatives.stream().flatMap(List::stream).map(Test::path);
    }

    private static String describe(FieldPath path, JsonNode value) {
        String word = value.isValueNode() && !value.isNull() ? value.asText() : "";
        return path.text() + " is " + (!word.isEmpty() ? word : isUnset(value) ? "not set" : "set");
    }

    /** Go leaves out an empty value, so it means the same as a missing one. */
    private static boolean isUnset(JsonNode value) {
        return value.isContainerNode()
                ? value.isEmpty()
                : value.isNull() || List.of("", "0", "false").contains(value.asText());
    }
}
