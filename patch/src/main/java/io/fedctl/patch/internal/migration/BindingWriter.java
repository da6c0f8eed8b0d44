package io.fedctl.patch.internal.migration;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.TaskDialect;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.patch.connect.ApiException;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.internal.ObjectWriter;
import io.fedctl.patch.run.internal.Parallel;
import io.fedctl.patch.run.internal.PlannedWrite;
import io.fedctl.patch.run.internal.WriteResult;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Writes the steps of moves, each locked to the version of the binding that it was decided on. */
record BindingWriter(RunContext context) {
    private static final String[] AFFINITY = {"status", "schedulerObservingAffinityName"};

    /** Why this account or this server cannot hand these bindings over; empty if it can. Nothing is written. */
    Optional<String> obstacle(Collection<Binding> bindings) {
        if (!bindings.isEmpty()
                && TaskDialect.of(context.fleet().openApi(Binding.TYPES.get(0))).isEmpty()) {
            return Optional.of("this Karmada's bindings cannot hold an eviction task");
        }
        Collection<Binding> samples = bindings.stream()
                .collect(toMap(
                        each -> List.of(
                                each.resource().namespace(), each.currentTerm().isEmpty()),
                        each -> each,
                        (first, second) -> first))
                .values();
        return Parallel.map(List.copyOf(samples), RunOptions.DEFAULTS.parallel(), this::refusal).stream()
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** The scheduler accepts an earlier affinity's clusters only once the status names it, so that goes first. */
    WriteResult write(Binding binding, Resource edited) {
        Resource before = binding.resource();
        if (edited.at(AFFINITY).equals(before.at(AFFINITY))) {
            return writeSpec(binding.ref(), before, edited);
        }
        try {
            Resource named = setAffinity(binding.ref(), before, edited.text(AFFINITY));
            WriteResult result = writeSpec(
                    binding.ref(),
                    named,
                    edited.with(named.at("metadata"), "metadata")
                            .with(edited.at("metadata").get("annotations"), "metadata", "annotations"));
            // Under an affinity that its clusters do not match, the scheduler would move it with nothing held.
            if (result instanceof WriteResult.GivenUp givenUp && givenUp.result() != Result.UNKNOWN) {
                setAffinity(binding.ref(), named, before.text(AFFINITY));
            }
            return result;
        } catch (ApiException e) {
            return e.kind() == ApiException.Kind.CONFLICT
                    ? new WriteResult.Overtaken(context.fleet().get(binding.ref()))
                    : new WriteResult.GivenUp(Result.FAILED, e.getMessage(), false);
        }
    }

    private WriteResult writeSpec(Ref ref, Resource before, Resource after) {
        return new ObjectWriter(context, false)
                .write(PlannedWrite.of(ref, Change.of(before, after, Result.CONFIGURED)));
    }

    private Resource setAffinity(Ref ref, Resource binding, String name) {
        ObjectNode patch = Json.object();
        patch.putObject("metadata").put("resourceVersion", binding.resourceVersion());
        patch.putObject(AFFINITY[0]).put(AFFINITY[1], name);
        return context.fleet().patchStatus(ref, patch, false);
    }

    private Optional<String> refusal(Binding binding) {
        try {
            context.fleet().patch(binding.ref(), Json.object(), true);
            if (!binding.currentTerm().isEmpty()) {
                context.fleet().patchStatus(binding.ref(), Json.object(), true);
            }
            return Optional.empty();
        } catch (ApiException e) {
            return e.kind() == ApiException.Kind.REFUSED
                    ? Optional.of("this account may not patch bindings (" + e.getMessage() + ")")
                    : Optional.empty();
        }
    }
}
