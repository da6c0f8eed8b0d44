package io.fedctl.karmada.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CauseTest {
    @Test
    void everyCauseHasASentenceWithAGapForEachOfItsFields() {
        Class<?>[] causes = Cause.class.getPermittedSubclasses();

        assertThat(CauseText.SENTENCES.stringPropertyNames().stream()
                        .map(key -> key.replace(".heading", ""))
                        .distinct())
                .hasSameSizeAs(causes);
        for (Class<?> cause : causes) {
            assertThat(Pattern.compile("\\{(\\w+)}")
                            .matcher(CauseText.SENTENCES.getProperty(cause.getSimpleName()))
                            .results()
                            .map(gap -> gap.group(1)))
                    .as(cause.getSimpleName())
                    .containsExactlyInAnyOrderElementsOf(Stream.of(cause.getRecordComponents())
                            .map(field -> field.getName())
                            .toList());
        }
    }

    @Test
    void wordsTheCauseWithinACauseAndLeavesAMembersMessageAsItIs() {
        assertThat(new Cause.NotMoved(new Cause.Refused("a", "$1 {cluster} \\")).text())
                .isEqualTo("is not moved: a: not applied: $1 {cluster} \\");
    }
}
