package io.fedctl.patch.history.internal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Origin;
import io.fedctl.api.report.Report;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutlinesTest {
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
                "");

        assertThat(Outlines.namesIn(report).collect(joining())).isEqualTo(names);
    }
}
