package io.fedctl.patch.controller;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.ActionResult;
import io.fedctl.karmada.reconcile.Observations;
import io.fedctl.kube.ApiException;
import io.fedctl.patch.merge.MergePatch;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.write.FleetWriter;
import io.fedctl.patch.write.PlannedWrite;
import io.fedctl.patch.write.WriteResult;
import java.util.List;
import java.util.Optional;

/** Writes the steps of moves, each locked to the version of the binding that it was decided on. */
final class BindingWriter {
    private final FleetWriter writer;
    private final FleetCache cache;
    private final Observations observations;
    private final MoveLog log;
    private Optional<String> unanswered = Optional.empty();

    BindingWriter(FleetWriter writer, FleetCache cache, Observations observations, MoveLog log) {
        this.writer = writer;
        this.cache = cache;
        this.observations = observations;
        this.log = log;
    }

    /** The error of the last write, if that may land yet. */
    Optional<String> unanswered() {
        return unanswered;
    }

    /** Says whether anything was stored. */
    boolean write(List<Action.WriteBinding> writes) {
        if (writes.isEmpty()) {
            return false;
        }
        log.beforeWriting();
        cache.age();
        List<WriteResult> results = writer.scheduler().map(writes, RunOptions.DEFAULTS.parallel(), this::send);
        // A write in the wrong dialect is refused, so that is no failure while the right one has yet to be learnt.
        boolean guessed = results.stream().anyMatch(WriteResult.GivenUp.class::isInstance) && cache.learnDialect();
        boolean stored = false;
        for (int i = 0; i < results.size(); i++) {
            stored |= settle(writes.get(i), results.get(i), guessed);
        }
        return stored;
    }

    private WriteResult send(Action.WriteBinding write) {
        Binding binding = write.binding();
        if (!write.isOfStatus()) {
            return writer.forOneObject(false)
                    .write(PlannedWrite.of(
                            binding.ref(), Change.of(binding.resource(), write.after(), Result.CONFIGURED)));
        }
        try {
            writer.fence().run();
            return new WriteResult.Stored(writer.fleet().patchStatus(binding.ref(), statusPatch(write), false));
        } catch (ApiException e) {
            return e.kind() == ApiException.Kind.CONFLICT
                    ? new WriteResult.Overtaken(binding.resource())
                    : new WriteResult.GivenUp(
                            e.kind() == ApiException.Kind.REFUSED ? Result.FAILED : Result.UNKNOWN,
                            e.getMessage(),
                            false);
        }
    }

    /** A write that was not answered may land yet. It is locked, so the next look either shows it or can safely make it again. */
    private boolean settle(Action.WriteBinding write, WriteResult result, boolean guessed) {
        Binding binding = write.binding();
        if (result instanceof WriteResult.GivenUp givenUp) {
            if (givenUp.result() == Result.UNKNOWN || givenUp.serverFault() || guessed) {
                unanswered = Optional.of(givenUp.error());
                observations.interrupt();
            } else if (!writer.cancellation().isCancelled() && exists(binding)) {
                observations.add(new ActionResult.BindingRejected(binding.key(), givenUp.error()));
            }
        }
        result.written().ifPresent(stored -> {
            unanswered = Optional.empty();
            cache.wrote(binding.ref(), stored);
            log.wrote(write);
        });
        return result.written()
                .filter(stored ->
                        !stored.resourceVersion().equals(binding.resource().resourceVersion()))
                .isPresent();
    }

    private boolean exists(Binding binding) {
        try {
            writer.fleet().get(binding.ref());
            return true;
        } catch (ApiException e) {
            return e.kind() != ApiException.Kind.NOT_FOUND;
        }
    }

    /** A {@link MergePatch} leaves the status out. */
    private static ObjectNode statusPatch(Action.WriteBinding write) {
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
