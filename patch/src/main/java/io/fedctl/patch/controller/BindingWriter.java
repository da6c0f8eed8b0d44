package io.fedctl.patch.controller;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.TaskDialect;
import io.fedctl.karmada.move.Plan;
import io.fedctl.kube.ApiException;
import io.fedctl.patch.concurrent.Parallel;
import io.fedctl.patch.merge.MergePatch;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.write.ObjectWriter;
import io.fedctl.patch.write.PlannedWrite;
import io.fedctl.patch.write.WriteResult;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Writes the steps of moves, each locked to the version of the binding that it was decided on. */
record BindingWriter(RunContext context) {

    /** Why this account or this server cannot hand these bindings over; empty if it can. Nothing is written. */
    Optional<String> obstacle(Collection<Binding> bindings) {
        if (!bindings.isEmpty()
                && context.fleet()
                        .openApi(Binding.TYPES.get(0))
                        .match(schema -> TaskDialect.of(schema).isEmpty(), () -> false, failure -> false)) {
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

    WriteResult write(Plan.Write write) {
        Binding binding = write.binding();
        if (!write.isOfStatus()) {
            return new ObjectWriter(context, false)
                    .write(PlannedWrite.of(
                            binding.ref(), Change.of(binding.resource(), write.after(), Result.CONFIGURED)));
        }
        try {
            return new WriteResult.Stored(context.fleet().patchStatus(binding.ref(), statusPatch(write), false));
        } catch (ApiException e) {
            return e.kind() == ApiException.Kind.CONFLICT
                    ? new WriteResult.Overtaken(binding.resource())
                    : new WriteResult.GivenUp(
                            e.kind() == ApiException.Kind.REFUSED ? Result.FAILED : Result.UNKNOWN,
                            e.getMessage(),
                            false);
        }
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

    /** A {@link MergePatch} leaves the status out. */
    private static ObjectNode statusPatch(Plan.Write write) {
        Resource before = write.binding().resource();
        ObjectNode patch = Json.object();
        patch.putObject("metadata").put("resourceVersion", before.resourceVersion());
        ObjectNode status = patch.putObject("status");
        write.after()
                .at("status")
                .propertyStream()
                .filter(field -> !field.getValue().equals(before.at("status", field.getKey())))
                .forEach(field -> status.set(field.getKey(), field.getValue()));
        return patch;
    }
}
