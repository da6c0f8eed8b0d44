package io.fedctl.karmada.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.Samples;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KarmadaVersionTest {
    private record Server(String libraries, String bindingField) implements Inventory {
        @Override
        public List<Resource> list(ResourceType type) {
            return List.of();
        }

        @Override
        public Answer<JsonNode> openApi(ResourceType type) {
            return Answer.found(Samples.yaml(
                    type.equals(Cluster.TYPE)
                            ? "info: {version: '" + libraries + "'}"
                            : "components: {" + bindingField + ": {}}"));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "1.31, x, 13, false",
        "1.32, x, 14, false",
        "1.34, x, 16, false",
        "1.35, workloadAffinity, 17, false",
        "1.35, overflowAffinities, 18, false",
        "1.36, x, 19, false",
        "v0.1.0, x, 18, true"
    })
    void isToldFromTheOpenApiDocuments(String libraries, String bindingField, int minor, boolean assumed) {
        assertThat(KarmadaVersion.of(new Server(libraries, bindingField)))
                .isEqualTo(new KarmadaVersion(minor, assumed));
    }
}
