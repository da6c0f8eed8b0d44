package io.fedctl.patch.run;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.gate.Consent;
import io.fedctl.api.gate.Objection;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.gate.WaysOn;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.report.ImpactDrift;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.kube.ApiException;
import io.fedctl.kube.CancelledException;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.concurrent.Background;
import io.fedctl.patch.fleet.PlacementModels;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Predicts the impact of a run's changes, all together, and holds it against the gates. */
public final class ImpactGate {
    /**
     * What the gates made of a run.
     *
     * @param impact null if nothing asked for it
     * @param refusal null if the run may go on
     */
    public record Judgement(
            @Nullable Impact impact, @Nullable Refusal refusal) {
        static final Judgement NONE = new Judgement(null, null);

        public boolean refuses() {
            return refusal != null;
        }
    }

    /** Says what changes will do. */
    public interface Predictor {
        Impact predict(Map<Ref, Change> changes, Instant now);

        /** What a handover that deletes no data would do, by the workloads that it skips too; empty if this run can skip none. */
        default Optional<Function<List<Workload.Id>, Impact>> skipping(Map<Ref, Change> changes, Instant now) {
            return Optional.empty();
        }

        /** Asks each platform's model. */
        static Predictor of(Inventory fleet) {
            return (changes, now) -> {
                Map<ResourceType, List<Change>> byType = new LinkedHashMap<>();
                changes.forEach((ref, change) -> byType.computeIfAbsent(ref.type(), type -> new ArrayList<>())
                        .add(change));
                return byType.entrySet().stream()
                        .map(each -> PlacementModels.of(each.getKey()).predict(fleet, each.getValue(), now))
                        .reduce(Impact::and)
                        .orElse(Impact.NONE);
            };
        }
    }

    private final Predictor predictor;
    private final RunContext context;
    private final RunOptions options;
    private final Consent consent;
    private final Report.@Nullable Approval approval;
    private final boolean interactive;
    private final Map<Ref, Change> changes = new LinkedHashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private Judgement judgement = Judgement.NONE;
    private @Nullable Set<String> down;
    /** Whether the impact is known only from the look that nobody asked for. */
    private boolean unasked;

    /** What the user was shown, and said yes to. */
    private @Nullable Impact confirmed;

    ImpactGate(RunContext context, RunOptions options, Predictor predictor) {
        this.predictor = predictor;
        this.context = context;
        this.options = options;
        this.consent = options.terms().consent(options.gates()).where(this::isDown);
        this.approval = options.oversight().approval();
        this.interactive = options.oversight().confirmation() != null;
    }

    synchronized List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Whether anything could refuse a change. */
    synchronized boolean isGuarding() {
        return !consent.isUnlimited() || confirmed != null || approved() != null;
    }

    synchronized boolean isUnasked() {
        return unasked;
    }

    synchronized Judgement judgement() {
        return judgement;
    }

    /** Judges these changes together with the earlier ones to other objects. A refusal is final. */
    synchronized Judgement judge(Map<Ref, Change> more) {
        if (!judgement.refuses() && (options.impact() || interactive || isGuarding())) {
            changes.putAll(more);
            try {
                judgement = verdictOn(changes);
            } catch (FedctlException e) {
                boolean mayNotRead = e instanceof ApiException api
                        ? api.kind() == ApiException.Kind.REFUSED
                        : !(e instanceof CancelledException);
                if (!mayNotRead || options.impact() || !consent.isUnlimited()) {
                    throw e;
                }
                warnings.add((approved() == null
                                ? "the impact is not known: "
                                : "the approved impact is not checked again: ")
                        + e.getMessage());
            }
        }
        return judgement;
    }

    /** Predicts the impact for the record, unless that has been tried. It takes little time, and never fails. */
    synchronized void look(Map<Ref, Change> planned) {
        if (judgement.impact() != null || !warnings.isEmpty()) {
            return;
        }
        String why = "it took more than " + Durations.format(EvictionWarning.PATIENCE) + "; --impact waits for it";
        try {
            Impact impact = new Background<>(() -> predict(planned))
                    .await(Deadline.after(EvictionWarning.PATIENCE), context.cancellation())
                    .orElse(null);
            judgement = new Judgement(impact, null);
            unasked = true;
        } catch (FedctlException e) {
            why = e.getMessage();
        }
        if (judgement.impact() == null && !context.cancellation().isCancelled()) {
            warnings.add("the taint evicts, and its impact is not known: " + why);
        }
    }

