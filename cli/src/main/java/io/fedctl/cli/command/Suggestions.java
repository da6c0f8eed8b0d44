package io.fedctl.cli.command;

import static java.util.stream.Collectors.joining;

import io.fedctl.api.impact.Workload;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.Selector;
import io.fedctl.cli.flags.FleetFlags;
import io.fedctl.cli.process.Invocation;
import io.fedctl.karmada.model.WorkloadPattern;
import io.fedctl.kube.config.Kubeconfig;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.history.History;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.Selection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Looks up the candidates for shell completion.
 *
 * @param current the word as typed so far
 */
record Suggestions(Invocation invocation, FleetFlags fleetFlags, String current) {
    private static final int MOST_RUNS = 20;

    Stream<String> contexts() {
        return Kubeconfig.load(fleetFlags.connection().overrides(), invocation.environment()).contextNames().stream();
    }

    /** The words of a comma-separated value: what is typed up to its last comma, and one that it lacks. */
    Stream<String> listOf(List<String> words) {
        String typed = current.substring(
                current.indexOf('=') + 1, Math.max(current.indexOf('='), current.lastIndexOf(',')) + 1);
        List<String> given = List.of(typed.split(",", -1));
        return words.stream().filter(word -> !given.contains(word)).map(word -> typed + word);
    }

    Stream<String> runs() {
        return History.of(invocation.environment()).ids().stream().limit(MOST_RUNS);
    }

    /** The types for a first argument, and after it the names of that type. */
    Stream<String> typeThenNames(List<String> arguments) {
        if (arguments.isEmpty() && !current.contains("/")) {
            return Platforms.all().stream().map(platform -> platform.type().plural());
        }
        boolean typed = !arguments.isEmpty() && !arguments.get(0).contains("/");
        if (current.contains(":") || current.contains("=") || typed == current.contains("/")) {
            return Stream.empty();
        }
        return names(typed ? Platforms.named(arguments.get(0)) : Platforms.KARMADA)
                .filter(name -> !arguments.contains(name));
    }

    /** The names of a platform's objects, or of another's once {@code TYPE/} is typed. */
    Stream<String> names(Platform byDefault) {
        String prefix = current.startsWith("-") ? "" : current.substring(0, current.indexOf('/') + 1);
        Platform platform = prefix.isEmpty() ? byDefault : Platforms.named(prefix.substring(0, prefix.length() - 1));
        return read(new Selection.Matching(platform.type(), Selector.ALL)).map(object -> prefix + object.name());
    }

    /** The namespaces that have bindings and, once a slash is typed, their kinds and then their workloads. */
    Stream<String> patterns() {
        long parts = 1 + current.chars().filter(each -> each == '/').count();
        return read(fleet -> fleet.workloads(Platforms.KARMADA).stream())
                .map(Workload::id)
                .filter(id -> !id.namespace().isEmpty())
                .map(WorkloadPattern::of)
                .map(pattern -> Stream.of(pattern.split("/", -1)).limit(parts).collect(joining("/")))
                .sorted();
    }

    /** The removals of the selected objects' taints and, once a colon is typed, the effects. */
    Stream<String> taints(Selection selection) {
        if (current.contains(":")) {
            String keyAndValue = current.substring(0, current.lastIndexOf(':') + 1);
            return Platforms.owning(selection.types().get(0)).rules().effects().stream()
                    .map(effect -> keyAndValue + effect);
        }
        return read(selection).flatMap(object -> object.taints().stream()).map(taint -> taint.key() + "-");
    }

    private Stream<Resource> read(Selection selection) {
        return read(fleet ->
                fleet.select(selection).get().stream().map(Found::object).filter(Objects::nonNull));
    }

    private <T> Stream<T> read(Function<FleetClient, Stream<T>> objects) {
        fleetFlags.requestTimeout = "2s";
        if ("-".equals(fleetFlags.offline)) {
            return Stream.empty();
        }
        try (FleetClient fleet = fleetFlags.connect(invocation)) {
            return objects.apply(fleet);
        }
    }
}
