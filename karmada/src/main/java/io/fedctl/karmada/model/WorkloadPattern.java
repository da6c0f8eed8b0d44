package io.fedctl.karmada.model;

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
import java.util.stream.Stream;

/** {@code NAMESPACE[/KIND[/NAME]]}, with {@code *} in any part, and the kind by any of its {@link KindNames}. */
public record WorkloadPattern(List<String> parts) {

    public static WorkloadPattern parse(String text) {
        List<String> parts = List.of(text.split("/", -1));
        if (parts.size() > 3 || parts.contains("")) {
            throw new FedctlException("invalid pattern " + Words.quote(text)
                    + "; write NAMESPACE[/KIND[/NAME]], such as shop or shop/deployment/web");
        }
        return new WorkloadPattern(parts);
    }

    /** The pattern for just one workload. */
    public static String of(Workload.Id id) {
        return (id.namespace().isEmpty() ? "*" : id.namespace()) + "/"
                + id.kind().toLowerCase(Locale.ROOT) + "/" + id.name();
    }

    public boolean matches(Binding binding) {
        Workload.Id id = binding.id();
        return glob(part(0), id.namespace())
                && glob(part(2), id.name())
                && (glob(part(1).toLowerCase(Locale.ROOT), id.kind().toLowerCase(Locale.ROOT))
                        || KindNames.names(part(1), binding));
    }

    /** Refuses a pattern that matches none of these, since it is most likely mistyped. */
    public void requireMatch(Collection<Binding> all) {
        if (all.stream().noneMatch(this::matches)) {
            String text = toString();
            Set<String> candidates = all.stream()
                    .map(each -> Stream.of(of(each.id()).split("/", -1))
                            .limit(parts.size())
                            .collect(joining("/")))
                    .collect(toCollection(TreeSet::new));
            throw new FedctlException(
                    "the pattern " + Words.quote(text) + " matches no workload; " + Words.suggest(text, candidates)
                            + "a pattern is NAMESPACE[/KIND[/NAME]], and fedctl get workloads lists them");
        }
    }

    @Override
    public String toString() {
        return String.join("/", parts);
    }

    private String part(int index) {
        return index < parts.size() ? parts.get(index) : "*";
    }

    /** Each piece between stars is taken at its first place, so nothing is tried twice. A regex would backtrack. */
    private static boolean glob(String pattern, String text) {
        String[] pieces = pattern.split("\\*", -1);
        if (pieces.length == 1) {
            return pattern.equals(text);
        }
        int from = pieces[0].length();
        for (int i = 1; i < pieces.length - 1; i++) {
            int at = text.indexOf(pieces[i], from);
            if (at < 0) {
                return false;
            }
            from = at + pieces[i].length();
        }
        return text.startsWith(pieces[0]) && text.substring(from).endsWith(pieces[pieces.length - 1]);
    }
}
