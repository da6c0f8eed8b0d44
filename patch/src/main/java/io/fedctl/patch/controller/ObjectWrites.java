package io.fedctl.patch.controller;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.ActionResult;
import io.fedctl.karmada.reconcile.Observations;
import io.fedctl.kube.ApiException;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.write.FleetWriter;
import java.util.List;
import java.util.Optional;

/** Writes the fences, claims and mover Pods of a copy. They have no lock in common with their binding, so that is read first. */
record ObjectWrites(FleetWriter writer, Observations observations) {
    /** Says whether anything was stored. One that fails for a reason that may pass is decided anew at the next look. */
    boolean write(List<Action.WriteObject> writes) {
        List<Optional<ApiException>> failures =
                writer.scheduler().map(writes, RunOptions.DEFAULTS.parallel(), this::send);
        for (int i = 0; i < writes.size(); i++) {
            String key = writes.get(i).key();
            failures.get(i)
                    .filter(failure ->
                            failure.kind() == ApiException.Kind.REFUSED || failure.kind() == ApiException.Kind.NO_API)
                    .ifPresent(failure -> observations.add(new ActionResult.ObjectRejected(key, failure.getMessage())));
        }
        return failures.contains(Optional.<ApiException>empty());
    }

    private Optional<ApiException> send(Action.WriteObject write) {
        Binding decidedOn = write.binding();
        Fleet fleet = write.member().isEmpty() ? writer.fleet() : writer.fleet().member(write.member());
        try {
            if (!CopyRecord.of(new Binding(writer.fleet().get(decidedOn.ref()))).equals(CopyRecord.of(decidedOn))) {
                throw new ApiException(ApiException.Kind.CONFLICT, decidedOn.id() + " has moved on");
            }
            writer.fence().run();
            Resource before = write.before();
            Resource after = write.after();
            if (after == null) {
                fleet.delete(write.ref(), requireNonNull(before).uid(), false);
            } else if (before == null) {
                fleet.create(write.ref(), after);
            } else {
                fleet.update(write.ref(), after, false);
            }
            return Optional.empty();
        } catch (ApiException e) {
            return Optional.of(e);
        }
    }
}
