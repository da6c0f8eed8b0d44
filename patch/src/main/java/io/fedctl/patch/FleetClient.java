package io.fedctl.patch;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.TaintEdit;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Selector;
import io.fedctl.api.taint.TaintChanges;
import io.fedctl.patch.connect.ConnectionOptions;
import io.fedctl.patch.fleet.ApiServerFleet;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.Selection;
import java.util.List;

/**
 * The door to fedctl for programs.
 *
 * <pre>{@code
 * try (FleetClient fleet = FleetClient.connect()) {
 *     fleet.clusters("foo").taint("gpu=true:NoSchedule").idempotent().apply();
 * }
 * }</pre>
 *
 * It is thread-safe, prints nothing and keeps no history.
 */
public final class FleetClient implements AutoCloseable {
    /** Some objects of a fleet. Nothing is sent until a change to them is applied or tried. */
    public static final class Targets {
        private final Fleet fleet;
        private final Platform platform;
        private final Selection selection;

        private Targets(Fleet fleet, Platform platform, Selection selection) {
            this.fleet = fleet;
            this.platform = platform;
            this.selection = selection;
        }

        /** Adds and removes taints, written as on the command line: {@code key=value:Effect}, {@code key-}. */
        public ChangeRequest taint(String... updates) {
            if (updates.length == 0) {
                throw new FedctlException("at least one taint update is required, such as key=value:NoSchedule");
            }
            TaintChanges changes = TaintChanges.parse(List.of(updates), platform.rules());
            return new ChangeRequest(
                    fleet,
                    selection,
                    (overwrite, idempotent, stamp) -> new TaintEdit(changes, overwrite, idempotent, stamp));
        }

        public ChangeRequest cordon() {
            return new ChangeRequest(
                    fleet,
                    selection,
                    (overwrite, idempotent, stamp) -> platform.cordon().on(stamp));
        }

        public ChangeRequest uncordon() {
            return new ChangeRequest(
                    fleet,
                    selection,
                    (overwrite, idempotent, stamp) -> platform.cordon().off());
        }
    }

    private final Fleet fleet;

    private FleetClient(Fleet fleet) {
        this.fleet = fleet;
    }

    /** Connects to the current context of this process's kubeconfig, as kubectl would. */
    public static FleetClient connect() {
        return of(ApiServerFleet.connect(ConnectionOptions.DEFAULTS));
    }

    /** Sends through an application's own client, which stays open when this is closed. */
    public static FleetClient of(KubernetesClient client) {
        return of(ApiServerFleet.of(client));
    }

    /** Works on any fleet, such as another context or a saved file, and closes it when it is closed itself. */
    public static FleetClient of(Fleet fleet) {
        return new FleetClient(fleet);
    }

    /** Karmada clusters by name. */
    public Targets clusters(String... names) {
        return named(Platforms.KARMADA, names);
    }

    /** The Karmada clusters that a label selector matches, such as {@code env in (prod,canary)}. */
    public Targets clustersMatching(String labels) {
        return matching(Platforms.KARMADA, labels);
    }

    /** Objects of any of the {@link Platforms} by name. */
    public Targets named(Platform platform, String... names) {
        if (names.length == 0) {
            throw new FedctlException("at least one " + platform.type().singular() + " must be named");
        }
        return new Targets(fleet, platform, Selection.named(platform.type(), List.of(names)));
    }

    /** The objects of any of the {@link Platforms} that a label selector matches. */
    public Targets matching(Platform platform, String labels) {
        return new Targets(
                fleet,
                platform,
                new Selection.Matching(platform.type(), Selector.parse(platform.type(), labels, null)));
    }

    @Override
    public void close() {
        fleet.close();
    }
}
