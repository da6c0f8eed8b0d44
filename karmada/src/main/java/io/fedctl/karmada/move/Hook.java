package io.fedctl.karmada.move;

import io.fedctl.api.impact.Workload;
import io.fedctl.karmada.reconcile.Command;
import java.util.Locale;
import java.util.Set;

/**
 * One call of a user's own step in a move.
 *
 * @param attempt tells this way out or back from an earlier one, since traffic may have been shifted in between
 * @param from the clusters that the workload leaves
 * @param to those that it is on afterwards
 */
public record Hook(
        Point point,
        Workload.Id workload,
        Move.Direction direction,
        boolean back,
        String attempt,
        Set<String> from,
        Set<String> to)
        implements Command {
    /** When in a move it is called. */
    public enum Point {
        BEFORE_MOVE,
        BEFORE_RELEASE,
        /** Not a call for one workload, but a run that goes on with another needs it in the same way. So is the next. */
        TRAFFIC,
        COPY_DATA;

        /** As its flag. */
        @Override
        public String toString() {
            return "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
