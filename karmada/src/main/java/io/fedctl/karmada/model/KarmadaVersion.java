package io.fedctl.karmada.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Words;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A minor version of Karmada, and how it differs from the others.
 *
 * @param assumed whether nothing told it, so that it is only the default
 */
public record KarmadaVersion(int minor, boolean assumed) {
    public static final KarmadaVersion ASSUMED = new KarmadaVersion(18, true);

    private static final int OLDEST_MODELLED = 14;
    private static final int NEWEST_MODELLED = 19;
    private static final Pattern WRITTEN = Pattern.compile("v?1\\.([0-9]{1,3})(\\.[0-9]+(-[0-9A-Za-z.-]+)?)?");

    /** Reads {@code v1.18}, {@code 1.18} or {@code v1.18.2}. */
    public static KarmadaVersion parse(String text) {
        Matcher written = WRITTEN.matcher(text);
        if (!written.matches()) {
            throw new FedctlException("invalid Karmada version " + Words.quote(text) + "; write it as v1.18");
        }
        return new KarmadaVersion(Integer.parseInt(written.group(1)), false);
    }

    /**
     * No API states the version. The aggregated API server does publish that of the Kubernetes libraries in it, and
     * the two releases that share one differ in the binding's schema.
     */
    public static KarmadaVersion of(Inventory fleet) {
        Optional<String> stated = fleet.statedVersion();
        if (stated.isPresent()) {
            return parse(stated.get());
        }
        Matcher libraries = WRITTEN.matcher(
                published(fleet, Cluster.TYPE).at("/info/version").asText());
        if (!libraries.matches()) {
            return ASSUMED;
        }
        int kubernetes = Integer.parseInt(libraries.group(1));
        if (kubernetes != 35) {
            return new KarmadaVersion(kubernetes - (kubernetes < 35 ? 18 : 17), false);
        }
        JsonNode schema = published(fleet, Binding.TYPES.get(0));
        return schema.isMissingNode()
                ? ASSUMED
                : new KarmadaVersion(schema.findValue("overflowAffinities") == null ? 17 : 18, false);
    }

    /** Without the document the version is {@link #ASSUMED}, which every prediction then says. */
    private static JsonNode published(Inventory fleet, ResourceType type) {
        return fleet.openApi(type)
                .match(document -> document, MissingNode::getInstance, failure -> MissingNode.getInstance());
    }

    /** As {@code v1.18}; empty if it is only assumed. */
    public Optional<String> ifKnown() {
        return assumed ? Optional.empty() : Optional.of(toString());
    }

    public boolean isTooOld() {
        return minor < OLDEST_MODELLED;
    }

    /** Before, replicas were rounded down by weight, and a workload scaled to zero was placed like a ConfigMap. */
    public boolean dividesByWebster() {
        return minor >= 16;
    }

    /** Before, {@code zone In} needed all of a cluster's zones to be listed. */
    boolean matchesAnyZone() {
        return minor >= 18;
    }

    /** Before, a request for a resource that the node grades lack fell back to the cluster's summary. */
    boolean simulatesNodes() {
        return minor >= 18;
    }

    public boolean rebalancesFromFirstAffinity() {
        return minor >= 19;
    }

    /** What a prediction of where workloads move assumes about this version. */
    public Optional<String> caveat() {
        if (assumed) {
            return Optional.of(
                    "Assumes Karmada " + this + ", as the version cannot be told; --karmada-version names another.");
        }
        if (minor > NEWEST_MODELLED) {
            return Optional.of("Karmada " + this + " is newer than this fedctl, which takes it to schedule as v1."
                    + NEWEST_MODELLED + " does.");
        }
        return dividesByWebster() || isTooOld()
                ? Optional.empty()
                : Optional.of(
                        "Karmada " + this + " breaks ties by chance, so a cluster may get one replica more or fewer.");
    }

    @Override
    public String toString() {
        return "v1." + minor;
    }
}
