package io.fedctl.karmada.model;

import io.fedctl.api.impact.Eviction;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.Toleration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** When Karmada's taint manager evicts a binding. */
final class TaintManager {
    private TaintManager() {}

    /**
     * Each NoExecute taint picks the first toleration that matches it, and each picked one with a time limit is then
     * timed against every such taint that it matches.
     */
    static Optional<Eviction> eviction(Binding binding, List<Taint> taints, Instant now) {
        List<Taint> evicting = new ArrayList<>(taints);
        evicting.removeIf(taint -> !taint.effect().equals(Effect.NO_EXECUTE));
        if (evicting.isEmpty() || binding.whyNeverEvicted().isPresent()) {
            return Optional.empty();
        }
        List<Eviction> timed = new ArrayList<>();
        for (Taint taint : evicting) {
            Optional<Toleration> picked = binding.appliedTolerations().stream()
                    .filter(each -> each.tolerates(taint))
                    .findFirst();
            if (picked.isEmpty()) {
                return Optional.of(new Eviction(now, taint, null));
            }
            if (picked.get().seconds() != null) {
                evicting.stream()
                        .filter(picked.get()::tolerates)
                        .forEach(each -> timed.add(Eviction.after(picked.get(), each, now)));
            }
        }
        return Eviction.earliest(timed.stream());
    }
}
