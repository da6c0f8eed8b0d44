package io.fedctl.karmada.copy;

import static java.util.function.Predicate.not;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.data.Manifests;
import io.fedctl.karmada.data.OwnerRule;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.OverridePolicy;
import io.fedctl.karmada.model.PlacementRules;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.Reader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for whatever stands in the way of a copy, and writes nothing. */
record CopyPlanner(Binding binding, FleetState state, Reader reader) {
    CopyPlan plan(Placement before, Placement after) {
        Set<String> shrinking = before.surplusOver(after).clusters();
        Set<String> leaving = before.without(after.clusters()).clusters();
        if (shrinking.isEmpty() && leaving.isEmpty()) {
            return new CopyPlan.Needless();
        }
        String from = (leaving.isEmpty() ? shrinking : leaving).iterator().next();
        return read(from, new Manifests(reader, true).of(binding, from), manifest -> {
            MemberVolumes source = new MemberVolumes(binding, manifest, from, reader);
            if (!source.hasAny() || OwnerRule.of(binding, from, reader).value().equals("discard")) {
                return new CopyPlan.Needless();
            }
            return byPlacement(before, after)
                    .or(() -> byManifest(manifest, from))
                    .<CopyPlan>map(CopyPlan.Impossible::new)
                    .orElseGet(() -> byMembers(
                            source,
                            after.without(before.clusters())
                                    .clusters()
                                    .iterator()
                                    .next()));
        });
    }

    private Optional<Cause> byPlacement(Placement before, Placement after) {
        Set<String> leaving = before.without(after.clusters()).clusters();
        Set<String> gaining = after.without(before.clusters()).clusters();
        if (binding.replicas() > 0
                && PlacementRules.divides(binding.rules())
                && (before.clusters().size() > 1 || after.clusters().size() > 1)) {
            return Optional.of(new Cause.CopyOfDivided());
        }
        if (gaining.isEmpty()) {
            return Optional.of(after.isEmpty() ? new Cause.NotPlaced() : new Cause.TargetRunsIt(after.clusters()));
        }
        if (leaving.size() != 1 || gaining.size() != 1) {
            return Optional.of(new Cause.CopyOfSeveral(leaving, gaining));
        }
        return Stream.concat(leaving.stream(), gaining.stream())
                .flatMap(cluster -> !state.isReady(cluster)
                        ? Stream.<Cause>of(new Cause.NotReady(cluster))
                        : binding.dispatchSuspension().test(cluster)
                                ? Stream.of(new Cause.CopySuspended(cluster))
                                : Stream.empty())
                .findFirst();
    }

    private Optional<Cause> byManifest(Resource manifest, String from) {
        if ("true".equals(manifest.labels().get(CopyPlan.RETAIN_REPLICAS))) {
            return Optional.of(new Cause.RetainsReplicas());
        }
        if (CopyPlan.hasBlockVolume(manifest)) {
            return Optional.of(new Cause.BlockVolume());
        }
        return Manifests.volumesOf(manifest).stream()
                .flatMap(claim -> bindingOf(claim)
                        .map(own -> state.requirersOf(own)
                                .filter(other -> !other.key().equals(binding.key())
                                        && other.whereabouts().contains(from))
                                .<Cause>map(other ->
                                        new Cause.OtherWriter(claim, other.id().toString())))
                        .orElseGet(() -> Stream.of(new Cause.ClaimNotPropagated(claim))))
                .findFirst();
    }

