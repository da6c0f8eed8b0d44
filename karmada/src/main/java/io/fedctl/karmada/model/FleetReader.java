package io.fedctl.karmada.model;

import static java.util.stream.Collectors.groupingBy;

import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Query;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Answers probes from a fleet, as of one moment: nothing is read unasked, and nothing twice. */
public final class FleetReader implements Reader {
    /** How much is read for one probe. */
    public enum Reach {
        /** Just what it asks for, as suits a few moves. */
        NARROW,
        /** All of its type, as suits a forecast that will ask about many. */
        WIDE
    }

    private static final ResourceType CRDS = new ResourceType(
            "apiextensions.k8s.io", "v1", "CustomResourceDefinition", "customresourcedefinitions", false);

    private final Inventory fleet;
    private final Map<String, MemberCluster> clusters;
    private final Reach reach;
    private final Map<Query, Answer<Map<String, List<Resource>>>> lists = new ConcurrentHashMap<>();
    private final Map<List<String>, String> plurals = new ConcurrentHashMap<>();

    /** Asking a member that has stopped takes long, so it is asked once. */
    private final Map<String, ReadFailure> silent = new ConcurrentHashMap<>();

    public FleetReader(Inventory fleet, Map<String, MemberCluster> clusters, Reach reach) {
        this.fleet = fleet;
        this.clusters = clusters;
        this.reach = reach;
    }

    @Override
    public Answer<List<Resource>> read(Probe probe) {
        if (probe instanceof Probe.WorkOf work) {
            Query query = new Query(
                    "",
                    Work.TYPE,
                    Work.namespaceFor(work.cluster()),
                    "",
                    reach == Reach.WIDE ? Map.of() : work.labels());
            return pick(query, each -> new Work(each).binding().orElse(""), work.binding());
        }
        if (probe instanceof Probe.Listed listed) {
            return pick(Query.list(listed.type(), listed.namespace()), each -> "", "");
        }
        if (probe instanceof Probe.Named named) {
            return fleet.read(new Query("", named.type(), named.namespace(), named.name(), Map.of()));
        }
        if (probe instanceof Probe.Template template) {
            ResourceType type = typeOf(
                    template.apiVersion(),
                    template.kind(),
                    !template.namespace().isEmpty());
            return pick(
                    Query.list(type, reach == Reach.WIDE ? "" : template.namespace()),
                    each -> Binding.key(each.namespace(), each.name()),
                    Binding.key(template.namespace(), template.name()));
        }
        if (probe instanceof Probe.Annotated objects) {
            return fleet.readAnnotated(typeOf(objects.apiVersion(), objects.kind(), objects.namespaced()));
        }
        if (probe instanceof Probe.AnnotatedDefinition definition) {
            return read(new Probe.Definition(definition.apiVersion(), definition.kind()))
                    .flatMap(found -> Answer.listing(
                            found.stream().filter(Inventory::isAnnotated).toList()));
        }
        if (probe instanceof Probe.Definition definition) {
            String name =
                    typeOf(definition.apiVersion(), definition.kind(), true).qualifiedName();
            return pick(new Query("", CRDS, "", name, Map.of()), Resource::name, name);
        }
        return probe instanceof Probe.InMember objects ? inMember(objects) : Reader.NONE.read(probe);
    }

    /** No request is made for it: the clusters list what they serve. */
    private ResourceType typeOf(String apiVersion, String kind, boolean namespaced) {
        String plural = plurals.computeIfAbsent(
                List.of(apiVersion, kind),
                unused -> clusters.values().stream()
                        .flatMap(cluster -> cluster.pluralOf(apiVersion, kind).stream())
                        .findFirst()
                        .orElse(kind.toLowerCase(Locale.ROOT) + "s"));
        int slash = apiVersion.indexOf('/');
        return new ResourceType(
                apiVersion.substring(0, Math.max(0, slash)), apiVersion.substring(slash + 1), kind, plural, namespaced);
    }

    private Answer<List<Resource>> inMember(Probe.InMember probe) {
        MemberCluster member = clusters.get(probe.cluster());
        if (member == null || !member.isReady()) {
            return Answer.unreadable(new ReadFailure(ReadFailure.Type.REFUSED, probe.cluster() + " is not Ready"));
        }
        if (silent.containsKey(member.name())) {
            return Answer.unreadable(silent.get(member.name()));
        }
        ResourceType type =
                typeOf(probe.apiVersion(), probe.kind(), !probe.namespace().isEmpty());
        Query query = new Query(member.name(), type, probe.namespace(), probe.name(), probe.labels());
        return member.proxy()
                .ask(() -> pick(query, each -> "", "").match(Answer::found, Answer::absent, failure -> {
                    if (!failure.isLasting()) {
                        silent.put(member.name(), member.proxy().explain(failure));
                    }
                    return Answer.unreadable(failure);
                }));
    }

    private Answer<List<Resource>> pick(Query query, Function<Resource, String> keyOf, String key) {
        Answer<Map<String, List<Resource>>> indexed = lists.get(query);
        if (indexed == null) {
            indexed = fleet.read(query).map(objects -> objects.stream().collect(groupingBy(keyOf)));
            lists.put(query, indexed);
        }
        return indexed.flatMap(index -> Answer.listing(index.getOrDefault(key, List.of())));
    }
}
