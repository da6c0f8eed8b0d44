package io.fedctl.karmada.forecast;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.copy.CopyPlan;
import io.fedctl.karmada.data.Manifests;
import io.fedctl.karmada.data.OwnerRule;
import io.fedctl.karmada.data.OwnerRules;
import io.fedctl.karmada.data.VolumeGuard;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Kind;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.Reader;
import io.fedctl.karmada.model.Role;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The part of a fleet's manifests that a prediction needs. The rest may hold secrets, and stays out of a snapshot. */
final class SavedTemplates {
    private static final String[] LABELS = {"metadata", "labels"};
    private static final String[] SELECTOR = {"spec", "selector"};

    private final Reader reader;
    private final Map<List<String>, Resource> saved = new LinkedHashMap<>();
    private final Map<String, String> unread = new TreeMap<>();

    private SavedTemplates(Reader reader) {
        this.reader = reader;
    }

    static List<Resource> of(FleetState state, Policies policies, Consumer<String> warnings) {
        Set<String> withClaims = state.bindings().stream()
                .filter(binding -> binding.role() == Role.VOLUME)
                .map(binding -> binding.id().namespace())
                .collect(toSet());
        SavedTemplates templates = new SavedTemplates(state.reader());
        state.bindings().stream()
                .filter(binding -> VolumeGuard.arePossible(binding)
                        || binding.role() == Role.VOLUME
                        || (binding.role().runsPods()
                                && (withClaims.contains(binding.id().namespace()) || templates.tellsOfData(binding))))
                .forEach(templates::add);
        OwnerRules owners = new OwnerRules(state.reader());
        state.bindings().stream()
                .filter(binding -> !owners.of(binding).rules().isEmpty())
                .forEach(templates::add);
        state.bindings().stream()
                .flatMap(binding -> owners.of(binding).unread().stream())
                .map(ReadFailure::message)
                .distinct()
                .forEach(why -> warnings.accept("the snapshot lacks some owners' rules: " + why));
        state.bindings().stream().filter(CopyPlan::serves).forEach(templates::keepObstaclesToACopy);
        Overrides overrides = new Overrides(policies, state.reader());
        for (Binding binding : state.bindings()) {
            List<Resource> services = binding.role().runsPods()
                    ? policies.in(ServiceProviders.TYPE, binding.id().namespace())
                    : List.of();
            if (!services.isEmpty() || overrides.mayApplyTo(binding)) {
                templates.keepFields(new Probe.Template(binding), binding.kind(), LABELS, ServiceProviders.POD_LABELS);
            }
            services.forEach(service -> templates.keepFields(
                    new Probe.Template("v1", "Service", service.namespace(), service.name()),
                    Kind.of("Service"),
                    SELECTOR));
        }
        templates.unread.forEach(
                (kind, why) -> warnings.accept("the snapshot lacks the manifests of " + kind + ": " + why));
        return List.copyOf(templates.saved.values());
    }

    private boolean tellsOfData(Binding binding) {
        return readable(new Probe.Template(binding)).stream()
                .anyMatch(template -> !Manifests.volumesOf(template).isEmpty()
                        || template.annotations().containsKey(OwnerRule.ANNOTATION));
    }

    private void add(Binding binding) {
        reader.templateOf(binding)
                .match(Optional::of, Optional::<Resource>empty, failure -> {
                    if (VolumeGuard.arePossible(binding)) {
                        unread.putIfAbsent(binding.groupKind(), failure.message());
                    }
                    return Optional.<Resource>empty();
                })
                .ifPresent(template -> keep(withClaimNames(binding.kind().essentials(template), template)));
        OwnerRule.defaultsOf(binding).stream()
                .flatMap(probe -> readable(probe).stream())
                .filter(Inventory::isAnnotated)
                .forEach(each -> keep(Kind.of(each.kind()).essentials(each)));
    }

    private void keepObstaclesToACopy(Binding binding) {
        for (Resource template : readable(new Probe.Template(binding))) {
            String retains = template.labels().get(CopyPlan.RETAIN_REPLICAS);
            boolean block = CopyPlan.hasBlockVolume(template);
            saved.computeIfPresent(
                    keyOf(template),
                    (key, kept) -> (retains == null ? kept : kept.withLabel(CopyPlan.RETAIN_REPLICAS, retains))
                            .with(block ? Json.array().add(Json.object()) : null, "spec", "volumeDevices"));
        }
    }

    /** Adds the labels by which an override or a Service selects. A prediction knows what to do without them. */
    private void keepFields(Probe.Template probe, Kind kind, String[]... paths) {
        for (Resource template : readable(probe)) {
            Resource kept = saved.getOrDefault(keyOf(template), kind.essentials(template));
            for (String[] path : paths) {
                kept = template.at(path).isObject() ? kept.with(template.at(path), path) : kept;
            }
            saved.put(keyOf(template), kept);
        }
    }

    /** What cannot be read is left out of the snapshot, where a prediction finds it unreadable in turn. */
    private List<Resource> readable(Probe probe) {
        return reader.read(probe).match(found -> found, List::of, failure -> List.of());
    }

    private static List<String> keyOf(Resource object) {
        return List.of(object.apiVersion(), object.kind(), object.namespace(), object.name());
    }

    private void keep(Resource object) {
        saved.putIfAbsent(keyOf(object), object);
    }

    private static Resource withClaimNames(Resource essentials, Resource template) {
        Set<String> names = Manifests.claimsNamedIn(template);
        ArrayNode volumes = Json.array(
                Manifests.volumesOf(template),
                name -> Json.object().set("persistentVolumeClaim", Json.object().put("claimName", name)));
        return names.isEmpty()
                ? essentials
                : essentials
                        .with(Json.array(names, TextNode::valueOf), "spec", "claimNames")
                        .with(volumes.isEmpty() ? null : volumes, "spec", "mounts");
    }
}
