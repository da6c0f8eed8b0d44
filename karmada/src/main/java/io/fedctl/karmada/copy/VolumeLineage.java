package io.fedctl.karmada.copy;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.Reader;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The annotation {@value #ANNOTATION}: the claims that a workload's data has been copied from or to. One that holds an older or
 * a partial copy of the data that the workload uses now may be overwritten, as long as nothing has changed it since. Claims go by
 * their uids, so one that was made anew counts as other data.
 *
 * @param newestOn the cluster that the data was last copied to, or that a copy was last tried from
 * @param newest the uids of the claims there
 */
public record VolumeLineage(String newestOn, Set<String> newest, List<Superseded> superseded) {
    public static final String ANNOTATION = "fedctl.io/volumes";

    /** How far a member's clock may be from fedctl's, where a time of each is compared. */
    public static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

    private static final int VERSION = 1;

    /**
     * A claim that has no data of its own.
     *
     * @param untouchedAfter no change of fedctl's or of the workload's is later than this
     * @param partial whether a copy to it was given up, so that no workload may start on it
     */
    public record Superseded(String cluster, String claim, String uid, Instant untouchedAfter, boolean partial) {}

    public static VolumeLineage of(Binding binding) {
        String text = binding.annotation(ANNOTATION);
        JsonNode json = text.isEmpty() ? MissingNode.getInstance() : Json.tryParse(text);
        return json.path("version").asInt() != VERSION
                ? new VolumeLineage("", Set.of(), List.of())
                : new VolumeLineage(
                        Json.text(json, "newestOn"),
                        Set.copyOf(Json.strings(json.path("newest"))),
                        Json.list(
                                json.path("superseded"),
                                each -> new Superseded(
                                        Json.text(each, "cluster"),
                                        Json.text(each, "claim"),
                                        Json.text(each, "uid"),
                                        Json.time(each.path("untouchedAfter")).orElse(Instant.EPOCH),
                                        each.path("partial").asBoolean())));
    }

    /** The entry of a target claim, if the source is the claim that has superseded it. */
    public Optional<Superseded> supersededBy(Resource source, Resource target) {
        return superseded.stream()
                .filter(each -> newest.contains(source.uid()) && each.uid().equals(target.uid()))
                .findFirst();
    }

    /** Once the workload has started on some clusters without a copy, so that its claims there hold data of their own. */
    public VolumeLineage runningOn(Set<String> clusters) {
        return new VolumeLineage(
                newestOn,
                newest,
                superseded.stream()
                        .filter(each -> each.partial() || !clusters.contains(each.cluster()))
                        .toList());
    }

    /** The claims on a cluster that still hold half a copy. That is worse than none, so no accepted risk lets a workload start on one. */
    public static Answer<List<String>> partialClaims(Binding binding, String cluster, Reader reader) {
        Set<String> uids =
                of(binding).partialOn(cluster).stream().map(Superseded::uid).collect(toSet());
        return uids.isEmpty()
                ? Answer.found(List.of())
                : reader.read(Probe.InMember.claims(cluster, binding.id().namespace()))
                        .map(claims -> claims.stream()
                                .filter(claim -> uids.contains(claim.uid()))
                                .map(Resource::name)
                                .toList());
    }

    public List<Superseded> partialOn(String cluster) {
        return superseded.stream()
                .filter(each -> each.partial() && each.cluster().equals(cluster))
                .toList();
    }

    /** After a copy has been committed, or given up. Either way the record's target is superseded by what is on {@code dataOn}. */
    public VolumeLineage after(CopyRecord record, Function<String, Instant> lastChange) {
        Set<String> touched = record.volumes().stream()
                .flatMap(each -> Stream.of(each.uid(), each.otherUid()))
                .collect(toSet());
        boolean sameData = newest.stream().anyMatch(touched::contains);
        Stream<Superseded> earlier = superseded.stream()
                .filter(each -> !touched.contains(each.uid()) && (sameData || each.partial()))
                .map(each -> sameData
                        ? each
                        : new Superseded(each.cluster(), each.claim(), each.uid(), Instant.EPOCH, true));
        Stream<Superseded> now = record.volumes().stream()
                .map(each -> new Superseded(
                        record.target(),
                        each.name(),
                        each.otherUid(),
                        lastChange.apply(each.name()),
                        record.stage() != CopyRecord.Stage.COMMITTED));
        return record.volumes().stream().allMatch(each -> each.otherUid().isEmpty())
                ? this
                : new VolumeLineage(
                        record.dataOn(),
                        record.volumes().stream().map(CopyRecord.Volume::uid).collect(toSet()),
                        Stream.concat(earlier, now).toList());
    }

    /** Missing if there is nothing to record. */
    public JsonNode toJson() {
        ObjectNode json = Json.object().put("version", VERSION).put("newestOn", newestOn);
        json.set("newest", Json.array(new TreeSet<>(newest), TextNode::valueOf));
        json.set(
                "superseded",
                Json.array(
                        superseded,
                        each -> Json.object()
                                .put("cluster", each.cluster())
                                .put("claim", each.claim())
                                .put("uid", each.uid())
                                .put("untouchedAfter", each.untouchedAfter().toString())
                                .put("partial", each.partial())));
        return superseded.isEmpty() ? MissingNode.getInstance() : json;
    }
}
