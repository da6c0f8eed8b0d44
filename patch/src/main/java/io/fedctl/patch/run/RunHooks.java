package io.fedctl.patch.run;

import io.fedctl.api.gate.Refusal;
import io.fedctl.api.report.Report;
import io.fedctl.patch.history.Archive;
import io.fedctl.patch.move.MoveEvent;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A listener that also has a say in a run, as the command line does. A run with any other listener goes unsupervised.
 * @param archive null if the run keeps no history
 * @param user null if nobody will see the Report's user
 * @param approval null unless the run carries one out
 * @param confirmation is shown the planned change before the first write, and may decline it; null to ask nobody
 * @param refusals is told why, when a run ends refused
 */
public record RunHooks(
        RunContext.Listener listener,
        @Nullable Archive archive,
        @Nullable ServerUser user,
        Report.@Nullable Approval approval,
        @Nullable Predicate<Report> confirmation,
        Consumer<Refusal> refusals)
        implements RunContext.Listener {
    public static Optional<RunHooks> of(RunContext context) {
        return context.listener() instanceof RunHooks hooks ? Optional.of(hooks) : Optional.empty();
    }

    /** A context whose run is held to an approval. One that is bound to an approval already stays as it is. */
    public static RunContext boundTo(Report.Approval approval, RunContext context) {
        RunHooks hooks =
                of(context).orElseGet(() -> new RunHooks(context.listener(), null, null, null, null, refusal -> {}));
        return hooks.approval() != null
                ? context
                : new RunContext(
                        context.fleet(),
                        context.clock(),
                        context.cancellation(),
                        context.history(),
                        new RunHooks(
                                hooks.listener(),
                                hooks.archive(),
                                hooks.user(),
                                approval,
                                hooks.confirmation(),
                                hooks.refusals()));
    }

    @Override
    public void progress(int done, int total) {
        listener.progress(done, total);
    }

    @Override
    public void status(String message) {
        listener.status(message);
    }

    @Override
    public void warning(String message) {
        listener.warning(message);
    }

    @Override
    public void waiting(List<String> lines) {
        listener.waiting(lines);
    }

    @Override
    public void move(MoveEvent event) {
        listener.move(event);
    }
}
