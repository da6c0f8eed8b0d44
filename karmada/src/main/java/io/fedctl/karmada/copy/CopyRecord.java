package io.fedctl.karmada.copy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.report.DataCopy;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The annotation {@value #ANNOTATION}: where a workload's newest data is while it moves, and so where alone it may run. It is
 * stored before the {@link Fence} is made, and outlasts the move until the fence is gone.
 *
 * @param step grows whenever the fence has to change, so that a late process cannot set the fence back
 * @param dataOn the cluster that has the newest data
 * @param target the other end of the copy; empty in the stage {@code RUNNING}
 * @param bystanders the clusters that run the workload on data of their own, and take no part
 * @param pause the stop that it has yet to recover from
 */
public record CopyRecord(
        String id,
        int step,
        Stage stage,
        String dataOn,
        String target,
        Set<String> bystanders,
        List<Volume> volumes,
        Optional<Pause> pause) {
    public static final String ANNOTATION = "fedctl.io/copy";
    private static final int VERSION = 1;

    /** How far the copy is. Each is one write, and safe to stop in. */
    public enum Stage {
        /** It runs where its data is, and nothing is being copied. */
        RUNNING,
        /** The target's claims are made, and must prove to hold nothing of value. */
        INSPECTING,
        /** The target is being written to, while the workload runs. */
        WARMING,
        /** It runs nowhere, and the rest is copied. */
        STOPPED,
        /** The data has moved, and the target is the former source. It runs nowhere until the movers are gone. */
        COMMITTED,
        /** The copy is given up. It runs where it did, and the movers go. */
        ABORTING
    }

    /**
     * One claim.
     *
     * @param uid where the data is
     * @param otherUid on the target; empty until that may be written to
     * @param exclusive whether only one Pod can mount it, so that it cannot be copied while the workload runs
     */
    public record Volume(String uid, String otherUid, boolean exclusive, DataCopy.Claim claim) {
        public String name() {
            return claim.name();
        }
    }

    /**
     * A stop, and the copy that it was for.
     *
     * @param round the one round of final passes that may write, and be committed
     */
    public record Pause(Instant since, String from, String to, long round) {}

    public static CopyRecord begin(String id, String source, Set<String> bystanders) {
        return new CopyRecord(id, 1, Stage.RUNNING, source, "", bystanders, List.of(), Optional.empty());
    }

    public static boolean isOn(Binding binding) {
        return !binding.annotation(ANNOTATION).isEmpty();
    }

    /** Empty if the binding has none, or none that this release can read. */
    public static Optional<CopyRecord> of(Binding binding) {
        return isOn(binding) ? binding.parsed(CopyRecord.class, CopyRecord::read) : Optional.empty();
    }

    private static Optional<CopyRecord> read(Binding binding) {
        JsonNode json = Json.tryParse(binding.annotation(ANNOTATION));
        JsonNode pause = json.path("pause");
        return Stream.of(Stage.values())
                .filter(stage -> json.path("version").asInt() == VERSION
                        && wordOf(stage).equals(Json.text(json, "stage"))
                        && !Json.text(json, "dataOn").isEmpty())
                .findFirst()
                .map(stage -> new CopyRecord(
                        Json.text(json, "id"),
                        json.path("step").asInt(),
                        stage,
                        Json.text(json, "dataOn"),
                        Json.text(json, "target"),
                        new TreeSet<>(Json.strings(json.path("bystanders"))),
                        Json.list(json.path("claims"), CopyRecord::volume),
                        Json.time(pause.path("since"))
                                .map(since -> new Pause(
                                        since,
                                        Json.text(pause, "from"),
                                        Json.text(pause, "to"),
                                        pause.path("round").asLong()))));
    }

    /** Whether the workload runs nowhere but on its bystanders. */
    public boolean isStopped() {
        return stage == Stage.STOPPED || stage == Stage.COMMITTED;
    }

    /** Whether it may run on the target by now, but its pause is not over. */
    public boolean awaitsItsUsers() {
        return stage == Stage.RUNNING
                && pause.filter(stop -> stop.to().equals(dataOn)).isPresent();
    }

    /** Whether the data is on its way to the target. */
    public boolean isCopying() {
        return stage == Stage.INSPECTING || stage == Stage.WARMING || stage == Stage.STOPPED;
    }

    public CopyRecord inspecting(String cluster) {
        List<Volume> untouched = volumes.stream()
                .map(each -> new Volume(each.uid(), "", each.exclusive(), each.claim()))
                .toList();
        return new CopyRecord(id, step, Stage.INSPECTING, dataOn, cluster, bystanders, untouched, pause);
    }

    public CopyRecord warming(List<Volume> claims) {
        return new CopyRecord(id, step, Stage.WARMING, dataOn, target, bystanders, claims, pause);
    }

    public CopyRecord stopped(Instant now) {
        return new CopyRecord(
                id,
                step + 1,
                Stage.STOPPED,
                dataOn,
                target,
                bystanders,
                volumes,
                Optional.of(new Pause(now, dataOn, target, 0)));
    }

    public CopyRecord finishing(long round) {
        return new CopyRecord(
                id,
                step,
                stage,
                dataOn,
                target,
                bystanders,
                volumes,
                pause.map(stop -> new Pause(stop.since(), stop.from(), stop.to(), round)));
    }

    public boolean isFinishing(long round) {
        return pause.filter(stop -> stop.round() == round).isPresent();
    }

    public CopyRecord committed(Map<String, DataCopy.Claim> copied) {
        List<Volume> exchanged = volumes.stream()
                .map(each -> new Volume(
                        each.otherUid(), each.uid(), each.exclusive(), copied.getOrDefault(each.name(), each.claim())))
                .toList();
        return new CopyRecord(
                id, step, Stage.COMMITTED, /* dataOn= */ target, /* target= */ dataOn, bystanders, exchanged, pause);
    }

    /** The fence has not opened since the commit, so both ends are equal, and the source may be taken for the newest again. */
    public CopyRecord uncommitted() {
        return committed(Map.of()).aborting();
    }

    public CopyRecord aborting() {
        return new CopyRecord(
                id, isStopped() ? step + 1 : step, Stage.ABORTING, dataOn, target, bystanders, volumes, pause);
    }

    /** Once the movers are gone. */
    public CopyRecord running() {
        return new CopyRecord(id, isStopped() ? step + 1 : step, Stage.RUNNING, dataOn, "", bystanders, volumes, pause);
    }

    /** Once the user has given up the data, whose cluster is down. */
    public CopyRecord startingAfreshOn(String cluster) {
        return new CopyRecord(id, step + 1, Stage.RUNNING, cluster, "", bystanders, List.of(), Optional.empty());
    }

    public CopyRecord resumed() {
        return new CopyRecord(id, step, stage, dataOn, target, bystanders, volumes, Optional.empty());
    }

    /** What the Report says of its pause. */
    public Optional<DataCopy> report(Workload.Id workload, @Nullable Instant resumed) {
        return pause.map(stop -> new DataCopy(
                workload,
                stop.from(),
                stop.to(),
                stop.since(),
                resumed,
                dataOn.equals(stop.to()),
                volumes.stream().map(Volume::claim).toList()));
    }

    public JsonNode toJson() {
        ObjectNode json = Json.object()
                .put("version", VERSION)
                .put("id", id)
                .put("step", step)
                .put("stage", wordOf(stage))
                .put("dataOn", dataOn)
                .put("target", target);
        json.set("bystanders", Json.array(new TreeSet<>(bystanders), TextNode::valueOf));
        json.set(
                "claims",
                Json.array(
                        volumes,
                        each -> Json.object()
                                .put("name", each.name())
                                .put("uid", each.uid())
                                .put("otherUid", each.otherUid())
                                .put("exclusive", each.exclusive())
                                .put("bytes", each.claim().bytes())
                                .put("sent", each.claim().sent())
                                .put("verified", each.claim().verified())));
        pause.ifPresent(stop -> json.putObject("pause")
                .put("since", stop.since().toString())
                .put("from", stop.from())
                .put("to", stop.to())
                .put("round", stop.round()));
        return json;
    }

    private static Volume volume(JsonNode json) {
        return new Volume(
                Json.text(json, "uid"),
                Json.text(json, "otherUid"),
                json.path("exclusive").asBoolean(),
                new DataCopy.Claim(
                        Json.text(json, "name"),
                        json.path("bytes").asLong(),
                        json.path("sent").asLong(),
                        json.path("verified").asBoolean()));
    }

    private static String wordOf(Stage stage) {
        return stage.name().toLowerCase(Locale.ROOT);
    }
}
