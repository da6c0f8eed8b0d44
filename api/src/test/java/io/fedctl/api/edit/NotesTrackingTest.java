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
                Platforms.NODES.cordon().on(stamp("why")).apply(node).after();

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

    private static Resource edit(Resource object, String updates, String reason) {
        return new TaintEdit(
                        TaintChanges.parse(words(updates), RULES),
                        true,
                        false,
                        reason == null ? Stamp.NONE : stamp(reason))
                .apply(object)
                .after();
    }

    private static Stamp stamp(String reason) {
        return new Stamp(() -> "ops", NOON, reason, Duration.ofHours(1), "");
    }
}
