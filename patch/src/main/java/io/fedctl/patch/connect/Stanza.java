package io.fedctl.patch.connect;

import io.fedctl.api.text.Field;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One cluster, user or context of a kubeconfig.
 *
 * @param folder the folder of the file that defines it, which its paths are relative to
 */
record Stanza(Field field, Path folder) {
    /** Stands in where a kubeconfig has no such entry. */
    static final Stanza EMPTY = new Stanza(Field.absent(), Path.of(""));

    boolean has(String key) {
        return field.get(key).json().isContainerNode() || !text(key).isEmpty();
    }

    String text(String key) {
        Field value = field.get(key);
        if (value.json().isNumber() || value.json().isBoolean()) {
            throw value.error(value + " must be text; put it in quotes");
        }
        return value.text();
    }

    boolean flag(String key) {
        Field value = field.get(key);
        if (value.json().isTextual() && List.of("true", "false").contains(value.text())) {
            throw value.error(value + " must be true or false without quotes");
        }
        return value.isTrue();
    }

    Path path(String key) {
        return folder.resolve(text(key));
    }

    /** PEM content given as the file {@code key} or as base64 in {@code key-data}; null if neither is. */
    byte @Nullable [] pem(String key) {
        String dataKey = key + "-data";
        if (has(key) && has(dataKey)) {
            throw field.get(key).error(key + " and " + dataKey + " are both specified; remove one");
        }
        if (has(key)) {
            return Field.at(field.get(key).location(), () -> Pem.read(path(key)));
        }
        try {
            return has(dataKey) ? Base64.getDecoder().decode(text(dataKey).replaceAll("[\\r\\n]", "")) : null;
        } catch (IllegalArgumentException e) {
            throw field.get(dataKey).error(dataKey + " is not valid base64");
        }
    }
}
