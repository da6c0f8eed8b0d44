package io.fedctl.api.taint;

import static io.fedctl.api.Samples.RULES;
import static io.fedctl.api.Samples.taints;
import static io.fedctl.api.Samples.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaintChangesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # has                      | updates                      | overwrite | idempotent | then has                      | added          | removed
                                       | a:NoSchedule                 | false     | false      | a:NoSchedule                  | a:NoSchedule   |
            a:NoSchedule               | b:NoSchedule                 | false     | false      | b:NoSchedule a:NoSchedule     | b:NoSchedule   |
            a:NoSchedule               | a:NoExecute                  | false     | false      | a:NoExecute a:NoSchedule      | a:NoExecute    |
            b:NoExecute a=1:NoSchedule | a=2:NoSchedule               | true      | false      | a=2:NoSchedule b:NoExecute    | a=2:NoSchedule |
            b:NoExecute a:NoSchedule   | a:NoSchedule                 | false     | true       | b:NoExecute a:NoSchedule      |                |
            a:NoExecute a:NoSchedule   | a-                           | false     | false      |                               |                | a:NoExecute a:NoSchedule
            a:NoExecute a=1:NoSchedule | a:NoSchedule-                | false     | false      | a:NoExecute                   |                | a=1:NoSchedule
            a:NoSchedule               | b-                           | false     | true       | a:NoSchedule                  |                |
            a:NoSchedule               | a- b:NoExecute               | false     | false      | b:NoExecute                   | b:NoExecute    | a:NoSchedule
            """)
    void reorganizes(
            String has,
            String updates,
            boolean overwrite,
            boolean idempotent,
            String then,
            String added,
            String removed) {
        assertThat(changes(updates).reorganizeTaints("foo", taints(has), overwrite, idempotent))
                .isEqualTo(new TaintChanges.Reorganized(taints(then), taints(added), taints(removed)));
    }

    @Test
    void keepsTheTimeOfATaintThatIsRepeated() {
        List<Taint> timed = List.of(new Taint("a", "", Effect.NO_EXECUTE, Instant.EPOCH));

        assertThat(changes("a:NoExecute")
                        .reorganizeTaints("foo", timed, true, false)
                        .taints())
                .isEqualTo(timed);
    }

    @Test
    void refusesToRemoveWhatIsNotThere() {
        assertThatThrownBy(() -> changes("a:NoExecute-").reorganizeTaints("foo", taints("a:NoSchedule"), false, false))
                .hasMessageStartingWith("taint \"a:NoExecute\" not found on foo, which has a:NoSchedule");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # has          | updates        | idempotent | the fix that a refusal names
            a=1:NoSchedule | a=2:NoSchedule | false      | --overwrite to
            a=1:NoSchedule | a=2:NoSchedule | true       | --overwrite to
            a=1:NoSchedule | a=1:NoSchedule | false      | --idempotent to
            a=1:NoSchedule | a=1:NoSchedule | true       |
            a=1:NoSchedule | a=2:NoExecute  | false      |
            a=1:NoSchedule | a-             | false      |
            """)
    void checksForAnOverwrite(String has, String updates, boolean idempotent, String fix) {
        var check = assertThatCode(() -> changes(updates).checkNoOverwrite("foo", taints(has), idempotent));

        if (fix == null) {
            check.doesNotThrowAnyException();
        } else {
            check.hasMessageContaining(fix);
        }
    }

    private static TaintChanges changes(String updates) {
        return TaintChanges.parse(words(updates), RULES);
    }
}
