package io.fedctl.karmada.move;

import static io.fedctl.karmada.move.Bench.BACKUP;
import static io.fedctl.karmada.move.Bench.DIVIDED;
import static io.fedctl.karmada.move.Bench.DRAIN;
import static io.fedctl.karmada.move.Bench.DUPLICATED;
import static io.fedctl.karmada.move.Bench.PLAIN;
import static io.fedctl.karmada.move.Bench.UNCORDON;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.Samples;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WhatStaysTest {
    private static final String TOLERANT =
            "placement: {clusterAffinity: {clusterNames: [a]}, clusterTolerations: [{operator: Exists}]}";

    private final Bench bench = new Bench();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # the other workload | --only       | --skip   | the gateway stays
            tolerates            |              |          | true
            moves                |              | ns/*/web | true
            moves                | ns           | ns/*/web | true
            tolerates            | ns/*/gateway |          | false
            """)
    void aGatewayStaysWhileAWorkloadThatItMayServeDoes(String web, String only, String skip, boolean stays) {
        DrainOperation drain = new DrainOperation(
                Set.of("a"),
                Scope.of(
                        Stream.ofNullable(only).toList(),
                        Stream.ofNullable(skip).toList()),
                Bench.START,
                Duration.ZERO,
                false,
                Set.of(),
                "");
        bench.web(1, web.equals("moves") ? BACKUP : TOLERANT, "{a: 1}")
                .add("gateway", "Deployment", 2, DUPLICATED, "{a: 2, b: 2, c: 2}");

        assertThat(drain.mustNotEvict("a", bench.state())).isEqualTo(stays);
        assertThat(new MoveForecast(drain, bench.state())
                        .of(bench.get("gateway"))
                        .map(Prediction::verdict))
                .isEqualTo(Optional.of(Verdict.STAYS).filter(verdict -> stays));
        assertThat(bench.run(drain).get("gateway").placed().has("a")).isEqualTo(stays);
        assertThat(bench.plan.isFinal()).isTrue();
    }

    @Test
    void finishedWorkToleratesEveryEvictionAndKeepsTheDrainsTaintAway() {
        bench.add("job", "Job", 1, BACKUP, "{a: 1}")
                .reports("job", "a", "health: Healthy, status: {conditions: [{type: Complete, status: 'True'}]}")
                .run(DRAIN);

        assertThat(bench.get("job").eviction(Samples.taints("outage:NoExecute"), bench.now))
                .isEmpty();
        assertThat(((DrainOperation) DRAIN).mustNotEvict("a", bench.state())).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"shop, b=1 held a", "other, b=1"})
    void aWorkloadKeepsItsOldCopyUntilTheOthersOfItsPolicyRunWhereTheyGo(String backendsPolicy, String meanwhile) {
        twoTiers(backendsPolicy);
        assertThat(bench.where("web")).isEqualTo(meanwhile);

        bench.reports("api", "b", 1, 1).settle(DRAIN);

        assertThat(List.of(bench.where("web"), bench.where("api"))).containsOnly("b=1");
    }

    @Test
    void theWorkloadsOfAPolicyGoBackTogether() {
        twoTiers("shop");

        bench.later(300).settle(DRAIN).settle(DRAIN).settle(DRAIN).settle(DRAIN);

        assertThat(List.of(bench.where("web"), bench.where("api"))).containsOnly("a=1");
    }

    /** A frontend that is ready on its new cluster, and a backend that is not. */
    private void twoTiers(String backendsPolicy) {
        bench.web(1, DIVIDED, "{a: 1}")
                .annotate("web", "propagationpolicy.karmada.io/name", "shop")
                .add("api", "Deployment", 1, DIVIDED, "{a: 1}")
                .annotate("api", "propagationpolicy.karmada.io/name", backendsPolicy)
                .run(DRAIN)
                .place("web", "{b: 1}")
                .reports("web", "b", 1, 1)
                .place("api", "{b: 1}")
                .reports("api", "b", 0, 1)
                .settle(DRAIN);
    }

    @Test
    void whatLeavesADeadClusterWaitsForNoOtherMove() {
        bench.limits = new Limits(1, Duration.ofMinutes(5), Duration.ZERO, false, Set.of(), Set.of());
        bench.add("route", "Ingress", 0, BACKUP, "{a: 0}")
                .web(1, BACKUP, "{a: 1}")
                .add("api", "Deployment", 1, BACKUP, "{a: 1}")
                .down("a")
                .run(DRAIN);

        assertThat(List.of(bench.where("web"), bench.where("api"))).containsOnly("nowhere held a");
    }

    @Test
    void aRunWithoutTheHookDeletesNoCopyThatTheHookMayHaveSentTrafficTo() {
        Limits hooked = new Limits(
                20, Duration.ofMinutes(5), Duration.ZERO, false, Set.of(), Set.of(Hook.Point.BEFORE_RELEASE));
        bench.limits = hooked;
        bench.web(4, DIVIDED, "{a: 4}")
                .run(DRAIN)
                .place("web", "{b: 4}")
                .reports("web", "b", 4, 4)
                .settle(DRAIN);
        assertThat(bench.plan.commands()).hasSize(1);

        bench.limits = PLAIN;
        bench.process = new TestProcess("bob");

        assertThat(bench.settle(DRAIN).where("web")).isEqualTo("b=4 held a");
        assertThat(bench.taint("a", null).settle(UNCORDON).where("web")).isEqualTo("b=4 held a");
        assertThat(bench.why("web")).endsWith("fedctl restore a --before-release CMD");
    }
}
