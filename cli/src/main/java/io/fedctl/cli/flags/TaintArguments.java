package io.fedctl.cli.flags;

import io.fedctl.api.FedctlException;
import io.fedctl.api.taint.TaintChanges;
import java.util.List;

/** The arguments of {@code fedctl taint}, split into those that name objects and those that are taint updates. */
public record TaintArguments(List<String> resources, List<String> taints) {
    /** Splits at the first taint, and refuses a resource after it, or no taint at all. */
    public static TaintArguments split(List<String> arguments) {
        List<String> resources = resourcesIn(arguments);
        List<String> taints = arguments.subList(resources.size(), arguments.size());
        taints.stream().filter(word -> !TaintChanges.isTaint(word)).findFirst().ifPresent(late -> {
            throw new FedctlException("all resources must be specified before taint changes: " + late
                    + "; if that is a taint, give it an effect");
        });
        if (taints.isEmpty() && !resources.isEmpty()) {
            throw new FedctlException(
                    "at least one taint update is required, such as key=value:NoSchedule to add or key- to remove");
        }
        return new TaintArguments(resources, List.copyOf(taints));
    }

    /** The arguments before the first taint. */
    public static List<String> resourcesIn(List<String> arguments) {
        return arguments.stream().takeWhile(word -> !TaintChanges.isTaint(word)).toList();
    }
}
