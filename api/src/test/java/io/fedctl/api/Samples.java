package io.fedctl.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintChanges;
import io.fedctl.api.taint.TaintRules;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Source;
import java.util.List;

/** Objects for the table tests. */
public final class Samples {
    public static final TaintRules RULES = Platforms.KARMADA.rules();

    private Samples() {}

    /** The words of a table's cell, which is null if it is empty. */
    public static List<String> words(String cell) {
        return cell == null ? List.of() : List.of(cell.split(" +"));
    }

    public static List<Taint> taints(String cell) {
        return TaintChanges.parse(words(cell), RULES).additions();
    }

    public static Resource cluster(String taints) {
        return resource("{apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: foo}, spec: {}}")
                .withTaints(taints(taints));
    }

    public static Resource resource(String yaml) {
        return Resource.of(yaml(yaml));
    }

    public static JsonNode yaml(String text) {
        return Field.documents(new Source("sample", text.getBytes(UTF_8)))
                .get(0)
                .json();
    }
}
