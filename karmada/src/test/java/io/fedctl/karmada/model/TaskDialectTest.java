package io.fedctl.karmada.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.Samples;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskDialectTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    {suppressDeletion: {}, purgeMode: {enum: [Directly, Gracefully]}}    | Gracefully
    {suppressDeletion: {}, purgeMode: {enum: [Immediately, Graciously]}} | Graciously
    {purgeMode: {}}                                                      |
    """)
    void speaksTheSchemasDialect(String task, String graceful) {
        JsonNode schema = Samples.yaml(
                "components: {schemas: {io.karmada.work.v1alpha2.ResourceBinding: {properties: {spec: {properties: {gracefulEvictionTasks: {items: {properties: "
                        + task + "}}}}}}}}");

        assertThat(TaskDialect.of(schema).map(TaskDialect::graceful)).isEqualTo(Optional.ofNullable(graceful));
    }
}
