package io.fedctl.api.internal.karmada.model;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.text.Words;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code NAMESPACE[/KIND[/NAME]]}, with {@code *} in any part and the kind in any letter case. */
public final class WorkloadPattern {
    private final String text;
    private final Pattern regex;

    private WorkloadPattern(String text, Pattern regex) {
        this.text = text;
        this.regex = regex;
    }

    public static WorkloadPattern parse(String text) {
        List<String> parts = List.of(text.split("/", -1));
        if (parts.size() > 3 || parts.contains("")) {
            throw new FedctlException("invalid pattern " + Words.quote(text)
                    + "; write NAMESPACE[/KIND[/NAME]], such as shop or shop/deployment/web");
        }
        return new WorkloadPattern(
                text, Pattern.compile(glob(parts, 0) + "/(?i:" + glob(parts, 1) + ")/" + glob(parts, 2)));
    }

    /** The pattern for just one workload. */
    public static String of(Workload.Id id) {
        return (id.namespace().isEmpty() ? "*" : id.namespace()) + "/"
                + id.kind().toLowerCase(Locale.ROOT) + "/" + id.name();
    }

    public boolean matches(Workload.Id id) {
        return regex.matcher(id.namespace() + "/" + id.kind() + "/" + id.name()).matches();
    }

    /** Refuses a pattern that matches none of these, since it is most likely mistyped. */
    public void requireMatch(Collection<Workload.Id> all) {
        if (all.stream().noneMatch(this::matches)) {
            int depth = text.split("/", -1).length;
            Set<String> candidates = all.stream()
                    .map(id -> Stream.of(of(id).split("/", -1)).limit(depth).collect(joining("/")))
                    .collect(toCollection(TreeSet::new));
            throw new FedctlException(
                    "the pattern " + Words.quote(text) + " matches no workload; " + Words.suggest(text, candidates)
                            + "a pattern is NAMESPACE[/KIND[/NAME]], and fedctl get workloads lists them");
        }
    }

    @Override
    public String toString() {
        return text;
    }

    private static String glob(List<String> parts, int index) {
        return Stream.of((index < parts.size() ? parts.get(index) : "*").split("\\*", -1))
                .map(Pattern::quote)
                .collect(joining("[^/]*"));
    }
}
