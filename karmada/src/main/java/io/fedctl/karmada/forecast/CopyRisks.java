package io.fedctl.karmada.forecast;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.copy.CopyPlan;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.copy.VolumeLineage;
import io.fedctl.karmada.data.Manifests;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What {@code --copy-data} makes of the workloads that move: a pause for those whose data can go along, and a cause for the rest. */
final class CopyRisks {
    private static final Set<Risk.Type> OF_DATA =
            Set.of(Risk.Type.DATA_LEFT_BEHIND, Risk.Type.DATA_LOSS, Risk.Type.OWNER_RULE, Risk.Type.UNKNOWN_KIND);

    private final FleetState state;
    private final boolean copies;
    private final Map<String, CopyPlan> plans = new HashMap<>();

    CopyRisks(FleetState state, boolean copies) {
        this.state = state;
        this.copies = copies;
    }

    /** Whether a workload ends up with its data: that is copied, or an earlier run's copy has left it there. */
    boolean keepsData(Binding binding, Prediction prediction) {
        return endsOnEarlierCopy(binding, prediction)
                || (copies
                        && CopyPlan.serves(binding)
                        && moves(prediction)
                        && planOf(binding, prediction) instanceof CopyPlan.Possible);
    }

    Prediction assess(Binding binding, Prediction prediction) {
        Prediction assessed = withCopy(binding, prediction);
        if (binding.annotation(VolumeLineage.ANNOTATION).isEmpty() || keepsData(binding, prediction)) {
            return assessed;
        }
        List<String> halfCopied =
                prediction.finalPlacement().without(prediction.before().clusters()).clusters().stream()
                        .flatMap(cluster -> VolumeLineage.partialClaims(binding, cluster, state.reader())
                                .match(List::stream, Stream::<String>empty, failure -> Stream.<String>empty())
                                .map(claim -> new Cause.PartialCopy(claim, cluster).text()))
                        .toList();
        return assessed.amended(assessed.stranded() || !halfCopied.isEmpty(), halfCopied, List.of());
    }

    private Prediction withCopy(Binding binding, Prediction prediction) {
        if (!binding.role().runsPods() || !moves(prediction) || endsOnEarlierCopy(binding, prediction)) {
            return prediction;
        }
        Optional<CopyRecord> record = CopyRecord.of(binding);
        if (!copies) {
            return record.map(each -> leavingBehind(prediction, each.dataOn(), new Cause.LacksMover()))
                    .orElse(prediction);
        }
        Optional<String> atRisk = prediction.risks().stream()
                .filter(risk -> OF_DATA.contains(risk.type()))
                .map(Risk::cluster)
                .findFirst();
        Optional<String> source = record.map(CopyRecord::dataOn).or(() -> atRisk);
        CopyPlan plan = CopyPlan.serves(binding)
                ? planOf(binding, prediction)
                : new CopyPlan.Impossible(new Cause.CopyOfKind(binding.id().kind()));
        if (plan instanceof CopyPlan.Possible possible) {
            String why = "it stops for the last of the copy to " + possible.to() + " of " + claims(binding, possible);
            return prediction
                    .without(Risk.Type.DOWNTIME)
                    .withRisks(List.of(new Risk(Risk.Type.PAUSE, possible.from(), why)));
        }
        if (source.isEmpty()) {
            return prediction;
        }
        if (plan instanceof CopyPlan.Undecided undecided) {
            return prediction.withRisks(List.of(
                    new Risk(Risk.Type.UNVERIFIED, source.get(), new Cause.CannotCopy(undecided.why()).text())));
        }
        if (!(plan instanceof CopyPlan.Impossible impossible)) {
            return prediction.has(Risk.Type.DATA_LEFT_BEHIND)
                    ? noting(prediction, new Cause.CannotCopy(new Cause.NothingToCopy()))
                    : prediction;
        }
        Cause why = new Cause.CannotCopy(impossible.why());
        if (!CopyPlan.serves(binding)) {
            return noting(prediction, why);
        }
        boolean stranded = prediction.stranded() || impossible.isMendable(prediction.before());
        return leavingBehind(prediction, source.get(), why).amended(stranded, List.of(), List.of());
    }

    private static boolean endsOnEarlierCopy(Binding binding, Prediction prediction) {
        return CopyRecord.of(binding)
                .filter(record -> prediction.finalPlacement().has(record.dataOn()))
                .isPresent();
    }

    /** In mid-copy the binding may be placed on the target already, so the record says where the workload is. */
    private CopyPlan planOf(Binding binding, Prediction prediction) {
        Placement before = CopyRecord.of(binding)
                .map(record -> Placement.of(record.bystanders(), cluster -> binding.replicas())
                        .with(Set.of(record.dataOn()), cluster -> binding.replicas()))
                .orElse(prediction.before());
        return plans.computeIfAbsent(
                binding.key(), key -> CopyPlan.of(binding, before, prediction.finalPlacement(), state, state.reader()));
    }

    private String claims(Binding binding, CopyPlan.Possible plan) {
        if (!plan.claims().isEmpty()) {
            return Words.all(plan.claims().stream()
                    .map(claim -> claim.name() + " (" + sizeOf(claim) + ")")
                    .toList());
        }
        List<String> names = new Manifests(state.reader(), true)
                .of(binding, plan.from())
                .map(manifest -> Stream.concat(
                                binding.kind().claims(manifest).names().stream(),
                                Manifests.volumesOf(manifest).stream())
                        .toList())
                .match(found -> found, List::of, failure -> List.of());
        return "its volumes (" + Words.all(names) + "), whose claims and sizes a saved fleet does not show";
    }

    private static String sizeOf(Resource claim) {
        String bound = claim.text("status", "capacity", "storage");
        return bound.isEmpty() ? claim.text("spec", "resources", "requests", "storage") : bound;
    }

    /** Leave to delete its volumes is no leave to do without a copy that was asked for. */
    private static Prediction leavingBehind(Prediction prediction, String cluster, Cause why) {
        return prediction
                .without(Risk.Type.DATA_LEFT_BEHIND)
                .withRisks(List.of(new Risk(Risk.Type.DATA_LEFT_BEHIND, cluster, why.text())));
    }

    private static Prediction noting(Prediction prediction, Cause why) {
        return prediction.amended(prediction.stranded(), List.of(why.text()), List.of());
    }

    private static boolean moves(Prediction prediction) {
        return prediction.verdict() != Verdict.STAYS && prediction.verdict() != Verdict.UNKNOWN;
    }
}
