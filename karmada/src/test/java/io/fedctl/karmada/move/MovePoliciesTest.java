package io.fedctl.karmada.move;

import static io.fedctl.karmada.move.Bench.DIVIDED;
import static io.fedctl.karmada.move.Bench.DUPLICATED;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MovePoliciesTest {
    private static final String DIRECT = DUPLICATED + ", failover: {cluster: {purgeMode: Directly}}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    # kind                | purgeMode Directly | --skip | behaviour | order             | data
    Deployment            | false              |        | Moves     | MAKE_BEFORE_BREAK | NONE
    Deployment            | false              | ns     | LeftOut   | MAKE_BEFORE_BREAK | NONE
    StatefulSet           | true               |        | Moves     | BREAK_BEFORE_MAKE | OWN_VOLUMES
    Widget                | false              |        | Moves     | MAKE_BEFORE_BREAK | OWN_VOLUMES
    Service               | true               |        | Moves     | AROUND_WORKLOADS  | NONE
    PersistentVolumeClaim | false              |        | Moves     | AROUND_WORKLOADS  | ITSELF
    Job                   | false              |        | StaysPut  | MAKE_BEFORE_BREAK | NONE
    Job                   | false              | ns     | LeftOut   | MAKE_BEFORE_BREAK | NONE
    """)
    void followsFromTheKindTheOwnersPolicyAndTheFlags(
            String kind, boolean direct, String skip, String behaviour, MovePolicy.Order order, MovePolicy.Data data) {
        boolean job = kind.equals("Job");
        Bench bench =
                new Bench().add("it", kind, job ? 2 : 0, direct ? DIRECT : DIVIDED, job ? "{a: 1, b: 1}" : "{a: 0}");
        Operation restore = new RestoreOperation(
                Set.of("a"), Scope.of(List.of(), Stream.ofNullable(skip).toList()), Map.of());

        MovePolicy policy = new MovePolicies(restore, bench.state()).of(bench.get("it"));

        assertThat(policy.behaviour().getClass().getSimpleName()).isEqualTo(behaviour);
        assertThat(policy.order()).isEqualTo(order);
        assertThat(policy.data()).isEqualTo(data);
    }
}
