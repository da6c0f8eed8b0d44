package io.fedctl.karmada.forecast;

import static java.util.function.Predicate.not;

import io.fedctl.api.edit.Change;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.text.Durations;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Role;
import io.fedctl.karmada.move.DrainOperation;
import io.fedctl.karmada.move.MoveForecast;
import io.fedctl.karmada.move.MovePolicies;
import io.fedctl.karmada.move.MovePolicy;
import io.fedctl.karmada.move.Operation;
import io.fedctl.karmada.move.RetentionRules;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The impact of changes to clusters together with the moves that fedctl makes itself, and the copies that it then keeps. */
public final class HandoverForecast {
    private final Operation operation;
    private final boolean deleteClaims;
    private final FleetState state;
    private final Map<Workload.Id, Prediction> predictions = new LinkedHashMap<>();

    private HandoverForecast(Operation operation, boolean deleteClaims, FleetState state) {
        this.operation = operation;
        this.deleteClaims = deleteClaims;
        this.state = state;
    }

    public static Impact predict(
            CachedLister fleet, Collection<Change> changes, Operation operation, HandoverTerms terms, Instant now) {
        FleetState state = stateAfter(fleet, changes, now);
        MoveForecast moves = new MoveForecast(operation, state);
        CopyRisks copies = new CopyRisks(state, terms.copyData());
        OwnerRisks owners = new OwnerRisks(operation, state, moves.policies());
        Impact impact =
                new KarmadaModel().predict(fleet, List.copyOf(changes), now, Optional.of(moves), copies::keepsData);
        List<Prediction> predictions = new HandoverForecast(operation, terms.deleteClaims(), state)
                .withKeptCopies(impact.predictions(), moves);
        predictions = amended(predictions, state, copies::assess);
        predictions = terms.traffic()
                ? amended(predictions, state, new TrafficRisks(operation, state, moves, terms, predictions)::assess)
                : predictions;
        predictions = amended(predictions, state, (binding, each) -> owners.ofHandover(binding, each, terms.roll()));
        return with(
                impact,
                predictions,
                Stream.concat(
                        impact.caveats().stream().filter(not(KarmadaModel.EVICTION_IS_ON::equals)), owners.caveats()));
    }

    /** The impact of a drain that leaves the moves to Karmada. */
    public static Impact ofEviction(CachedLister fleet, List<Change> changes, Operation drain, Instant now) {
        Impact impact = new KarmadaModel().predict(fleet, changes, now);
        if (impact.predictions().isEmpty()) {
            return impact;
        }
        FleetState state = stateAfter(fleet, changes, now);
        OwnerRisks owners = new OwnerRisks(drain, state, new MovePolicies(drain, state));
        return with(
                impact,
                amended(impact.predictions(), state, owners::ofEviction),
                Stream.concat(impact.caveats().stream(), owners.caveats()));
    }

    private static List<Prediction> amended(
            List<Prediction> predictions, FleetState state, BiFunction<Binding, Prediction, Prediction> amendment) {
        return predictions.stream()
                .map(each -> state.binding(Binding.key(each.workload()))
                        .map(binding -> amendment.apply(binding, each))
                        .orElse(each))
                .toList();
    }

    private static Impact with(Impact impact, List<Prediction> predictions, Stream<String> caveats) {
        return new Impact(
                predictions,
                caveats.toList(),
                impact.warnings(),
                impact.strandingUnknown(),
                impact.room(),
                impact.karmadaVersion());
    }

    /** The bindings as they are, on the clusters as the changes leave them. */
    public static FleetState stateAfter(CachedLister fleet, Collection<Change> changes, Instant now) {
        return FleetState.of(fleet, now)
                .withClusters(KarmadaModel.ofClusters(changes).stream()
                        .map(Change::after)
                        .toList());
    }

