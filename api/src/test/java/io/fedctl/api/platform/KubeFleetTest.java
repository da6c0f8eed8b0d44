package io.fedctl.api.platform;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.Samples;
import io.fedctl.api.resource.Resource;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KubeFleetTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # agent     | leaving | heard | joined | condition | status | since | ready
            MemberAgent |         | 09:55 | True   | Healthy   | True   |       | True
            MemberAgent |         | 09:59 | True   | Healthy   | False  | 09:58 | True
            MemberAgent |         | 09:59 | True   | Healthy   | False  | 09:54 | False
            MemberAgent |         | 09:59 | True   | Healthy   | False  |       | False
            MemberAgent |         | 09:59 | True   | Other     | True   | 09:58 | False
            MemberAgent |         | 09:54 | True   | Healthy   | True   |       | False
            MemberAgent |         |       | True   | Healthy   | True   |       | False
            MemberAgent |         | 09:59 | False  | Healthy   | True   |       | False
            MemberAgent | 09:59   | 09:59 | True   | Healthy   | True   |       | False
            OtherAgent  |         | 09:59 | True   | Healthy   | True   |       | Unknown
            """)
    void isReadyOnlyIfTheSchedulerWouldSelectIt(
            String agent,
            String leaving,
            String heard,
            String joined,
            String condition,
            String status,
            String since,
            String ready) {
        Resource cluster = Samples.resource("""
                apiVersion: cluster.kubernetes-fleet.io/v1beta1
                kind: MemberCluster
                metadata: {name: m, %s}
                status:
                  conditions: [{type: Joined, status: 'True'}]
                  agentStatus:
                  - {type: %s, conditions: [{type: Joined, status: '%s'}, {type: %s, status: '%s', %s}], %s}
                """.formatted(
                        time("deletionTimestamp", leaving),
                        agent,
                        joined,
                        condition,
                        status,
                        time("lastTransitionTime", since),
                        time("lastReceivedHeartbeat", heard)));

        assertThat(Platforms.KUBEFLEET.readiness(cluster, Instant.parse("2030-01-01T10:00:00Z")))
                .isEqualTo(ready);
    }

    private static String time(String field, String time) {
        return time == null ? "" : field + ": '2030-01-01T" + time + ":00Z'";
    }
}
