package io.fedctl.patch.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Words;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Catches in a hand-written object what a server would have refused, and fedctl would misread in silence. */
final class ObjectChecks {
    private static final Map<String, Integer> BITS = Map.of(
            "replicas",
            Integer.SIZE,
            "minGroups",
            Integer.SIZE,
            "maxGroups",
            Integer.SIZE,
            "numberOfClusters",
            Integer.SIZE,
            "weight",
            Long.SIZE,
            "tolerationSeconds",
            Long.SIZE);
    private static final Pattern DIGITS = Pattern.compile("-?[0-9]{10,200}");

    private ObjectChecks() {}

    /** The first count below a {@code spec} that does not fit its Kubernetes type. */
    static Optional<String> overflow(JsonNode spec) {
        for (Map.Entry<String, JsonNode> field : spec.properties()) {
            Integer bits = BITS.get(field.getKey());
            if (bits != null && !fits(field.getValue(), bits)) {
                return Optional.of(field.getKey() + ": " + field.getValue().asText() + " is out of range for a " + bits
                        + "-bit integer");
            }
        }
        for (JsonNode child : spec) {
            Optional<String> problem = child.isContainerNode() ? overflow(child) : Optional.empty();
            if (problem.isPresent()) {
                return problem;
            }
        }
        return Optional.empty();
    }

    /** The type that was probably meant, if this is not one that fedctl reads and is a slip away from one. */
    static Optional<ResourceType> nearMiss(String apiVersion, String kind) {
        List<ResourceType> known = Platforms.all().stream()
                .flatMap(platform -> Stream.of(
                        List.of(platform.type()),
                        platform.policies().types(),
                        PlacementModels.of(platform).workloadTypes(),
                        PlacementModels.of(platform).contextTypes()))
                .flatMap(List::stream)
                .toList();
        return known.stream().anyMatch(type -> type.describes(apiVersion, kind))
                ? Optional.empty()
                : known.stream()
                        .filter(type -> isNear(kind, type.kind()) && isNearGroup(apiVersion, type))
                        .findFirst();
    }

    /** Also takes a group without its version, the last labels of a group, and {@code core/v1}. */
    private static boolean isNearGroup(String apiVersion, ResourceType type) {
        String group = apiVersion.replaceFirst("/.*", "");
        return type.group().isEmpty()
                ? group.equals("core") || isNear(apiVersion, type.version())
                : isNear(group, type.group()) || type.group().endsWith("." + group);
    }

    private static boolean isNear(String typed, String meant) {
        return !Words.suggest(Normalizer.normalize(typed, Normalizer.Form.NFKC), List.of(meant))
                .isEmpty();
    }

    private static boolean fits(JsonNode value, int bits) {
        if (value.isTextual() && DIGITS.matcher(value.asText()).matches()) {
            return fits(DecimalNode.valueOf(new BigDecimal(value.asText())), bits);
        }
        return !value.isNumber() || (bits == Integer.SIZE ? value.canConvertToInt() : value.canConvertToLong());
    }
}
