package io.fedctl.karmada.roll;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Notice;
import io.fedctl.karmada.reconcile.Plan;
import io.fedctl.karmada.reconcile.ReconcileContext;
import io.fedctl.karmada.reconcile.Reconciler;
import io.fedctl.karmada.reconcile.Timer;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Waits until nobody drives a roll, which takes a while if a driver has died. It goes by its own readings and its own clock,
 * never by the holder's, and fails if a driver shows that it lives.
 *
 * @param since when the first reading was answered
 * @param asked when the latest was requested
 */
public record LeaseTakeover(
        Roll first, Instant since, Roll latest, Instant asked, Optional<Action.Forecast<Roll>> reading)
        implements Reconciler<LeaseTakeover> {
    public static LeaseTakeover begin(Roll first, Instant now) {
        return new LeaseTakeover(first, now, first, now, Optional.empty());
    }

    @Override
    public LeaseTakeover reconcile(ReconcileContext context, Plan.Builder plan) {
        if (reading.isEmpty()) {
            if (latest == first) {
                plan.tell(
                        new Notice.Status(holder(first) + " holds the roll's lease; watching for a renewal, for up to "
                                + Durations.format(Lease.TAKEN_OVER_AFTER)));
            }
            Action.Forecast<Roll> next = plan.forecast(fleet -> Roll.read(first.reason(), fleet));
            return new LeaseTakeover(first, since, latest, context.now(), Optional.of(next));
        }
        Roll read = context.valueOf(reading.get());
        if (read.lease().isPresent() && !signsOfLife(first).equals(signsOfLife(read))) {
            throw new FedctlException("the roll " + Words.quote(read.reason()) + " is being driven by " + holder(read)
                    + ", and is " + read.progress() + ". Follow it with fedctl status, or stop that process first");
        }
        plan.pause(Plan.Pause.A_SECOND);
        return new LeaseTakeover(first, since, read, asked, Optional.empty());
    }

    @Override
    public LeaseTakeover stop(FedctlException cause, Consumer<Action> lastWrites) {
        throw cause;
    }

    @Override
    public boolean hasEnded() {
        return reading.isEmpty()
                && (latest.lease().isEmpty() || new Timer(since, asked).hasLasted(Lease.TAKEN_OVER_AFTER));
    }

    @Override
    public boolean watchesFleet() {
        return false;
    }

    private static String holder(Roll roll) {
        return roll.lease().orElseThrow().holder();
    }

    private static List<List<Object>> signsOfLife(Roll roll) {
        return roll.records().values().stream()
                .map(record -> List.<Object>of(record.driver(), record.lease(), record.phase()))
                .toList();
    }
}
