package io.fedctl.kube.config;

import io.fedctl.api.text.Field;
import io.fedctl.kube.tls.Pem;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One cluster, user or context of a kubeconfig.
 *
 * @param file the file that defines it, to whose folder its paths are relative
 */
public record KubeconfigEntry(String name, Field field, Path file) {
    /** Stands in where a kubeconfig has no such entry. */
    public static final KubeconfigEntry EMPTY = new KubeconfigEntry("", Field.absent(), Path.of(""));

    public boolean has(String key) {
        return field.get(key).json().isContainerNode() || !text(key).isEmpty();
    }

    public String text(String key) {
        Field value = field.get(key);
        if (value.json().isNumber() || value.json().isBoolean()) {
            throw value.error(value + " must be text; put it in quotes");
        }
        return value.text();
    }

    public boolean flag(String key) {
        Field value = field.get(key);
        if (value.json().isTextual() && List.of("true", "false").contains(value.text())) {
            throw value.error(value + " must be true or false without quotes");
        }
        return value.isTrue();
    }

    public Path path(String key) {
        return file.resolveSibling(text(key));
    }

    /** A mapping inside this entry, such as a user's {@code exec}. */
    public KubeconfigEntry section(String key) {
        return new KubeconfigEntry(name, field.get(key), file);
    }

    /** PEM content given as the file {@code key} or as base64 in {@code key-data}; null if neither is. */
    public byte @Nullable [] pem(String key) {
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
