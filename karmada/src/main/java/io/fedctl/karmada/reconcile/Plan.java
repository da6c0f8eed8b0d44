package io.fedctl.karmada.reconcile;

import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.Reader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * What is due. If it has reads, nothing else in it counts: they are answered, and the same state is reconciled again.
 *
 * @param next the phase that follows
 * @param waitingFor all that it waits for, a line each
 * @param timers the conditions that hold now, and since when
 * @param relied the objects whose watch it relies on
 * @param pause how long to let pass before the next look, unless something is stored
 */
public record Plan<R>(
        R next,
        Set<Probe> reads,
        List<Action> actions,
        List<Notice> notices,
        List<String> waitingFor,
        Map<List<Object>, Instant> timers,
        List<Ref> relied,
        Pause pause) {
    /** When to look again. The end of a command cuts any pause short. */
    public enum Pause {
        NONE,
        /** While a workload is stopped, since no watch tells of the members. */
        A_MOMENT,
        UNTIL_THE_FLEET_CHANGES,
        A_SECOND
    }

    /** Reconciles one state. */
    public static <R extends Reconciler<R>> Plan<R> of(R phase, ReconcileContext context) {
        Builder plan = new Builder(context);
        context.state().readingBy(plan);
        R next = phase.reconcile(context, plan);
        return new Plan<>(
                next, plan.reads, plan.actions, plan.notices, plan.waitingFor, plan.timers, plan.relied, plan.pause);
    }

    public <A extends Action> List<A> actions(Class<A> type) {
        return actions.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** Gathers a plan while the rules run. As their {@link Reader}, it asks for whatever has not been answered yet. */
    public static final class Builder implements Reader {
        public static final ReadFailure UNASKED = new ReadFailure(ReadFailure.Type.PENDING, "it is being asked for");

        private final ReconcileContext context;
        private final Set<Probe> reads = new LinkedHashSet<>();
        private final List<Action> actions = new ArrayList<>();
        private final List<Notice> notices = new ArrayList<>();
        private final Map<List<Object>, Instant> timers = new HashMap<>();
        private final List<Ref> relied = new ArrayList<>();
        private List<String> waitingFor = List.of();
        private Pause pause = Pause.NONE;

        private Builder(ReconcileContext context) {
            this.context = context;
        }

        @Override
        public Answer<List<Resource>> read(Probe probe) {
            Answer<List<Resource>> answer = context.answers().get(probe);
            if (answer == null) {
                reads.add(probe);
                return Answer.unreadable(UNASKED);
            }
            return answer;
        }

        /** Says that a condition holds now. One that a plan does not mention starts again. */
        public Timer timer(Object... condition) {
            List<Object> key = List.of(condition);
            Instant since = context.timers().getOrDefault(key, context.now());
            timers.put(key, since);
            return new Timer(since, context.now());
        }

        public void add(Action action) {
            actions.add(action);
        }

        /** Asks for a forecast, whose value is in the next context. */
        public <T> Action.Forecast<T> forecast(Function<Inventory, T> prediction) {
            Action.Forecast<T> forecast = new Action.Forecast<>(prediction);
            add(forecast);
            return forecast;
        }

        /** Asks for a fresh list unless the state is one, and says whether it had to. */
        public boolean relist() {
            boolean needed = !context.view().justListed() || context.view().isStale();
            if (needed) {
                add(new Action.Relist());
                pause(Pause.UNTIL_THE_FLEET_CHANGES);
            }
            return needed;
        }

        public void tell(Notice notice) {
            notices.add(notice);
        }

        public void pause(Pause length) {
            pause = length;
        }

        /** Waits for the fleet to change, and says for what. */
        public void await(List<String> lines) {
            waitingFor = lines;
            pause(Pause.UNTIL_THE_FLEET_CHANGES);
        }

        public void relyOn(Ref object) {
            relied.add(object);
        }
    }
}
