package io.fedctl.platforms.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.Samples;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodModelTest {
    private static final Instant NOW = Instant.parse("2030-01-01T10:00:00Z");
    private static final Resource NODE = Samples.resource(
            "{apiVersion: v1, kind: Node, metadata: {name: n1}, spec: {taints: [{key: old, effect: NoExecute, timeAdded: '2030-01-01T01:00:00Z'}]}}");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            # metadata | status | seconds for old | seconds for new | added | verdict | why
            | | 99999 | | new:NoExecute | evicted | no controller will replace it
            | | 99999 | 60 | new:NoExecute | evicted-later | for only 60s
            | | 60 | | new:NoSchedule | stays | this change does not evict it
            | | 60 | 60 | new:NoExecute | evicted-later | for only 60s
            creationTimestamp: '2030-01-01T09:30:00Z' | | 3600 | | new:NoSchedule | stays | until 2030-01-01T10:30:00Z
            creationTimestamp: '2030-01-01T09:30:00Z' | startTime: '2030-01-01T09:40:00Z' | 3600 | 7200 | new:NoExecute | stays | until 2030-01-01T10:40:00Z
            annotations: {kubernetes.io/config.mirror: x} | | 99999 | | new:NoExecute | stays | static Pod
            ownerReferences: [{apiVersion: v1, kind: Node, controller: true}] | | 99999 | | new:NoExecute | stays | static Pod
            deletionTimestamp: '2030-01-01T09:59:00Z' | | 99999 | | new:NoExecute | stays | already being deleted
            | phase: Failed | 99999 | | new:NoExecute | evicted | with its logs
            | phase: Succeeded | 99999 | 60 | new:NoExecute | evicted-later | with its logs
            """)
    void judgesWhatTheAddedTaintDoesToAPodAndToItsSnapshot(
            String metadata, String status, int old, Integer seconds, String added, String verdict, String why) {
        Resource pod = pod(
                metadata,
                status,
                "{key: old, tolerationSeconds: " + old + "}"
                        + (seconds == null ? "" : ", {key: new, tolerationSeconds: " + seconds + "}"));

        Impact impact = taint(pod, added);

        assertThat(impact.predictions()).singleElement().satisfies(prediction -> {
            assertThat(prediction.verdict()).hasToString(verdict);
            assertThat(prediction.why()).contains(why);
        });
        assertThat(taint(new PodModel().essentials(pod), added)).isEqualTo(impact);
    }

    @Test
    void listsAFinishedPodOnlyIfItIsDeleted() {
        Resource pod = pod(null, "phase: Succeeded", "{operator: Exists}");

        assertThat(taint(pod, "new:NoExecute").predictions()).isEmpty();
        assertThat(new PodModel()
                        .predict(type -> List.of(pod), List.of(new Change(NODE, NODE, Result.DELETED, List.of())), NOW)
                        .predictions())
                .singleElement()
                .matches(
                        prediction -> prediction.isEvicted() && prediction.why().contains("with its logs"));
    }

    @Test
    void speaksOfTheClockOnlyWhereATolerationRunsOut() {
        assertThat(taint(pod(null, null, "{key: old}"), "new:NoExecute").caveats())
                .singleElement()
                .asString()
                .contains("replacement");
        assertThat(taint(pod(null, null, "{key: old}, {key: new, tolerationSeconds: 5}"), "new:NoExecute")
                        .caveats())
                .anyMatch(caveat -> caveat.contains("clock"));
        assertThat(taint(pod(null, null, "{key: old}"), "new:NoSchedule").caveats())
                .isEmpty();
    }

    @Test
    void keepsNoOtherAnnotationInASnapshot() {
        Resource pod = pod("annotations: {kubernetes.io/config.mirror: x, applied: s3cret}", "message: s3cret", "");

        assertThat(new PodModel().essentials(pod).json().toString())
                .contains("config.mirror")
                .doesNotContain("s3cret");
    }

    private static Resource pod(String metadata, String status, String tolerations) {
        return Samples.resource(
                "{apiVersion: v1, kind: Pod, metadata: {name: p, %s}, spec: {nodeName: n1, tolerations: [%s]}, status: {%s}}"
                        .formatted(metadata == null ? "" : metadata, tolerations, status == null ? "" : status));
    }

    private static Impact taint(Resource pod, String added) {
        List<Taint> taints = Stream.concat(NODE.taints().stream(), Samples.taints(added).stream())
                .toList();
        return new PodModel()
                .predict(type -> List.of(pod), List.of(Change.of(NODE, NODE.withTaints(taints), Result.TAINTED)), NOW);
    }
}
