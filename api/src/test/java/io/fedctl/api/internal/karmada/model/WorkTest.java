package io.fedctl.api.internal.karmada.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.Samples;
import io.fedctl.api.impact.Workload;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ConfigMap             | {volumes: [{name: v, configMap: {name: x}}]}                          | true
            ConfigMap             | {containers: [{envFrom: [{configMapRef: {name: x}}]}]}                | true
            ConfigMap             | {containers: [{env: [{valueFrom: {configMapKeyRef: {name: x}}}]}]}    | true
            ConfigMap             | {volumes: [{name: x, configMap: {name: z}}], containers: [{name: x}]} | false
            ConfigMap             | {volumes: [{secret: {secretName: x}}]}                                | false
            Secret                | {volumes: [{secret: {secretName: x}}]}                                | true
            Secret                | {volumes: [{projected: {sources: [{secret: {name: x}}]}}]}            | true
            Secret                | {imagePullSecrets: [{name: x}]}                                       | true
            PersistentVolumeClaim | {volumes: [{persistentVolumeClaim: {claimName: x}}]}                  | true
            ServiceAccount        | {serviceAccountName: x}                                               | true
            Service               | {serviceName: x}                                                      | false
            """)
    void tellsWhatAPodNeeds(String kind, String pod, boolean needed) {
        Work work = new Work(Samples.resource(
                "{metadata: {name: w}, spec: {workload: {manifests: [{metadata: {name: x}, spec: {template: {spec: "
                        + pod + "}}}]}}}"));

        assertThat(work.refersTo(new Workload.Id("binding", "ns", kind, "x"))).isEqualTo(needed);
    }
}
