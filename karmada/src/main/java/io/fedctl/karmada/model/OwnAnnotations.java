package io.fedctl.karmada.model;

import static java.util.stream.Collectors.toMap;

import io.fedctl.api.resource.Resource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** fedctl's own annotations on one binding, and what they have been parsed to. Every rule asks for them, at every look. */
final class OwnAnnotations {
    static final String PREFIX = "fedctl.io/";

    /** Most bindings of a large fleet share this one. */
    private static final OwnAnnotations NONE = new OwnAnnotations(Map.of());

    private final Map<String, String> values;
    private final Map<Class<?>, Optional<?>> parsed = new ConcurrentHashMap<>();

    private OwnAnnotations(Map<String, String> values) {
        this.values = values;
    }

    static OwnAnnotations of(Resource binding) {
        Map<String, String> values = binding.at("metadata", "annotations")
                .propertyStream()
                .filter(each -> each.getKey().startsWith(PREFIX))
                .collect(toMap(Map.Entry::getKey, each -> each.getValue().asText()));
        return values.isEmpty() ? NONE : new OwnAnnotations(values);
    }

    boolean isEmpty() {
        return values.isEmpty();
    }

    String get(String key) {
        return values.getOrDefault(key, "");
    }

    /** One parser may ask for another's result, which {@code computeIfAbsent} does not allow. */
    <T> Optional<T> parsed(Class<T> type, Supplier<Optional<T>> parser) {
        Optional<?> known = parsed.get(type);
        if (known != null) {
            return known.map(type::cast);
        }
        Optional<T> value = parser.get();
        if (!isEmpty()) {
            parsed.put(type, value);
        }
        return value;
    }
}
