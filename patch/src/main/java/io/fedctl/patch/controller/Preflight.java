package io.fedctl.patch.controller;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.TaskDialect;
import io.fedctl.karmada.move.Move;
import io.fedctl.kube.ApiException;
import io.fedctl.patch.copy.Movers;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds out, with dry runs, whether this account and this Karmada let fedctl move workloads itself. */
record Preflight(RunContext context) {
    /** Fails if they do not. Karmada's own eviction guards nothing, so a drain never turns to it unasked. */
    void requireRights(Move.Direction direction, Resource cluster, List<Binding> bindings) {
        // An account that may not even cordon is told that.
        obstacle(bindings)
                .filter(why -> direction == Move.Direction.RESTORE
                        || refusal(() -> context.fleet().patch(Ref.of(Cluster.TYPE, cluster), Json.object(), true))
                                .isEmpty())
                .ifPresent(why -> {
                    throw new FedctlException(
                            "cannot move workloads: " + why
                                    + (direction == Move.Direction.RESTORE
                                            ? "; fedctl uncordon only opens the cluster"
                                            : "; nothing was written. Use an account with the operator role, or pass --method taint to leave the moves to Karmada's eviction"));
                });
    }

    /** Fails unless each copy that is predicted can be made, so that no workload is fenced in vain. */
    void requireCopyRights(MoveOptions options, Stream<Impact> impacts) {
        record Place(String cluster, String namespace) {}
        impacts.flatMap(impact -> impact.predictions().stream())
                .filter(prediction -> options.copyData() && prediction.has(Risk.Type.PAUSE))
                .flatMap(prediction -> Stream.concat(
                                prediction.risks().stream()
                                        .filter(risk -> risk.type() == Risk.Type.PAUSE)
                                        .map(Risk::cluster),
                                prediction
                                        .finalPlacement()
                                        .without(prediction.before().clusters())
                                        .clusters()
                                        .stream())
                        .map(cluster -> new Place(cluster, prediction.workload().namespace())))
                .distinct()
                .flatMap(place -> Movers.obstacle(context, options, place.cluster(), place.namespace()).stream())
                .findFirst()
                .ifPresent(why -> {
                    throw new FedctlException("cannot copy data: " + why + ". Nothing was written");
                });
    }

    private Optional<String> obstacle(List<Binding> bindings) {
        if (!bindings.isEmpty()
                && context.fleet()
                        .openApi(Binding.TYPES.get(0))
                        .match(schema -> TaskDialect.of(schema).isEmpty(), () -> false, failure -> false)) {
            return Optional.of("this Karmada's bindings cannot hold an eviction task");
        }
        Map<List<Object>, Binding> samples = new LinkedHashMap<>();
        bindings.forEach(each -> samples.putIfAbsent(
                List.of(each.resource().namespace(), each.currentTerm().isEmpty()), each));
        return context
                .scheduler()
                .map(List.copyOf(samples.values()), RunOptions.DEFAULTS.parallel(), this::refusal)
                .stream()
                .flatMap(Optional::stream)
                .findFirst()
                .map(error -> "this account may not patch bindings (" + error + ")");
    }

    private Optional<String> refusal(Binding binding) {
        return refusal(() -> {
            context.fleet().patch(binding.ref(), Json.object(), true);
            if (!binding.currentTerm().isEmpty()) {
                context.fleet().patchStatus(binding.ref(), Json.object(), true);
            }
        });
    }

    private static Optional<String> refusal(Runnable dryRun) {
        try {
            dryRun.run();
            return Optional.empty();
        } catch (ApiException e) {
            return e.kind() == ApiException.Kind.REFUSED ? Optional.of(e.getMessage()) : Optional.empty();
        }
    }
}
