package io.fedctl.karmada.move;

import static io.fedctl.karmada.move.Bench.BACKUP;
import static io.fedctl.karmada.move.Bench.DRAIN;
import static io.fedctl.karmada.move.Bench.RESTORE;
import static io.fedctl.karmada.move.Bench.found;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.data.LeftVolumes;
import io.fedctl.karmada.model.Probe;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VolumeGuardTest {
    private final Bench bench = new Bench();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # its Work | its template | accepted   | it starts | why not
            Delete     | Retain       |            | false     | --delete-claims allows it
            forbidden  | Delete       |            | false     | --delete-claims allows it
            forbidden  | Delete       | UNVERIFIED | false     | --delete-claims allows it
            forbidden  | Retain       |            | true      |
            forbidden  | forbidden    |            | false     | --accept unverified allows it
            forbidden  | forbidden    | UNVERIFIED | true      |
            throttled  | throttled    |            | false     | a cannot be read
            """)
    void aStatefulSetMovesOnlyOnceItsVolumesAreKnownToOutliveIt(
            String work, String template, Risk.Type accepted, boolean starts, String why) {
        bench.members = probe -> probe instanceof Probe.WorkOf
                ? manifest(work).flatMap(found -> Bench.work(found.get(0).json().toString()))
                : probe instanceof Probe.Template asked && asked.kind().equals("StatefulSet")
                        ? manifest(template)
                        : Answer.absent();

        bench.accepting(accepted == null ? new Risk.Type[0] : new Risk.Type[] {accepted})
                .add("db", "StatefulSet", 1, BACKUP, "{a: 1}")
                .run(DRAIN);

        assertThat(bench.get("db").isHeldOn("a")).isEqualTo(starts);
        assertThat(bench.why("db")).contains(Objects.toString(why, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # claims there | its owner says | it starts
            some           |                | false
            forbidden      |                | false
            none           |                | true
            some           | none           | true
            some           | discard        | true
            none           | dicsard        | false
            none           | copy           | false
            """)
    void anUnknownKindMovesOnlyIfItHasNothingToLose(String claims, String word, boolean starts) {
        bench.members = probe -> {
            if (probe instanceof Probe.InMember) {
                return claims.equals("some")
                        ? found("{metadata: {name: pg-1}}")
                        : claims.equals("none") ? Answer.absent() : Bench.FORBIDDEN;
            }
            return word == null ? Answer.absent() : found("{metadata: {annotations: {fedctl.io/data: " + word + "}}}");
        };

        assertThat(bench.add("it", "Widget", 0, BACKUP, "{a: 0}")
                        .run(DRAIN)
                        .get("it")
                        .isHeldOn("a"))
                .isEqualTo(starts);
    }

    @Test
    void recordsWhereItsClaimsAreLeftUntilItReturnsToThem() {
        bench.members =
                probe -> probe instanceof Probe.Template asked && asked.kind().equals("StatefulSet")
                        ? manifest("Retain")
                        : Answer.absent();
        bench.add("db", "StatefulSet", 1, BACKUP, "{a: 1}")
                .run(DRAIN)
                .place("db", "{b: 1}")
                .set("db", "s", "status", "schedulerObservingAffinityName")
                .reports("db", "b", 1, 1)
                .settle(DRAIN)
                .reports("db", "a", null);
        assertThat(LeftVolumes.of(bench.get("db")).byCluster()).isEqualTo(Map.of("a", List.of("data")));

        bench.taint("a", null)
                .settle(RESTORE)
                .settle(RESTORE)
                .reports("db", "a", 1, 1)
                .settle(RESTORE)
                .settle(RESTORE);

        assertThat(bench.where("db")).isEqualTo("a=1");
        assertThat(LeftVolumes.of(bench.get("db")).byCluster()).isEqualTo(Map.of("b", List.of("data")));
    }

    @Test
    void aLaterRecordOfLeftVolumesIsNeitherReadNorOverwritten() {
        String later = "{\"version\":2,\"clusters\":{\"b\":[\"logs\"],\"c\":{\"claims\":[\"data\"]}}}";
        bench.members =
                probe -> probe instanceof Probe.Template asked && asked.kind().equals("StatefulSet")
                        ? manifest("Retain")
                        : Answer.absent();
        bench.add("db", "StatefulSet", 1, BACKUP, "{a: 1}").annotate("db", LeftVolumes.ANNOTATION, later);
        assertThat(LeftVolumes.of(bench.get("db")).byCluster()).isEmpty();

        bench.run(DRAIN)
                .place("db", "{b: 1}")
                .set("db", "s", "status", "schedulerObservingAffinityName")
                .reports("db", "b", 1, 1)
                .settle(DRAIN);

        assertThat(bench.get("db").whereabouts()).containsExactly("b");
        assertThat(bench.get("db").annotation(LeftVolumes.ANNOTATION)).isEqualTo(later);
    }

    private static Answer<List<Resource>> manifest(String retention) {
        return switch (retention) {
            case "forbidden" -> Bench.FORBIDDEN;
            case "throttled" -> Bench.failed("429");
            default ->
                found(
                        "{spec: {volumeClaimTemplates: [{metadata: {name: data}}], persistentVolumeClaimRetentionPolicy: {whenDeleted: "
                                + retention + "}}}");
        };
    }
}
