import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Report;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.move.RollOptions;
import java.time.Duration;

/**
 * Rolls the clusters that a label selector matches. Run it again with the same ticket to go on after a failure.
 *
 * <pre>java -cp cli/target/fedctl.jar examples/library/RollFleet.java env=staging CHG-1234</pre>
 */
public final class RollFleet {
    public static void main(String[] args) {
        if (args.length != 2) {
            System.err.println("usage: RollFleet LABELS TICKET");
            System.exit(1);
        }
        RollOptions options = RollOptions.DEFAULTS
                .withSoak(Duration.ofSeconds(1))
                .withCheck(cluster -> System.out.println("checking " + cluster))
                .withEvents(
                        event -> System.err.println(event.cluster() + " " + event.phase() + " " + event.waitingFor()));
        try (FleetClient fleet = FleetClient.connect()) {
            Report report = fleet.clustersMatching(args[0])
                    .roll(options, RollFleet::upgrade)
                    .reason(args[1])
                    .apply();
            report.changes().forEach(change -> System.out.println(change.ref() + " " + change.result()));
        } catch (FedctlException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    /** Your maintenance goes here. The cluster is drained by now, and stays so if this throws. */
    private static void upgrade(String cluster) {
        System.out.println("upgrading " + cluster);
    }
}
