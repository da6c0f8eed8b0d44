package io.fedctl.karmada.move;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.Option;
import com.jayway.jsonpath.spi.json.JacksonJsonNodeJsonProvider;
import com.jayway.jsonpath.spi.mapper.JacksonMappingProvider;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The labels that {@code statePreservation} reads from a copy's status, such as a checkpoint; or why it cannot. */
record StateLabels(Map<String, String> labels, Optional<Cause> failure) {
    /** Up to v1.14 the rules can stand only under {@code application}. */
    static JsonNode rulesOf(Binding binding) {
        JsonNode rules = binding.resource().at("spec", "failover", "cluster", "statePreservation", "rules");
        return rules.isEmpty()
                ? binding.resource().at("spec", "failover", "application", "statePreservation", "rules")
                : rules;
    }

    static StateLabels of(Binding binding, String cluster) {
        Map<String, String> labels = new TreeMap<>();
        for (JsonNode rule : rulesOf(binding)) {
            String path = Json.text(rule, "jsonPath");
            Optional<String> value = evaluate(path, binding.statusOn(cluster).own());
            if (value.isEmpty()) {
                return new StateLabels(Map.of(), Optional.of(new Cause.StateUnreadable(path, cluster)));
            }
            labels.put(Json.text(rule, "aliasLabelName"), value.get());
        }
        return new StateLabels(labels, Optional.empty());
    }

    /** Kubernetes' JSONPath is text with paths in braces, and joins what one path finds with spaces. */
    private static Optional<String> evaluate(String template, JsonNode status) {
        Configuration asLists = Configuration.builder()
                .jsonProvider(new JacksonJsonNodeJsonProvider())
                .mappingProvider(new JacksonMappingProvider())
                .options(Option.ALWAYS_RETURN_LIST)
                .build();
        try {
            return Optional.of(Pattern.compile("\\{\\s*\\$?([^}]*?)\\s*}")
                    .matcher(template)
                    .replaceAll(path -> {
                        JsonNode found = JsonPath.compile("$" + path.group(1)).read(status, asLists);
                        return Matcher.quoteReplacement(
                                found.valueStream().map(JsonNode::asText).collect(joining(" ")));
                    }));
        } catch (JsonPathException nothingThere) {
            return Optional.empty();
        }
    }
}
