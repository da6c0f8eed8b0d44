package io.fedctl.karmada.move;

import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.Probe;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What is due. If it has probes, nothing else in it counts: they are answered, and the same state is reconciled again.
 *
 * @param writes at most one to a binding, in any order; any of them may be left out
 * @param cordons the clusters to close again
 * @param hooks the calls that should be running
 * @param problems what keeps the operation from succeeding
 * @param queued how many moves have yet to start
 * @param objection why the operation no longer makes sense at all
 */
public record Plan(
        Set<Probe> probes,
        List<Write> writes,
        Set<String> cordons,
        List<Hook> hooks,
        List<Note> waits,
        List<Note> problems,
        int queued,
        Optional<Cause> objection,
        Memory memory) {
    /**
     * A change of one binding, locked to the version that it was decided on.
     *
     * @param remarks what the user is told once it is stored
     */
    public record Write(Binding binding, Resource after, List<Cause> remarks) {
        /** Whether it is to the status subresource. A write changes either that or the rest. */
        public boolean isOfStatus() {
            return !after.at("status").equals(binding.resource().at("status"));
        }
    }

    /** Something about one binding. */
    public record Note(Workload.Id workload, Cause cause) {
        @Override
        public String toString() {
            return workload + " " + cause.text();
        }
    }

    /** Whether there is nothing left to do or to wait for. */
    public boolean isFinal() {
        return probes.isEmpty() && writes.isEmpty() && waits.isEmpty();
    }
}
