package io.fedctl.api.edit;

import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintPattern;
import io.fedctl.api.taint.TaintRules;
import io.fedctl.api.taint.Toleration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds, updates and removes the tolerations of a policy. It is idempotent.
 *
 * @param path where the policy keeps them
 */
public record TolerationEdit(List<String> path, List<Toleration> additions, List<TaintPattern> removals)
        implements Edit {

    /** Parses arguments of the form {@code KEY[=VALUE][:EFFECT][-]}, whose additions all get the same time limit. */
    public static TolerationEdit parse(
            List<String> arguments, @Nullable Long seconds, TaintRules rules, PolicyRules policy) {
        Set<Toleration> additions = new LinkedHashSet<>();
        List<TaintPattern> removals = new ArrayList<>();
        for (String argument : arguments) {
            if (argument.endsWith("-")) {
                removals.add(TaintPattern.parse(argument.substring(0, argument.length() - 1), rules));
            } else {
                additions.add(Toleration.of(TaintPattern.parse(argument, rules), seconds));
            }
        }
        if (seconds != null && additions.isEmpty()) {
            throw new FedctlException("--seconds applies to a toleration that is added, and there is none");
        }
        for (Toleration addition : additions) {
            if (seconds != null && !policy.timedEffects().contains(addition.effect())) {
                throw new FedctlException("on " + rules.platform() + ", --seconds needs an effect that evicts; write "
                        + addition.key() + ":" + policy.timedEffects().get(0));
            }
            if (removals.stream().anyMatch(removal -> removes(removal, addition))) {
                throw new FedctlException(
                        "can not both add and remove the toleration " + addition.forever() + " in the same command");
            }
        }
        return new TolerationEdit(policy.tolerationPath(), List.copyOf(additions), List.copyOf(removals));
    }

    /** New and updated tolerations go first, because Karmada times a taint by the first one that matches. */
    @Override
    public Change apply(Resource policy) {
        List<Toleration> current = policy.tolerations(path);
        List<Toleration> fresh = additions.stream()
                .filter(addition -> !current.contains(addition))
                .toList();
        Stream<Toleration> kept = current.stream()
                .filter(present ->
                        fresh.stream().noneMatch(addition -> addition.forever().equals(present.forever())))
                .filter(present -> removals.stream().noneMatch(removal -> removes(removal, present)));
        return Change.of(
                policy,
                policy.withTolerations(path, Stream.concat(fresh.stream(), kept).toList()),
                Result.CONFIGURED);
    }

    private static boolean removes(TaintPattern removal, Toleration toleration) {
        return removal.matches(new Taint(toleration.key(), toleration.value(), new Effect(toleration.effect())))
                && (removal.value() == null || !toleration.isExists());
    }
}
