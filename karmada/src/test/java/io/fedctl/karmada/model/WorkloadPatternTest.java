package io.fedctl.karmada.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkloadPatternTest {
    private static final Binding WEB = deployment("web.v2");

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
        "shop/deploy/web.v2, true",
        "shop/deployments, true",
        "shop/Deployment.apps, true",
        "shop/deployments.v1.apps/web*, true",
        "shop/deployment.example.com, false",
        "shop/sts, false",
        "shop/dep*, true",
        "shop/*/w*b*2, true",
        "shop/*/web.v*v2, false",
        "shop/*/web.v2*2, false",
        "shop/*/a-name-that-is-longer*, false",
        "SHOP, false"
    })
    void matchesPartByPart(String pattern, boolean matches) {
        assertThat(WorkloadPattern.parse(pattern).matches(WEB)).isEqualTo(matches);
    }

    @Test
    void manyStarsDoNotMultiplyTheWork() {
        Binding binding = deployment("a".repeat(63));

        assertThat(WorkloadPattern.parse("shop/*/" + "*".repeat(40) + "x").matches(binding))
                .isFalse();
        assertThat(WorkloadPattern.parse("shop/*/" + "*a".repeat(30) + "x").matches(binding))
                .isFalse();
        assertThat(WorkloadPattern.parse("shop/*/" + "*a".repeat(30)).matches(binding))
                .isTrue();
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

    private static Binding deployment(String name) {
        return new Binding(Resource.of(Json.tryParse("""
                {"metadata": {"name": "b", "namespace": "shop"},
                 "spec": {"resource": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "%s"}}}""".formatted(name))));
    }
}
