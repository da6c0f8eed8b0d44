package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Ran;
import io.fedctl.karmada.copy.CopyRecord.Stage;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Copies that are killed or interrupted, and whichever command comes next. */
class LiveCopyKilledIT extends OnLiveDatabase {
    @Test
    void finishesADrainThatIsKilledInEveryStage() {
        givenADatabase();

        Stream.of(Stage.RUNNING, Stage.INSPECTING, Stage.WARMING, Stage.STOPPED, Stage.COMMITTED)
                .forEach(stage -> killIn(stage, "drain member1" + COPY));
        fedctl("drain member1" + COPY).ok();

        assertEveryWriteIsOn("member2");
    }

    @Test
    void reversesADrainThatIsKilledBeforeItsCommit() {
        givenADatabase();

        for (Map.Entry<Stage, String> each : List.of(
                Map.entry(Stage.RUNNING, "undo"),
                Map.entry(Stage.INSPECTING, "restore member1"),
                Map.entry(Stage.STOPPED, "uncordon member1"))) {
            killIn(each.getKey(), "drain member1" + COPY);
            fedctl(each.getValue()).ok();
            assertEveryWriteIsOn("member1");
        }
        killIn(Stage.WARMING, "drain member1" + COPY);
        killIn(Stage.ABORTING, "restore member1" + COPY);
        fedctl("restore member1" + COPY).ok();

        assertEveryWriteIsOn("member1");
    }

    @Test
    void startsTheWriterAgainBeforeASignalEndsItsPause() {
        givenADatabase();

        for (Stage stage : List.of(Stage.STOPPED, Stage.COMMITTED)) {
            Process drain = launchUntil(stage, "drain member1" + COPY);
            drain.toHandle().destroy();

            assertThat(end(drain).exited(143).err()).doesNotContain("STOPPED");
            assertThat(stage()).contains(Stage.RUNNING);
            int written = acknowledged("db-0").size();
            until(() -> acknowledged("db-0").size() > written + 10);
        }
        fedctl("drain member1" + COPY).ok();

        assertEveryWriteIsOn("member2");
    }

    @Test
    void statusNamesAStoppedWriterAndExpireStartsIt() {
        givenADatabase();
        killIn(Stage.STOPPED, "drain member1 --ttl 1s" + COPY);

        assertThat(fedctl("status -o json").json().at("/problems/0/type").asText())
                .isEqualTo("stopped-for-copy");
        assertThat(fedctl("status -o prometheus").out()).contains("{type=\"stopped-for-copy\"} 1");
        fedctl("expire").ok();

        assertEveryWriteIsOn("member1");
    }

    @Test
    void neverRestartsTheOldCopyAfterTheCommit() {
        givenADatabase();

        killIn(Stage.COMMITTED, "drain member1" + COPY);
        fedctl("restore member1" + COPY).ok();
        assertEveryWriteIsOn("member1");

        killIn(Stage.COMMITTED, "drain member1" + COPY);
        Ran uncordon = fedctl("uncordon member1");
        assertThat(uncordon.err()).contains("fedctl restore member1", "--copy-data");
        assertEveryWriteIsOn("member2");

        fedctl("restore member1" + COPY).ok();
        assertEveryWriteIsOn("member1");
    }
}
