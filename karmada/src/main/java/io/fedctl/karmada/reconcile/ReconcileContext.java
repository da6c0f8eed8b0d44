package io.fedctl.karmada.reconcile;

import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Probe;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that a reconciler may go by.
 *
 * @param elapsed since the operation began, by a clock that nobody sets
 * @param timers since when each condition has held, as far as this process has seen it without a break
 * @param answers those to the reads that this state's plan has asked for
 * @param running the commands that have been started, and have not ended
 * @param results what has come of earlier plans since the last look
 */
public record ReconcileContext(
        FleetState state,
        Duration elapsed,
        View view,
        Map<List<Object>, Instant> timers,
        Map<Probe, Answer<List<Resource>>> answers,
        Set<Command> running,
        List<ActionResult> results) {
    /**
     * How far the state can be trusted.
     *
     * @param justListed whether it was listed after the last write, with no wait since
     * @param whyStale why the watch may be behind; empty while it is being kept up to date
     * @param unanswered the error of the last write, if that may land yet
     */
    public record View(boolean justListed, Optional<String> whyStale, Optional<String> unanswered) {
        public static final View JUST_LISTED = new View(true, Optional.empty(), Optional.empty());

        public boolean isStale() {
            return whyStale.isPresent();
        }

        /** The words that end an error which rests on the state. */
        public String caveat() {
            return whyStale.or(() -> unanswered)
                    .map(why -> ". This may be out of date: " + why)
                    .orElse("");
        }
    }

    public Instant now() {
        return state.now();
    }

    /** Whether a timeout that began when {@code since} had elapsed is over. One of zero never is. */
    public boolean isPast(Duration since, Duration timeout) {
        return !timeout.isZero() && elapsed.compareTo(since.plus(timeout)) >= 0;
    }

    public <T extends ActionResult> Stream<T> results(Class<T> type) {
        return results.stream().filter(type::isInstance).map(type::cast);
    }

    /** Why the run is called off; empty if it is not. An alarm is in every context from then on. */
    public Optional<Cause> alarm() {
        return results(ActionResult.Alarm.class).map(ActionResult.Alarm::why).findFirst();
    }

    public boolean isInterrupted() {
        return results.contains(new ActionResult.Interruption());
    }

    /** Why the last plan's edit of a cluster failed; empty if it did not. */
    public Optional<String> rejectionOf(String cluster) {
        return results(ActionResult.ClusterRejected.class)
                .filter(each -> each.cluster().equals(cluster))
                .map(ActionResult.ClusterRejected::error)
                .findFirst();
    }

    /** The value of a forecast that the last plan asked for. */
    @SuppressWarnings("unchecked") // A result is made only by running its own forecast.
    public <T> T valueOf(Action.Forecast<T> forecast) {
        return (T) results(ActionResult.Forecasted.class)
                .filter(each -> each.forecast().equals(forecast))
                .findFirst()
                .orElseThrow()
                .value();
    }
}
