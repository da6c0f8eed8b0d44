package io.fedctl.patch.simulator;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What a user has told fedctl, written as on the command line: {@code drain a b --max-moving 1 --before-release}. The
 * user's own commands are {@link Scripts}, so their flags take no value.
 */
record Command(String line, String verb, List<String> clusters, Map<String, List<String>> flags) {
    static Command of(String line) {
        String[] parts = line.strip().split(" +--");
        List<String> head = List.of(parts[0].split(" +"));
        Map<String, List<String>> flags = new HashMap<>();
        for (int index = 1; index < parts.length; index++) {
            List<String> words = List.of(parts[index].split(" +"));
            flags.computeIfAbsent(words.get(0), flag -> new ArrayList<>()).addAll(words.subList(1, words.size()));
        }
        return new Command(line, head.get(0), head.subList(1, head.size()), flags);
    }

    boolean has(String flag) {
        return flags.containsKey(flag);
    }

    List<String> values(String flag) {
        return flags.getOrDefault(flag, List.of());
    }

    Optional<String> value(String flag) {
        return values(flag).stream().reduce((first, last) -> last);
    }

    boolean accepts(String risk) {
        return values("accept").contains(risk);
    }

    /** Whether {@code --only}, {@code --skip} and its owner let an object through. Each names one object, or a namespace. */
    boolean selects(Template template) {
        Predicate<String> names = pattern -> pattern.equals(template.namespace) || pattern.equals(template.toString());
        return (!has("only") || values("only").stream().anyMatch(names))
                && values("skip").stream().noneMatch(names)
                && !"skip".equals(template.rules.get("fedctl.io/drain"));
    }

    @Override
    public String toString() {
        return line;
    }
}
