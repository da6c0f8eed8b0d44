import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Gate;
import io.fedctl.patch.FleetClient;

/**
 * Taints a cluster of the current kubeconfig context, unless that would strand a workload. In Maven, depend on
 * {@code io.fedctl:fedctl-patch}; in a checkout, run:
 *
 * <pre>java -cp cli/target/fedctl.jar examples/library/TaintCluster.java foo gpu=true:NoSchedule</pre>
 */
public final class TaintCluster {
    private TaintCluster() {}

    public static void main(String[] args) {
        if (args.length != 2) {
            fail("usage: TaintCluster CLUSTER TAINT");
        }
        try (FleetClient fleet = FleetClient.connect()) {
            fleet.clusters(args[0])
                    .taint(args[1])
                    .idempotent()
                    .failOn(Gate.STRANDED)
                    .apply()
                    .changes()
                    .forEach(change -> System.out.println(change.ref() + " " + change.result()));
        } catch (FedctlException e) {
            fail(e.getMessage());
        }
    }

    private static void fail(String message) {
        System.err.println("error: " + message);
        System.exit(1);
    }
}