    private CopyPlan byMembers(MemberVolumes source, String to) {
        MemberVolumes target = new MemberVolumes(binding, source.manifest(), to, reader);
        if (source.claims()
                .match(claims -> false, () -> false, failure -> failure.type() == ReadFailure.Type.NOT_SAVED)) {
            return new CopyPlan.Possible(source.cluster(), to, List.of());
        }
        return read(
                source.cluster(),
                source.claims(),
                claims -> claims.isEmpty()
                        ? new CopyPlan.Needless()
                        : read(
                                source.cluster(),
                                source.writers(claims.keySet()),
                                writers -> read(
                                        to,
                                        target.claims(),
                                        present -> writers.stream()
                                                .filter(not(source::owns))
                                                .<CopyPlan>map(pod -> new CopyPlan.Impossible(new Cause.OtherWriter(
                                                        Words.some(claims.keySet()), "Pod " + pod.name())))
                                                .findFirst()
                                                .or(() -> claims.values().stream()
                                                        .flatMap(claim ->
                                                                obstacle(claim, present.get(claim.name()), target)
                                                                        .stream())
                                                        .findFirst())
                                                .orElseGet(() -> new CopyPlan.Possible(
                                                        source.cluster(), to, List.copyOf(claims.values()))))));
    }

    /** A bound claim that Karmada has placed on the target may be empty, which the mover finds out before it writes. */
    private Optional<CopyPlan> obstacle(Resource claim, @Nullable Resource present, MemberVolumes target) {
        if (claim.text("spec", "volumeMode").equals("Block")) {
            return Optional.of(new CopyPlan.Impossible(new Cause.BlockVolume()));
        }
        if (present == null) {
            return missingClass(
                    target.cluster(),
                    target.templateOf(claim.name())
                            .map(template ->
                                    template.at("/spec/storageClassName").asText())
                            .orElseGet(() -> bindingOf(claim.name())
                                    .map(own -> reader.templateOf(own)
                                            .match(
                                                    each -> each.text("spec", "storageClassName"),
                                                    () -> "",
                                                    failure -> ""))
                                    .orElse("")));
        }
        boolean known = !present.text("status", "phase").equals("Bound")
                || VolumeLineage.of(binding).supersededBy(claim, present).isPresent()
                || CopyRecord.of(binding)
                        .filter(record -> record.target().equals(target.cluster()))
                        .isPresent()
                || bindingOf(claim.name())
                        .filter(own -> own.placement().has(target.cluster()))
                        .isPresent();
        return known
                ? Optional.empty()
                : Optional.of(new CopyPlan.Impossible(new Cause.OtherData(claim.name(), target.cluster())));
    }

    /** An override may give the target another class, and an account may not see classes. The mover's Pod then shows what is wrong. */
    private Optional<CopyPlan> missingClass(String cluster, String name) {
        if (name.isEmpty() || overridesClass()) {
            return Optional.empty();
        }
        return reader.read(new Probe.InMember(cluster, "storage.k8s.io/v1", "StorageClass", "", name, Map.of()))
                .match(
                        found -> Optional.empty(),
                        () -> Optional.of(new CopyPlan.Impossible(new Cause.NoStorageClass(name, cluster))),
                        failure -> Cause.unlessLasting(cluster, failure).map(CopyPlan.Undecided::new));
    }

    private boolean overridesClass() {
        return Stream.of(
                        new Probe.Listed(OverridePolicy.TYPE, binding.id().namespace()),
                        new Probe.Listed(OverridePolicy.CLUSTER_TYPE, ""))
                .flatMap(probe ->
                        reader.read(probe).match(List::stream, Stream::<Resource>empty, failure -> Stream.empty()))
                .anyMatch(policy -> policy.at("spec").findValuesAsText("path").stream()
                        .anyMatch(path -> path.endsWith("/storageClassName")));
    }

    private Optional<Binding> bindingOf(String claim) {
        return Stream.concat(state.dependenciesOf(binding).stream(), state.bindings().stream())
                .filter(each -> each.id().isClaim()
                        && each.id().name().equals(claim)
                        && each.id().namespace().equals(binding.id().namespace()))
                .findFirst();
    }

    private static <T> CopyPlan read(String cluster, Answer<T> answer, Function<T, CopyPlan> then) {
        return answer.match(
                then,
                CopyPlan.Needless::new,
                failure -> failure.isLasting()
                        ? new CopyPlan.Impossible(new Cause.ProbeFailed(cluster, failure))
                        : new CopyPlan.Undecided(Cause.unread(cluster, failure)));
    }
}
