package io.fedctl.cli.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The base of tests that ask about a fleet in a file, at a fixed time. */
public abstract class OnFiles {
    protected static final String NOW = "2026-12-25T12:00:00Z";
    protected static final String EVEN = "replicaScheduling: {replicaSchedulingType: Divided}";
    protected static final String PRIMARY =
            "clusterAffinities: [{affinityName: primary, clusterNames: [foo]}, {affinityName: backup, clusterNames: [bar]}]";

    @TempDir
    protected Path home;

    protected Cli fedctl;

    @BeforeEach
    void startAfresh() {
        fedctl = new Cli(home).at(NOW);
    }

    protected Ran on(String line, JsonNode... objects) {
        return fedctl.run(line + " --offline " + fedctl.file("fleet.json", Fixtures.list(List.of(objects))));
    }

    protected Ran onCase(String name, String line) {
        return fedctl.run(line + " --offline " + Checkout.resource("cases/faults/" + name + ".json"));
    }

    protected static ObjectNode down(String name) {
        return Fixtures.with(Fixtures.cluster(name), "status: {conditions: [{type: Ready, status: \"False\"}]}");
    }

    /** The Deployment shop/web, with its placement, its clusters and any further fields written as YAML. */
    protected static ObjectNode web(int replicas, String placement, String clusters, String fields) {
        return Fixtures.with(
                Fixtures.binding("web", replicas, "{" + placement + "}", "{" + clusters + "}"), "{" + fields + "}");
    }

    /** The Work that carries shop/web to foo. */
    protected static ObjectNode workOnFoo(JsonNode manifest) {
        ObjectNode work = Fixtures.yaml("""
                apiVersion: work.karmada.io/v1alpha1
                kind: Work
                metadata:
                  name: web
                  namespace: karmada-es-foo
                  annotations: {resourcebinding.karmada.io/name: web-deployment, resourcebinding.karmada.io/namespace: shop}
                """);
        work.withObject("/spec/workload").putArray("manifests").add(manifest);
        return work;
    }

    /** How a document departs from one of the published schemas. */
    public static Set<?> violations(String schema, JsonNode document) {
        return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
                .getSchema(Checkout.ROOT
                        .resolve("docs/schemas/" + schema + ".schema.json")
                        .toUri())
                .validate(document);
    }
}