    private List<Prediction> withKeptCopies(List<Prediction> karmadas, MoveForecast moves) {
        UnverifiedRisks unverified = new UnverifiedRisks(state);
        karmadas.forEach(
                prediction -> predictions.put(prediction.workload(), unverified.assess(withPatience(prediction))));
        List<Binding> serving = state.bindings().stream()
                .filter(binding -> binding.servesOthers()
                        && (predictions.containsKey(binding.id())
                                || !binding.tasks().isEmpty()))
                .toList();
        if (serving.isEmpty()) {
            return List.copyOf(predictions.values());
        }
        FleetState end = moves.after(binding -> Optional.ofNullable(predictions.get(binding.id()))
                .filter(each -> each.verdict() != Verdict.UNKNOWN)
                .map(Prediction::finalPlacement));
        RetentionRules retention = new RetentionRules(end);
        for (Binding binding : serving) {
            Prediction own = predictions.getOrDefault(binding.id(), Prediction.inPlace(binding, Verdict.STAYS, ""));
            Binding after = end.binding(binding.key()).orElseThrow();
            Map<String, Cause> kept = new TreeMap<>();
            binding.whereabouts().stream()
                    .filter(cluster -> !own.finalPlacement().has(cluster) || own.verdict() == Verdict.UNKNOWN)
                    .filter(cluster -> binding.placement().has(cluster) || binding.isHeldOn(cluster))
                    .forEach(cluster -> retention.whyKept(after, cluster).ifPresent(why -> kept.put(cluster, why)));
            Prediction spared =
                    MovePolicy.of(binding).data() == MovePolicy.Data.ITSELF ? own.without(Risk.Type.DATA_LOSS) : own;
            Prediction amended = binding.role() == Role.VOLUME
                    ? ofVolume(binding, spared, kept, end)
                    : staying(binding, spared, kept);
            if (predictions.containsKey(binding.id()) || !amended.risks().isEmpty()) {
                predictions.put(binding.id(), amended);
            }
        }
        return List.copyOf(predictions.values());
    }

    /** Whether running work ends in time cannot be told, so its risk stands. */
    private Prediction withPatience(Prediction prediction) {
        Duration wait = operation instanceof DrainOperation drain ? drain.waitForJobs() : Duration.ZERO;
        if (wait.isZero() || !prediction.has(Risk.Type.RESTARTS_WORK)) {
            return prediction;
        }
        String note = "it first gets " + Durations.format(wait) + " to end where it is";
        return prediction.amended(prediction.stranded(), List.of(note), List.of());
    }

    /** Which workload mounts a claim shows only in its Work, so under {@code --delete-claims} any may be deleted. */
    private Prediction ofVolume(Binding volume, Prediction prediction, Map<String, Cause> kept, FleetState end) {
        List<String> notes = new ArrayList<>();
        List<Risk> risks = new ArrayList<>();
        Binding after = end.binding(volume.key()).orElseThrow();
        kept.forEach((cluster, why) -> {
            if (deleteClaims
                    && operation.leavesBehind(after, prediction.finalPlacement().clusters(), cluster, end)) {
                String unless = why instanceof Cause.Needed ? ", unless a workload that stays mounts it" : "";
                risks.add(new Risk(
                        Risk.Type.DATA_LOSS, cluster, "--delete-claims deletes it there with its data" + unless));
            } else if (prediction.before().has(cluster)) {
                notes.add("fedctl holds it on " + cluster + " with its data");
            }
        });
        return prediction.amended(false, notes, risks);
    }

    /** A DaemonSet runs Pods, so one with nowhere to go is stranded like any workload. */
    private static Prediction staying(Binding binding, Prediction prediction, Map<String, Cause> kept) {
        kept.entrySet()
                .removeIf(each -> !(prediction.before().has(each.getKey()) || prediction.stranded())
                        || (binding.role().runsPods() && each.getValue() instanceof Cause.NowhereToGo));
        if (kept.isEmpty() || prediction.verdict() == Verdict.UNKNOWN) {
            return prediction;
        }
        Placement after = prediction.finalPlacement().without(kept.keySet()).with(kept.keySet(), cluster -> 0);
        List<String> why = kept.entrySet().stream()
                .map(each -> "it stays on " + each.getKey() + ", because "
                        + each.getValue().text())
                .toList();
        List<String> evicted =
                prediction.evictedFrom().stream().filter(not(kept::containsKey)).toList();
        List<Risk> risks = prediction.risks().stream()
                .filter(risk -> after.has(risk.cluster()) && !kept.containsKey(risk.cluster()))
                .toList();
        return Prediction.of(binding.id(), prediction.before(), evicted, after, null, false, why, List.of())
                .withRisks(risks);
    }
}
