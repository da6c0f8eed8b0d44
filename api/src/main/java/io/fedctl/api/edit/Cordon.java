package io.fedctl.api.edit;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.resource.Node;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.Taintable;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintChanges;
import io.fedctl.api.taint.TaintRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a platform keeps new work off an object while the present work stays. Both edits are idempotent. */
public sealed interface Cordon {
    boolean isOn(Resource object);

    Edit on(TaintAttribution attribution);

    Edit off();

    /**
     * A cordon that is a taint.
     *
     * @param drain the taint that empties a cordoned cluster, which uncordoning removes too
     */
    record ByTaint(TaintRules rules, Taint taint, @Nullable Taint drain) implements Cordon {
        @Override
        public boolean isOn(Resource object) {
            return object.taints().stream().anyMatch(present -> marks(taint, present));
        }

        @Override
        public Edit on(TaintAttribution attribution) {
            return adding(List.of(taint), attribution, Result.CORDONED);
        }

        @Override
        public Edit off() {
            return object -> {
                List<Taint> kept = object.taints().stream()
                        .filter(present -> !marks(taint, present) && (drain == null || !marks(drain, present)))
                        .toList();
                return Notes.track(
                        Change.of(object, Taintable.of(object).withTaints(kept), Result.UNCORDONED),
                        TaintAttribution.NONE,
                        List.of());
            };
        }

        /** Cordons and adds the drain taint. */
        public Edit drain(TaintAttribution attribution) {
            return adding(List.of(requireNonNull(drain), taint), attribution, Result.TAINTED);
        }

        private Edit adding(List<Taint> wanted, TaintAttribution attribution, Result result) {
            return object -> {
                List<Taint> present = object.taints().stream()
                        .filter(each -> wanted.stream().anyMatch(mark -> marks(mark, each)))
                        .toList();
                List<Taint> missing = wanted.stream()
                        .filter(mark -> present.stream().noneMatch(each -> marks(mark, each)))
                        .toList();
                List<Taint> askedAgain = SharedCordons.isOfRoll(attribution) ? List.of() : present;
                Edit add = new TaintEdit(new TaintChanges(rules, missing, List.of()), false, true, attribution);
                Change change = Notes.askAgain(add.apply(object), attribution, askedAgain);
                Change worded = change.needsWrite() ? change.withResult(result) : change;
                return askedAgain.stream()
                        .filter(each -> marks(taint, each) && !each.effect().equals(Effect.NO_EXECUTE))
                        .findFirst()
                        .map(cordon -> SharedCordons.join(worded, cordon, attribution))
                        .orElse(worded);
            };
        }

        private boolean marks(Taint mark, Taint present) {
            return mark.sameKeyAndEffect(present) && rules.collide(mark, present);
        }
    }

    /** A cordon that is a node's {@code spec.unschedulable}. */
    record ByField() implements Cordon {
        @Override
        public boolean isOn(Resource object) {
            return new Node(object).unschedulable();
        }

        @Override
        public Edit on(TaintAttribution attribution) {
            return node -> {
                Change cordoned = Notes.track(
                        Change.of(node, new Node(node).withUnschedulable(true), Result.CORDONED),
                        attribution,
                        List.of());
                Change change = Notes.askAgain(cordoned, attribution, List.of(Node.CORDON));
                return change.needsWrite() ? change.withResult(Result.CORDONED) : change;
            };
        }

        @Override
        public Edit off() {
            return node -> Notes.track(
                    Change.of(node, new Node(node).withUnschedulable(false), Result.UNCORDONED),
                    TaintAttribution.NONE,
                    List.of());
        }
    }
}
