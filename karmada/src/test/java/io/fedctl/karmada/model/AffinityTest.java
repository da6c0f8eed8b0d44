package io.fedctl.karmada.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.Samples;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AffinityTest {
    private final MemberCluster cluster =
            new MemberCluster(Samples.resource("{metadata: {name: a, labels: {env: dev}}}"), KarmadaVersion.ASSUMED);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dev  | Exists | ''
            prod | Exists | the labelSelector rejects env=dev
            dev  | Exist  | 'the labelSelector is invalid, so it selects no cluster'
            prod | Exist  | 'the labelSelector is invalid, so it selects no cluster'
            """)
    void namesAnInvalidSelectorBeforeAnyLabelThatItRejects(String env, String operator, String mismatch) {
        Affinity affinity = Affinity.fromJson(
                Samples.yaml("{labelSelector: {matchLabels: {env: %s}, matchExpressions: [{key: env, operator: %s}]}}"
                        .formatted(env, operator)));

        assertThat(affinity.mismatch(cluster)).isEqualTo(mismatch);
        assertThat(affinity.matches(cluster)).isEqualTo(mismatch.isEmpty());
    }

    /** Karmada's webhook refuses an unknown operator here, but a saved fleet may have one. */
    @ParameterizedTest
    @CsvSource({"NotIn, true", "In, false", "Notin, false"})
    void selectsNoClusterByAFieldWithAnUnknownOperator(String operator, boolean matches) {
        Affinity affinity = Affinity.fromJson(
                Samples.yaml("{fieldSelector: {matchExpressions: [{key: region, operator: %s, values: [eu]}]}}"
                        .formatted(operator)));

        assertThat(affinity.matches(cluster)).isEqualTo(matches);
    }
}
