package io.fedctl.api.resource;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Picks objects by their labels and by their {@link Taintable#fields}. */
public final class Selector {
    public static final Selector ALL = new Selector("", List.of(), "", List.of());

    private final String labelText;
    private final List<Requirement> labels;
    private final String fieldText;
    private final List<Requirement> fields;

    private Selector(String labelText, List<Requirement> labels, String fieldText, List<Requirement> fields) {
        this.labelText = labelText;
        this.labels = labels;
        this.fieldText = fieldText;
        this.fields = fields;
    }

    /** Parses a label selector and a field selector for objects of a type. Either may be null, but not blank. */
    public static Selector parse(ResourceType type, @Nullable String labels, @Nullable String fields) {
        if (fields != null) {
            Cluster.requireFieldsOn(type);
        }
        return new Selector(
                Objects.toString(labels, ""),
                labels == null ? List.of() : SelectorGrammar.labels(labels),
                Objects.toString(fields, ""),
                fields == null ? List.of() : SelectorGrammar.fields(fields));
    }

    /** The part that a server can evaluate; empty if there is none. */
    public String labelQuery() {
        return labelText;
    }

    public boolean matches(Resource object) {
        return (labels.isEmpty() || Requirement.allMatch(labels, object.labels()))
                && fields.stream()
                        .allMatch(field ->
                                field.matches(Taintable.of(object).fields().getOrDefault(field.key(), List.of())));
    }

    /** The selectors as they were written; empty for {@link #ALL}. */
    @Override
    public String toString() {
        return labelText + (labelText.isEmpty() || fieldText.isEmpty() ? "" : " and ") + fieldText;
    }
}
