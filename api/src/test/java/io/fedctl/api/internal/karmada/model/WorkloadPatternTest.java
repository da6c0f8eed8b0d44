package io.fedctl.api.internal.karmada.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedctl.api.impact.Workload;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkloadPatternTest {
    private static final Workload.Id WEB = new Workload.Id("b", "shop", "Deployment", "web.v2");

    @ParameterizedTest
    @CsvSource({
        "shop, true",
        "sho, false",
        "sh*, true",
        "*/DEPLOYMENT, true",
        "*/statefulset, false",
        "shop/*/web.v2, true",
        "shop/*/web-v2, false",
        "shop/deployment/WEB.v2, false",
        "SHOP, false"
    })
    void matchesPartByPart(String pattern, boolean matches) {
        assertThat(WorkloadPattern.parse(pattern).matches(WEB)).isEqualTo(matches);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "shop/", "/deployment", "a/b/c/d"})
    void refusesWhatIsNoPattern(String text) {
        assertThatThrownBy(() -> WorkloadPattern.parse(text)).hasMessageContaining("write NAMESPACE[/KIND[/NAME]]");
    }

    @ParameterizedTest
    @CsvSource({"shpo, shop", "shop/deploymnet, shop/deployment", "shop/deployment/web.v3, shop/deployment/web.v2"})
    void namesTheNearestMatch(String typed, String nearest) {
        assertThatThrownBy(() -> WorkloadPattern.parse(typed).requireMatch(List.of(WEB)))
                .hasMessageContaining("matches no workload")
                .hasMessageContaining("did you mean " + nearest + "?");
    }
}
