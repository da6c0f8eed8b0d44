package io.fedctl.api.impact;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuantitiesTest {
    @ParameterizedTest
    @CsvSource({
        "cpu, 7.9, 7900m, 7.9 CPUs",
        "cpu, 1000m, 1, 1 CPU",
        "pods, 2048, 2048, 2048 Pods",
        "memory, 1.5Gi, 1536Mi, 1.5Gi of memory",
        "memory, 1k, 1000, 1000 of memory",
        "memory, 0, 0, 0 of memory"
    })
    void writesAnAmountForProgramsAndForPeople(String resource, String written, String canonical, String described) {
        BigDecimal amount = Quantities.parse(TextNode.valueOf(written));

        assertThat(Quantities.canonical(resource, amount)).isEqualTo(canonical);
        assertThat(Quantities.describe(resource, amount)).isEqualTo(described);
    }
}
