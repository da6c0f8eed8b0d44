package io.fedctl.karmada.roll;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.move.MoveForecast;
import io.fedctl.karmada.move.Position;
import io.fedctl.karmada.move.RestoreOperation;
import io.fedctl.karmada.move.Scope;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Predicts the restore that will follow a drain which is itself only predicted. The restore's own rules say what comes home. Its
 * guards would read copies that do not exist yet, so each workload keeps those risks of its drain that come with any move of it.
 */
final class RestoreForecast {
    private static final Set<Risk.Type> OF_EVERY_MOVE = Set.of(
            Risk.Type.PAUSE,
            Risk.Type.DOWNTIME,
            Risk.Type.RESTARTS_WORK,
            Risk.Type.DATA_LEFT_BEHIND,
            Risk.Type.UNKNOWN_KIND,
            Risk.Type.LEFT_RUNNING);

    private RestoreForecast() {}

    /** For a fleet as it is before the drain. */
    static Impact predict(FleetState state, Set<String> clusters, Scope scope, Impact drain) {
        Map<String, Prediction> leaving = drain.predictions().stream()
                .filter(each -> !Collections.disjoint(each.left(), clusters))
                .collect(toMap(each -> Binding.key(each.workload()), each -> each, (first, second) -> first));
        Map<String, Position> homes = state.bindings().stream()
                .filter(binding -> leaving.containsKey(binding.key()) && !binding.onlyFollows())
                .collect(toMap(Binding::key, binding -> Position.of(binding, state)));
        RestoreOperation restore = new RestoreOperation(clusters, scope, homes);
        FleetState drained = new MoveForecast(restore, state)
                .after(binding ->
                        Optional.ofNullable(leaving.get(binding.key())).map(Prediction::finalPlacement));
        MoveForecast forecast = new MoveForecast(restore, drained);
        List<Prediction> returns = drained.bindings().stream()
                .filter(binding -> homes.containsKey(binding.key()) && forecast.concerns(binding))
                .map(binding -> {
                    Prediction out = requireNonNull(leaving.get(binding.key()));
                    return home(
                            out,
                            forecast.of(binding).map(Prediction::finalPlacement).orElse(out.before()));
                })
                .toList();
        return new Impact(returns, List.of(), List.of(), false);
    }

    private static Prediction home(Prediction out, Placement placement) {
        Prediction home = Prediction.of(
                out.workload(),
                out.finalPlacement(),
                List.of(),
                placement,
                null,
                false,
                List.of("it comes home"),
                List.of());
        return home.withRisks(home.left().stream()
                .limit(1)
                .flatMap(refuge -> out.risks().stream()
                        .filter(risk -> OF_EVERY_MOVE.contains(risk.type()))
                        .map(risk -> new Risk(risk.type(), refuge, "as on the way out, where " + risk.why())))
                .toList());
    }
}
