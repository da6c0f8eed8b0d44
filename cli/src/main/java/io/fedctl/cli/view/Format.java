package io.fedctl.cli.view;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.api.text.Yaml;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The values of {@code -o}. */
public enum Format {
    /** What a command prints without {@code -o}. */
    TEXT,
    WIDE,
    NAME,
    JSON,
    YAML,
    PATCH,
    REPORT,
    MARKDOWN,
    PROMETHEUS;

    public static final List<Format> OF_CHANGES = List.of(NAME, JSON, YAML, PATCH, REPORT, MARKDOWN);

    /** The format with this name among those that a command has; {@link #TEXT} if none is named. */
    public static Format parse(@Nullable String name, List<Format> allowed) {
        if (name == null) {
            return TEXT;
        }
        List<String> names = allowed.stream().map(Format::toString).toList();
        if (!names.contains(name)) {
            throw new FedctlException("unknown output format " + Words.quote(name) + "; " + Words.suggest(name, names)
                    + "this command prints " + String.join(", ", names));
        }
        return allowed.get(names.indexOf(name));
    }

    /** Prints a document as YAML if this is {@link #YAML}, and otherwise as JSON. */
    public void print(JsonNode document, Page page) {
        if (this == YAML) {
            Yaml.print(document, page.writer());
        } else {
            Json.print(document, "    ", page.writer());
            page.verbatim("\n");
        }
    }

    boolean isDocument() {
        return this == JSON || this == YAML;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
