package io.fedctl.api.platform;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Cordon;
import io.fedctl.api.edit.PolicyRules;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.taint.TaintRules;
import io.fedctl.api.text.Words;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A kind of object that carries taints, with all that fedctl must know of the system behind it.
 *
 * @param server what a server that has this type is, as in "a Karmada control plane"
 * @param aliasLabel a label that finds an object when its name does not
 * @param readyStatus as {@link #readiness}, but empty where the object does not say
 */
public record Platform(
        ResourceType type,
        String server,
        List<String> shortNames,
        Optional<String> aliasLabel,
        TaintRules rules,
        Cordon cordon,
        PolicyRules policies,
        BiFunction<Resource, Instant, String> readyStatus,
        List<Column> columns) {
    /** A column that {@code get} shows for this platform. */
    public record Column(String heading, boolean wide, Function<Resource, String> value) {
        /** One that only wide output has, of the text at a path. */
        static Column wideAt(String heading, String... path) {
            return new Column(heading, true, object -> object.text(path));
        }
    }

    /** The cordon, if the platform's clusters can also be drained. */
    public Optional<Cordon.ByTaint> drainableCordon() {
        return cordon instanceof Cordon.ByTaint byTaint && byTaint.drain() != null
                ? Optional.of(byTaint)
                : Optional.empty();
    }

    /** The value by which an object is found, in any letter case, when no object has the name asked for. */
    public Optional<String> alias(Resource object) {
        return aliasLabel.map(label -> object.labels().get(label));
    }

    /** The objects that a name stands for: the one with that name or, failing that, those with that alias. */
    public List<Resource> find(String name, Collection<Resource> objects) {
        List<Resource> named =
                objects.stream().filter(object -> object.name().equals(name)).toList();
        return named.isEmpty() ? findByAlias(name, objects) : named;
    }

    public List<Resource> findByAlias(String name, Collection<Resource> objects) {
        return objects.stream()
                .filter(object -> alias(object).filter(name::equalsIgnoreCase).isPresent())
                .toList();
    }

    /** The one object among those found for a name; empty if there is none, and an error if there are several. */
    public Optional<Resource> only(String name, List<Resource> found) {
        if (found.size() > 1) {
            throw new FedctlException(
                    Words.quote(name) + " is the " + aliasLabel.orElse("name") + " of " + found.size() + " "
                            + type.plural() + ": "
                            + Words.some(found.stream().map(Resource::name).toList()) + "; give the " + type.singular()
                            + "'s name instead");
        }
        return found.stream().findFirst();
    }

    /** {@code True}, {@code False} or {@code Unknown}. */
    public String readiness(Resource object, Instant now) {
        String ready = readyStatus.apply(object, now);
        return ready.isEmpty() ? "Unknown" : ready;
    }

    // Written out because a record's own are linked at first use, which costs every command 80 ms.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Platform that && type.equals(that.type);
    }

    @Override
    public int hashCode() {
        return type.hashCode();
    }

    @Override
    public String toString() {
        return rules.platform();
    }
}
