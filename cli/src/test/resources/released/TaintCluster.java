import io.fedctl.api.edit.Stamp;
import io.fedctl.api.edit.TaintEdit;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.taint.TaintChanges;
import io.fedctl.patch.connect.ConnectionOptions;
import io.fedctl.patch.fleet.ApiServerFleet;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.Run;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Selection;
import java.util.List;

/**
 * Taints a cluster of the current kubeconfig context through the libraries. In Maven, depend on
 * {@code io.fedctl:fedctl-patch}; in a checkout, run:
 *
 * <pre>java -cp cli/target/fedctl.jar examples/library/TaintCluster.java foo gpu=true:NoSchedule</pre>
 */
public final class TaintCluster {
    private TaintCluster() {}

    public static void main(String[] args) {
        TaintChanges changes = TaintChanges.parse(List.of(args[1]), Platforms.KARMADA.rules());
        TaintEdit edit = new TaintEdit(changes, /* overwrite= */ false, /* idempotent= */ true, Stamp.NONE);
        Selection cluster = Selection.named(Cluster.TYPE, List.of(args[0]));

        try (Fleet fleet = ApiServerFleet.connect(ConnectionOptions.DEFAULTS)) {
            Report report = Run.execute(RunContext.of(fleet), RunOptions.DEFAULTS, cluster, edit)
                    .report();
            for (Report.Entry entry : report.changes()) {
                System.out.println((entry.ref() + " " + entry.result() + " " + entry.error()).strip());
            }
        }
    }
}
