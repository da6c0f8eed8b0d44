package io.fedctl.api.impact;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.text.Json;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlacementTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    # one             | other             | surplus  | the one with the other's clusters
    {"b": 2, "a": 1}  | {"a": 1, "b": 2}  | nowhere  | a=1, b=2
    {"b": 3, "a": 1}  | {"a": 2, "b": 1}  | b=2      | a=1, b=3
    {"b": 0}          | {"a": 4}          | b        | a=4, b
    {}                | {"a": 0}          | nowhere  | a
    """)
    void tellsACopyWithoutReplicasFromNoCopy(String one, String other, String surplus, String union) {
        Placement first = Placement.fromJson(Json.tryParse(one));
        Placement second = Placement.fromJson(Json.tryParse(other));

        assertThat(first.surplusOver(second)).hasToString(surplus);
        assertThat(first.exceeds(second)).isEqualTo(!surplus.equals("nowhere"));
        assertThat(first.with(second.clusters(), second::on)).hasToString(union);
        assertThat(Placement.fromJson(first.toJson())).isEqualTo(first).hasSameHashCodeAs(first);
    }
}
