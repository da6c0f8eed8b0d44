package io.fedctl.karmada.data;

import static java.util.stream.Collectors.toMap;

import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Finds what owners have said of their workloads, on the template, else on its Namespace, else on its CRD. It makes one read for
 * each kind, however many workloads it is asked about. What only serves a workload has no rules, and goes where that does.
 */
public final class OwnerRules {
    private static final List<String> ANNOTATIONS =
            List.of(Prediction.Rule.DATA, Prediction.Rule.DRAIN, Prediction.Rule.ORDER);
    private static final Probe NAMESPACES = new Probe.Annotated("v1", "Namespace", false);
    private static final Said NOTHING = new Said(List.of(), Optional.empty());

    /**
     * What holds for one workload.
     *
     * @param unread a failure that may pass, and until then hides some of it
     */
    public record Said(List<Prediction.Rule> rules, Optional<ReadFailure> unread) {
        private static final Pattern INTEGER = Pattern.compile("[-+]?[0-9]{1,9}");

        public Optional<Prediction.Rule> skip() {
            return rule(Prediction.Rule.DRAIN).filter(rule -> rule.value().equals("skip"));
        }

        public Optional<Prediction.Rule> waitForEnd() {
            return rule(Prediction.Rule.DRAIN).filter(rule -> rule.value().equals("wait"));
        }

        public int order() {
            return rule(Prediction.Rule.ORDER)
                    .map(Prediction.Rule::value)
                    .filter(INTEGER.asMatchPredicate())
                    .map(Integer::parseInt)
                    .orElse(0);
        }

        /** What is wrong with a value of {@code fedctl.io/drain} or {@code fedctl.io/order}. */
        public Optional<Cause> error() {
            return rule(Prediction.Rule.DRAIN)
                    .filter(rule -> skip().isEmpty() && waitForEnd().isEmpty())
                    .map(rule -> invalid(rule, "skip or wait"))
                    .or(() -> rule(Prediction.Rule.ORDER)
                            .filter(rule -> !INTEGER.matcher(rule.value()).matches())
                            .map(rule -> invalid(rule, "an integer")));
        }

        /** Just what holds for an operation that does not go by {@code fedctl.io/drain}. */
        public Said withoutDrain() {
            return rules.isEmpty()
                    ? this
                    : new Said(
                            rules.stream()
                                    .filter(rule -> !rule.annotation().equals(Prediction.Rule.DRAIN))
                                    .toList(),
                            unread);
        }

        private Optional<Prediction.Rule> rule(String annotation) {
            return rules.isEmpty()
                    ? Optional.empty()
                    : rules.stream()
                            .filter(rule -> rule.annotation().equals(annotation))
                            .findFirst();
        }

        private static Cause invalid(Prediction.Rule rule, String expected) {
            return new Cause.InvalidRule(rule.source(), rule.annotation(), rule.value(), expected);
        }
    }

    /** An object that may have a rule, or why it was not seen. */
    private record Source(String name, Answer<Resource> object) {}

    private final Reader reader;
    private final Map<Probe, Answer<Map<String, Resource>>> indexes = new HashMap<>();
    private final Map<String, Boolean> silentKinds = new HashMap<>();
    private final Set<String> refusals = new TreeSet<>();

    public OwnerRules(Reader reader) {
        this.reader = reader;
    }

    public Said of(Binding binding) {
        if (!binding.role().runsPods() || silentKinds.computeIfAbsent(binding.groupKind(), kind -> isSilent(binding))) {
            return NOTHING;
        }
        Map<String, Prediction.Rule> rules = new TreeMap<>();
        List<ReadFailure> failures = new ArrayList<>();
        for (Source source : sourcesOf(binding)) {
            Map<String, String> annotations = source.object().match(Resource::annotations, Map::of, failure -> {
                failures.add(failure);
                return Map.of();
            });
            annotations.forEach((key, value) -> {
                if (ANNOTATIONS.contains(key)) {
                    rules.putIfAbsent(key, new Prediction.Rule(key, value, source.name()));
                }
            });
        }
        return new Said(List.copyOf(rules.values()), failures.stream().findFirst());
    }

    /** The reads that were refused so far. No rule that only they would show is obeyed. */
    public Set<String> refusals() {
        return refusals;
    }

    private boolean isSilent(Binding binding) {
        List<Answer<Map<String, Resource>>> all =
                List.of(index(templatesOf(binding)), index(NAMESPACES), definitionOf(binding));
        return all.stream().allMatch(answer -> answer.match(found -> false, () -> true, failure -> false));
    }

    private List<Source> sourcesOf(Binding binding) {
        Workload.Id id = binding.id();
        return List.of(
                new Source("it", pick(templatesOf(binding), Binding.key(id.namespace(), id.name()))),
                new Source("its Namespace", pick(NAMESPACES, Binding.key("", id.namespace()))),
                new Source(
                        "its CRD",
                        definitionOf(binding).map(one -> one.values().iterator().next())));
    }

    private static Probe templatesOf(Binding binding) {
        return new Probe.Annotated(
                binding.apiVersion(),
                binding.id().kind(),
                !binding.id().namespace().isEmpty());
    }

    private Answer<Map<String, Resource>> definitionOf(Binding binding) {
        return binding.apiVersion().contains(".")
                ? index(new Probe.AnnotatedDefinition(
                        binding.apiVersion(), binding.id().kind()))
                : Answer.absent();
    }

    private Answer<Resource> pick(Probe probe, String key) {
        return index(probe)
                .flatMap(index ->
                        Optional.ofNullable(index.get(key)).map(Answer::found).orElseGet(Answer::absent));
    }

    /** Unreadable only while asking again may help. */
    private Answer<Map<String, Resource>> index(Probe probe) {
        return indexes.computeIfAbsent(
                probe,
                unused -> reader.read(probe)
                        .map(all -> all.stream()
                                .collect(toMap(
                                        each -> Binding.key(each.namespace(), each.name()),
                                        each -> each,
                                        (first, second) -> first)))
                        .match(Answer::found, Answer::absent, failure -> {
                            if (failure.type() == ReadFailure.Type.REFUSED) {
                                refusals.add(failure.message());
                            }
                            return failure.isLasting() ? Answer.absent() : Answer.unreadable(failure);
                        }));
    }
}
