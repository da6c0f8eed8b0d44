package io.fedctl.patch.copy;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.copy.CopyPass;
import io.fedctl.patch.copy.MoverManifest.Side;
import org.junit.jupiter.api.Test;

class MoverManifestTest {
    private static final Resource WORKLOAD = Resource.of(Json.tryParse("""
            {"kind": "StatefulSet", "metadata": {"name": "db"}, "spec": {
              "volumeClaimTemplates": [{"metadata": {"name": "data"}}, {"metadata": {"name": "wal"}}],
              "template": {"metadata": {"labels": {"app": "db"}}, "spec": {
                "serviceAccountName": "db", "nodeSelector": {"disk": "ssd"}, "tolerations": [{"key": "db"}], "imagePullSecrets": [{"name": "pull"}],
                "securityContext": {"fsGroup": 70, "seLinuxOptions": {"level": "s0:c1"}},
                "affinity": {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [{"topologyKey": "zone"}]}}}}}}"""));

    @Test
    void theSourceJoinsTheWriterAndCanChangeNothing() {
        Resource pod = pod("data-db-0", Side.SOURCE, "node-7");

        assertThat(pod.text("spec", "nodeName")).isEqualTo("node-7");
        assertThat(pod.json().findValuesAsText("readOnly")).containsExactly("true", "true");
        assertThat(pod.json().findValue("fsGroup")).isNull();
        assertThat(pod.text("spec", "securityContext", "seLinuxOptions", "level"))
                .isEqualTo("s0:c1");
    }

    @Test
    void theTargetIsPlacedAsTheWorkloadIsButIsNotTakenForIt() {
        Resource pod = pod("data-db-0", Side.TARGET, "");

        for (String field : new String[] {"nodeSelector", "tolerations", "imagePullSecrets"}) {
            assertThat(pod.at("spec", field)).isEqualTo(WORKLOAD.at("spec", "template", "spec", field));
        }
        assertThat(pod.labels()).doesNotContainKey("app").containsEntry(CopyPass.MOVER_LABEL, "record");
        assertThat(pod.json().findValue("serviceAccountName")).isNull();
        assertThat(pod.at("spec", "automountServiceAccountToken").asBoolean(true))
                .isFalse();
    }

    @Test
    void makesOneReplicasVolumesOnOneNodeAndKeepsReplicasApart() {
        Resource data = pod("data-db-1", Side.TARGET, "");

        assertThat(data.at("spec", "affinity"))
                .isEqualTo(pod("wal-db-1", Side.TARGET, "").at("spec", "affinity"))
                .isNotEqualTo(pod("data-db-0", Side.TARGET, "").at("spec", "affinity"));
        assertThat(data.at("spec", "affinity").findValuesAsText("topologyKey"))
                .containsExactly("kubernetes.io/hostname", "zone");
    }

    @Test
    void theLongestClaimNameGivesAValidPodName() {
        assertThat(pod("x.".repeat(126) + "x", Side.SOURCE, "").name()).matches("[a-z0-9-]{1,63}");
    }

    private static Resource pod(String claim, Side side, String node) {
        Workload.Id id = new Workload.Id("db-statefulset", "shop", "StatefulSet", "db");
        CopyPass pass = new CopyPass(CopyPass.Kind.WARM, id, "apps/v1", null, "record", 1, 0, claim, "foo", "bar");
        return new MoverManifest(pass, side, "mover").pod(WORKLOAD, node);
    }
}
