package io.fedctl.api.edit;

import static io.fedctl.api.Samples.RULES;
import static io.fedctl.api.Samples.cluster;
import static io.fedctl.api.Samples.words;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.Samples;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.TaintChanges;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NotesTrackingTest {
    private static final Instant NOON = Instant.parse("2026-12-25T12:00:00Z");
    private static final Resource NOTED = edit(cluster(null), "a=1:NoSchedule", "first");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # updates      | reason | the notes afterwards
            b:NoSchedule   |        | a=1:NoSchedule/first
            b:NoSchedule   | second | a=1:NoSchedule/first b:NoSchedule/second
            a=1:NoSchedule |        | a=1:NoSchedule/first
            a=1:NoSchedule | second | a=1:NoSchedule/second
            a=2:NoSchedule |        |
            a-             |        |
            """)
    void aNoteFollowsItsTaint(String updates, String reason, String notes) {
        assertThat(Notes.of(edit(NOTED, updates, reason)).all())
                .map(note -> note.taint() + "/" + note.reason())
                .isEqualTo(words(notes));
    }

    @ParameterizedTest
    @CsvSource({"3599, 1", "3600, 0"})
    void aTaintExpiresAtItsTime(long seconds, int left) {
        assertThat(new Expiry(NOON.plusSeconds(seconds)).apply(NOTED).after().taints())
                .hasSize(left);
    }

    @Test
    void aNodesCordonExpiresLikeATaint() {
        Resource node = Samples.resource("{apiVersion: v1, kind: Node, metadata: {name: n1}, spec: {}}");
        Resource cordoned =
                Platforms.NODES.cordon().on(attribution("why")).apply(node).after();

        Change expired = new Expiry(NOON.plusSeconds(3600)).apply(cordoned);

        assertThat(expired.result()).isEqualTo(Result.UNCORDONED);
        assertThat(expired.after()).isEqualTo(node);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"version\":2}", "not json"})
    void notesThatCannotBeReadAreLeftIntact(String annotation) {
        Resource edited = edit(cluster(null).withAnnotation(Notes.ANNOTATION, annotation), "a:NoSchedule", "why");

        assertThat(edited.taints()).hasSize(1);
        assertThat(edited.annotations()).containsEntry(Notes.ANNOTATION, annotation);
    }

    @ParameterizedTest
    @CsvSource({
        "PT1H, first, PT4H, '', PT4H, first",
        "PT4H, first, PT1H, second, PT4H, second",
        "PT1H, first, , '', , first",
        "PT1H, '', , second, , second",
        ", first, PT1H, second, , second",
        ", '', PT1H, second, , second"
    })
    void askingAgainNeverShortensATaintsLife(
            Duration firstTtl, String firstReason, Duration ttl, String reason, Duration life, String noted) {
        TaintAttribution first = new TaintAttribution(() -> "ann", NOON, firstReason, firstTtl, "");
        TaintAttribution second = new TaintAttribution(() -> "bob", NOON, reason, ttl, "");
        TaintChanges taint = TaintChanges.parse(List.of("a:NoSchedule"), RULES);
        List<Function<TaintAttribution, Edit>> ways = List.of(
                Platforms.KARMADA.cordon()::on,
                Platforms.KARMADA.drainableCordon().orElseThrow()::drain,
                attribution -> new TaintEdit(taint, false, true, attribution),
                attribution -> new TaintEdit(taint, true, true, attribution));

        for (Function<TaintAttribution, Edit> way : ways) {
            Resource after = way.apply(second)
                    .apply(way.apply(first).apply(cluster(null)).after())
                    .after();
            assertThat(Notes.of(after).all()).isNotEmpty().allSatisfy(note -> {
                assertThat(note.expires()).isEqualTo(Optional.ofNullable(life).map(NOON::plus));
                assertThat(note.reason()).isEqualTo(noted);
            });
            assertThat(way.apply(second).apply(after).result()).isEqualTo(Result.UNCHANGED);
        }
    }

    private static Resource edit(Resource object, String updates, String reason) {
        return new TaintEdit(
                        TaintChanges.parse(words(updates), RULES),
                        true,
                        false,
                        reason == null ? TaintAttribution.NONE : attribution(reason))
                .apply(object)
                .after();
    }

    private static TaintAttribution attribution(String reason) {
        return new TaintAttribution(() -> "ops", NOON, reason, Duration.ofHours(1), "");
    }
}
