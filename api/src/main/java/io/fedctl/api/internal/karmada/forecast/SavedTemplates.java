package io.fedctl.api.internal.karmada.forecast;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.internal.karmada.data.Manifests;
import io.fedctl.api.internal.karmada.data.OwnVolumes;
import io.fedctl.api.internal.karmada.data.OwnerRule;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.FleetState;
import io.fedctl.api.internal.karmada.model.Kind;
import io.fedctl.api.internal.karmada.model.Reader;
import io.fedctl.api.internal.karmada.model.Role;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The part of a fleet's manifests that judging its data needs. The rest may hold secrets, and stays out of a snapshot. */
final class SavedTemplates {
    private final Reader reader;
    private final Map<List<String>, Resource> saved = new LinkedHashMap<>();
    private final Map<String, String> unread = new TreeMap<>();

    private SavedTemplates(Reader reader) {
        this.reader = reader;
    }

    static List<Resource> of(FleetState state, Consumer<String> warnings) {
        Set<String> withClaims = state.bindings().stream()
                .filter(binding -> binding.role() == Role.VOLUME)
                .map(binding -> binding.id().namespace())
                .collect(toSet());
        SavedTemplates templates = new SavedTemplates(state.reader());
        state.bindings().stream()
                .filter(binding -> OwnVolumes.arePossible(binding)
                        || binding.role() == Role.VOLUME
                        || (binding.role().runsPods()
                                && withClaims.contains(binding.id().namespace())))
                .forEach(templates::add);
        templates.unread.forEach(
                (kind, why) -> warnings.accept("the snapshot lacks the manifests of " + kind + ": " + why));
        return List.copyOf(templates.saved.values());
    }

    private void add(Binding binding) {
        reader.templateOf(binding)
                .match(Optional::of, Optional::<Resource>empty, failure -> {
                    if (OwnVolumes.arePossible(binding)) {
                        unread.putIfAbsent(binding.groupKind(), failure.message());
                    }
                    return Optional.<Resource>empty();
                })
                .ifPresent(template -> keep(withClaimNames(binding.kind().essentials(template), template)));
        OwnerRule.defaultsOf(binding)
                .forEach(probe ->
                        reader
                                .read(probe)
                                .match(found -> found, List::<Resource>of, failure -> List.<Resource>of())
                                .stream()
                                .filter(each -> each.annotations().containsKey(OwnerRule.ANNOTATION))
                                .forEach(each -> keep(Kind.of(each.kind()).essentials(each))));
    }

    private void keep(Resource object) {
        saved.putIfAbsent(List.of(object.apiVersion(), object.kind(), object.namespace(), object.name()), object);
    }

    private static Resource withClaimNames(Resource essentials, Resource template) {
        Set<String> names = Manifests.claimsNamedIn(template);
        return names.isEmpty()
                ? essentials
                : essentials.with(Json.array(names, TextNode::valueOf), "spec", "claimNames");
    }
}
