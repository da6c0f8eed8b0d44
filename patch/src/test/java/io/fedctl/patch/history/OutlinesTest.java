package io.fedctl.patch.history;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.MissingNode;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.Transition;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Origin;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutlinesTest {
    private static final String HEAD = """
            {"apiVersion": "fedctl.io/v1", "kind": "Report", "id": "id", "time": "2026-01-01T00:00:00Z", "user": "ann",
             "context": "karmada", "server": "https://k", "offline": false, "dryRun": "none", "command": ["drain"],
             "reason": "repair", "changes": []""";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"}", "}\n", "}\r\n", ", \"impact\": [not looked at]}"})
    void readsAFileUpToItsImpact(String end) throws IOException {
        Path file = Files.writeString(folder.resolve("run.json"), HEAD + end);

        assertThat(Outlines.read(file).map(Report::reason)).contains("repair");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{",
                "[{}",
                "{\"kind\": \"Pod\"}",
                HEAD,
                HEAD + ", \"impact\": [{\"kind\":",
                HEAD + ", \"user\": \"bob\"}"
            })
    void givesNoOutlineOfADamagedFile(String text) throws IOException {
        assertThat(Outlines.read(Files.writeString(folder.resolve("run.json"), text)))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"https://k:6443, ''", "https://k:6443/apis/cluster.karmada.io/v1alpha1/clusters/foo/proxy, foo"})
    void findsARunByTheMemberThatItWentThrough(String server, String names) {
        Report report = new Report(
                "id",
                Instant.EPOCH,
                "admin",
                new Origin("karmada", server, false, ""),
                DryRun.NONE,
                List.of(),
                "",
                List.of(),
                null,
                List.of(),
                "",
                List.of(),
                null,
                RecordedOptions.NONE,
                List.of(),
                List.of(),
                List.of(),
                null);

        assertThat(Outlines.namesIn(report).collect(joining())).isEqualTo(names);
    }

    @Test
    void keepsTheOutcomeOfADrainThatGotNoFurtherThanItsCordon() {
        Report.Entry cordoned = new Report.Entry(
                new Ref(Cluster.TYPE, "", "foo"),
                "uid",
                Result.CORDONED,
                Transition.NONE,
                MissingNode.getInstance(),
                "timed out");
        Report report = new Report(
                "id",
                Instant.EPOCH,
                "admin",
                new Origin("karmada", "https://k", false, ""),
                DryRun.NONE,
                List.of("drain"),
                "",
                List.of(cordoned),
                null,
                List.of(),
                "",
                List.of(),
                null,
                RecordedOptions.NONE,
                List.of(),
                List.of(),
                List.of(),
                null);

        assertThat(Outlines.of(report).outcome()).isEqualTo("1 not drained");
    }
}
