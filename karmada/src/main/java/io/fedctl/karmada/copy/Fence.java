package io.fedctl.karmada.copy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.OverridePolicy;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.Work;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The OverridePolicy that gives a workload no replicas on every cluster but those that its {@link CopyRecord} lets it run on.
 * Karmada applies it after the scheduler's count, so it holds wherever the workload is placed, and whether or not fedctl runs. It
 * also has a StatefulSet retain its claims, and marks each copy, so that a Work shows which step of the fence it has.
 */
public record Fence(Binding binding, CopyRecord record) {
    public static final ResourceType TYPE = OverridePolicy.TYPE;
    private static final String MARK = OverridePolicy.FENCE;

    /** Overrides that select by name are applied in the order of their own names. */
    private static final String SORTS_LAST = "zzzzzzzz-fedctl-fence-";

    /** A fence whose binding has no record of a copy. A write that was thought lost can leave one. */
    public record Stray(Binding binding, Resource policy) {}

    /** Those among some OverridePolicies; none if the policies could not be read. */
    public static List<Stray> straysAmong(Answer<List<Resource>> policies, FleetState state) {
        return policies.match(List::stream, Stream::<Resource>empty, failure -> Stream.<Resource>empty())
                .filter(policy -> policy.annotations().containsKey(MARK))
                .flatMap(policy -> state
                        .binding(ownerOf(policy))
                        .filter(not(CopyRecord::isOn))
                        .map(binding -> new Stray(binding, policy))
                        .stream())
                .toList();
    }

    private static String ownerOf(Resource policy) {
        return Binding.key(
                policy.namespace(),
                policy.at("metadata", "ownerReferences").path(0).path("name").asText());
    }

    public String name() {
        return SORTS_LAST + UUID.nameUUIDFromBytes(binding.key().getBytes(UTF_8));
    }

    public Probe probe() {
        return new Probe.Named(TYPE, binding.id().namespace(), name());
    }

    /** Whether a stored fence is this step's, or a later one's. */
    public boolean isReachedBy(Resource stored) {
        String[] mark = stored.text("metadata", "annotations", MARK).split("/", -1);
        return mark.length == 2
                && mark[0].equals(record.id())
                && mark[1].matches("[0-9]{1,9}")
                && Integer.parseInt(mark[1]) >= record.step();
    }

    /** Whether a cluster's Work has this step of it. */
    public boolean hasReached(Work work, String cluster) {
        return work.manifest().text("metadata", "annotations", MARK).equals(mark())
                && (allowed().contains(cluster) || work.replicas().orElse(1) == 0);
    }

    /** The policy, in place of the one that is stored, if any. */
    public Resource policy(@Nullable Resource stored) {
        Workload.Id id = binding.id();
        ObjectNode json = Json.object().put("apiVersion", TYPE.apiVersion()).put("kind", TYPE.kind());
        ObjectNode metadata = json.putObject("metadata").put("name", name()).put("namespace", id.namespace());
        metadata.putArray("ownerReferences")
                .addObject()
                .put("apiVersion", binding.ref().type().apiVersion())
                .put("kind", binding.ref().type().kind())
                .put("name", binding.resource().name())
                .put("uid", binding.resource().uid());
        ObjectNode spec = Json.object();
        spec.putArray("resourceSelectors")
                .addObject()
                .put("apiVersion", binding.apiVersion())
                .put("kind", id.kind())
                .put("namespace", id.namespace())
                .put("name", id.name());
        spec.putArray("overrideRules").add(everywhere()).add(whereFenced());
        return (stored == null ? Resource.of(json) : stored).with(spec, "spec").withAnnotation(MARK, mark());
    }

    private ObjectNode everywhere() {
        ObjectNode rule = Json.object();
        ObjectNode overriders = rule.putObject("overriders");
        overriders
                .putArray("annotationsOverrider")
                .addObject()
                .put("operator", "add")
                .putObject("value")
                .put(MARK, mark());
        if (binding.id().kind().equals("StatefulSet")) {
            set(
                    overriders,
                    "/spec/persistentVolumeClaimRetentionPolicy",
                    Json.object().put("whenDeleted", "Retain").put("whenScaled", "Retain"));
        }
        return rule;
    }

    private ObjectNode whereFenced() {
        ObjectNode rule = Json.object();
        if (!allowed().isEmpty()) {
            rule.putObject("targetCluster").set("exclude", Json.array(allowed(), TextNode::valueOf));
        }
        set(rule.putObject("overriders"), "/spec/replicas", IntNode.valueOf(0));
        return rule;
    }

    private static void set(ObjectNode overriders, String path, JsonNode value) {
        overriders
                .putArray("plaintext")
                .addObject()
                .put("path", path)
                .put("operator", "add")
                .set("value", value);
    }

    private SortedSet<String> allowed() {
        SortedSet<String> clusters = new TreeSet<>(record.bystanders());
        if (!record.isStopped()) {
            clusters.add(record.dataOn());
        }
        return clusters;
    }

    private String mark() {
        return record.id() + "/" + record.step();
    }
}
