package io.fedctl.cli;

import static io.fedctl.cli.testkit.Fixtures.cluster;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnFiles;
import io.fedctl.cli.testkit.Ran;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a dry run, an approval and {@code why} make of owners' annotations. */
class OwnerRulesTest extends OnFiles {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # on the template       | on its Namespace      | command                                   | status | says
            fedctl.io/drain: skip   |                       | drain foo                                 | 0      | partly drained
                                    | fedctl.io/drain: skip | drain foo                                 | 0      | it is left out; its Namespace has fedctl.io/drain: skip
            fedctl.io/drain: skip   |                       | drain foo --ignore-owner-rules            | 0      | 1 evicted
            fedctl.io/drain: skip   |                       | drain foo --method taint                  | 3      | eviction does not obey
            fedctl.io/drain: skip   |                       | roll foo --reason R                       | 3      | COMMAND would run under it
            fedctl.io/drain: skip   |                       | roll foo --reason R --ignore-owner-rules  | 0      | 1 evicted
            fedctl.io/drain: wait   | fedctl.io/drain: skip | drain foo                                 | 0      | left to end by itself on foo, and the drain waits for that; it has fedctl.io/drain: wait
            fedctl.io/drain: later  |                       | drain foo                                 | 3      | invalid fedctl.io/drain "later"; it is skip or wait
                                    | fedctl.io/order: one  | drain foo --ignore-owner-rules            | 3      | its Namespace has the invalid fedctl.io/order "one"
            fedctl.io/order: "-1"   | fedctl.io/order: one  | drain foo                                 | 0      | it has fedctl.io/order: -1
            """)
    void aDryRunObeysAndShowsThemAlsoFromASnapshot(
            String own, String inherited, String command, int status, String says) {
        String snapshot = on("snapshot", fleet(own, inherited)).ok();

        Ran ran = fedctl.run(command + " --dry-run --impact --offline " + fedctl.file("snapshot.json", snapshot));

        assertThat(ran.exited(status).out()).contains(says);
    }

    @Test
    void whyShowsEachRuleWithItsSource() {
        assertThat(on("why deployment/web -n shop -o json", fleet("fedctl.io/order: '2'", "fedctl.io/drain: wait"))
                        .ok())
                .contains("its Namespace has fedctl.io/drain: wait; it has fedctl.io/order: 2");
    }

    @Test
    void anApprovalBindsThem() {
        Ran approved = on("drain foo --dry-run -o report", fleet("fedctl.io/order: '1'", null))
                .exited(0);
        String drain = "drain --dry-run -f " + fedctl.file("approved.json", approved.out());

        assertThat(violations("report", approved.json())).isEmpty();
        on(drain, fleet(null, "fedctl.io/order: '1'")).ok();
        assertThat(on(drain, fleet("fedctl.io/order: '2'", null)).exited(3).err())
                .contains("would now be under other rules of its owner");
        on(drain, fleet("fedctl.io/order: '1'", "fedctl.io/drain: skip")).exited(3);
        assertThat(on(drain + " --ignore-owner-rules", fleet(null, null)).failed())
                .contains("not approved with this --ignore-owner-rules");
    }

    private static JsonNode[] fleet(String own, String inherited) {
        return new JsonNode[] {
            cluster("foo"),
            cluster("bar"),
            web(2, PRIMARY, "foo: 2", ""),
            Fixtures.yaml(
                    "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop, annotations: {%s}}}"
                            .formatted(Objects.toString(own, ""))),
            Fixtures.yaml("{apiVersion: v1, kind: Namespace, metadata: {name: shop, annotations: {%s}}}"
                    .formatted(Objects.toString(inherited, "")))
        };
    }
}
