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

/** A kind of object that carries taints, with all that fedctl must know of the system behind it. */
public final class Platform {
    /** A column that {@code get} shows for this platform. */
    public record Column(String heading, boolean wide, Function<Resource, String> value) {}

    /**
     * What the platform's objects are called.
     *
     * @param server what a server that has them is, as in "a Karmada control plane"
     * @param aliasLabel a label that finds an object when its name does not
     */
    record Names(
            String server,
            List<String> shortNames,
            @Nullable String aliasLabel) {}

    /** How the platform's objects report their state. */
    record Status(BiFunction<Resource, Instant, String> readiness, List<Column> columns) {}

    private final ResourceType type;
    private final Names names;
    private final TaintRules rules;
    private final Cordon cordon;
    private final PolicyRules policies;

    private final Status status;

    Platform(ResourceType type, Names names, TaintRules rules, Cordon cordon, PolicyRules policies, Status status) {
        this.type = type;
        this.names = names;
        this.rules = rules;
        this.cordon = cordon;
        this.policies = policies;

        this.status = status;
    }

    public ResourceType type() {
        return type;
    }

    public TaintRules rules() {
        return rules;
    }

    public Cordon cordon() {
        return cordon;
    }

    /** The cordon, if the platform's clusters can also be drained. */
    public Optional<Cordon.ByTaint> drainableCordon() {
        return cordon instanceof Cordon.ByTaint byTaint && byTaint.drain() != null
                ? Optional.of(byTaint)
                : Optional.empty();
    }

    public PolicyRules policies() {
        return policies;
    }

    /** What a server that has this type is, as in "a Karmada control plane". */
    public String server() {
        return names.server();
    }

    /** The value by which an object is found, in any letter case, when no object has the name asked for. */
    private Optional<String> alias(Resource object) {
        return aliasLabel().map(label -> object.labels().get(label));
    }

    public Optional<String> aliasLabel() {
        return Optional.ofNullable(names.aliasLabel());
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
            throw new FedctlException(Words.quote(name) + " is the " + names.aliasLabel() + " of " + found.size() + " "
                    + type.plural() + ": "
                    + Words.some(found.stream().map(Resource::name).toList()) + "; give the " + type.singular()
                    + "'s name instead");
        }
        return found.stream().findFirst();
    }

    /** {@code True}, {@code False} or {@code Unknown}. */
    public String readiness(Resource object, Instant now) {
        String ready = status.readiness().apply(object, now);
        return ready.isEmpty() ? "Unknown" : ready;
    }

    public List<Column> columns() {
        return status.columns();
    }

    List<String> shortNames() {
        return names.shortNames();
    }

    @Override
    public String toString() {
        return rules.platform();
    }
}