    /** Takes the user's answer. The fleet may have changed while they thought, so a yes binds what they saw. */
    synchronized Judgement answer(boolean yes) {
        if (!yes) {
            judgement = new Judgement(judgement.impact(), new Refusal.Declined());
        }
        confirmed = judgement.impact();
        return confirmed == null ? judgement : judge(Map.of());
    }

    /** Judges what is left of a run by itself, on fresh facts. Only a refusal takes the place of the first judgement. */
    synchronized Judgement judgeRest(Map<Ref, Change> rest) {
        Judgement fresh = judgement.refuses() ? judgement : verdictOn(rest);
        judgement = fresh.refuses() ? fresh : judgement;
        return fresh;
    }

    private Judgement verdictOn(Map<Ref, Change> judged) {
        Impact impact = predict(judged);
        Optional<Refusal> beyondApproval = holdAgainstApproval(impact);
        return new Judgement(
                impact,
                lackingCommand()
                        .or(() -> beyondApproval)
                        .or(() -> consent.judge(impact).map(refusal -> withWaysOn(refusal, impact, judged)))
                        .or(() -> Optional.ofNullable(confirmed)
                                .map(shown -> new ImpactDrift(shown, impact).worsening())
                                .filter(worse -> !worse.isEmpty())
                                .map(Refusal.WorseThanConfirmed::new))
                        .orElse(null));
    }

    /** Ends the run before it has begun. */
    synchronized void refuse(Refusal refusal) {
        judgement = new Judgement(null, refusal);
    }

    /** An approved run has no other way than the approved one. */
    private Refusal withWaysOn(Refusal refusal, Impact impact, Map<Ref, Change> judged) {
        boolean evicts = options.terms().method() == RecordedOptions.Method.TAINT;
        boolean asPredicted = !evicts && !options.terms().deleteClaims();
        return predictor
                .skipping(judged, now())
                .filter(forecast -> approval == null)
                .map(forecast -> WaysOn.find(skip -> consent.keepingData()
                        .objections(skip.isEmpty() && asPredicted ? impact : forecast.apply(skip))))
                .map(ways ->
                        evicts ? ways.insteadOfEviction(consent.keepingData().objections(impact)) : ways)
                .<Refusal>map(ways -> new Refusal.Blocked(refusal.objections(), ways))
                .orElse(refusal);
    }

    private boolean isDown(String cluster) {
        if (down == null) {
            down = context.fleet().list(Cluster.TYPE).stream()
                    .filter(each -> !new MemberCluster(each, KarmadaVersion.ASSUMED).isReady())
                    .map(Resource::name)
                    .collect(toSet());
        }
        return down.contains(cluster);
    }

    private Optional<Refusal> lackingCommand() {
        List<String> lacking = MoveRules.commandsLacking(options);
        return lacking.isEmpty() ? Optional.empty() : Optional.of(new Refusal.LacksCommand(lacking));
    }

    private Optional<Refusal> holdAgainstApproval(Impact impact) {
        if (approval == null) {
            return Optional.empty();
        }
        Impact approved = approved();
        List<Objection> worse;
        if (approved == null) {
            // With no impact to go by, only what the approval's own terms let pass was approved.
            worse = approval.options().consent(Set.of()).where(this::isDown).objections(impact);
        } else {
            ImpactDrift drift = new ImpactDrift(approved, impact);
            List<Workload.Id> further = drift.furtherEvictions();
            if (!further.isEmpty()) {
                warnings.add("evicted too, which the approval did not foresee: " + Words.some(further));
            }
            worse = drift.worsening();
        }
        if (worse.isEmpty()) {
            return Optional.empty();
        }
        Refusal refusal = new Refusal.WorseThanApproved(worse);
        if (!approval.acceptNewImpact()) {
            return Optional.of(refusal);
        }
        warnings.add("going on under --accept-new-impact, although " + refusal.message());
        return Optional.empty();
    }

    private @Nullable Impact approved() {
        return approval == null ? null : approval.impact();
    }

    private Impact predict(Map<Ref, Change> judged) {
        down = null;
        return predictor.predict(judged, now());
    }

    private Instant now() {
        return context.clock().instant().truncatedTo(ChronoUnit.SECONDS);
    }
}
