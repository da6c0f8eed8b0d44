package io.fedctl.cli.flags;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Result;
import io.fedctl.api.plan.LabelPolicy;
import io.fedctl.api.plan.TaintPlan;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.ReportJson;
import io.fedctl.api.text.Source;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.Terminal;
import io.fedctl.kube.UserFiles;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The flags of {@code apply} and {@code diff}, which name plans or a Report. */
public final class PlanFlags {
    /** What the files hold. */
    public interface Input {
        ChangeRequest requestOn(FleetClient fleet);
    }

    /** A dry run's Report. */
    public record Approved(Report report) implements Input {
        @Override
        public ChangeRequest requestOn(FleetClient fleet) {
            return fleet.replay(report);
        }
    }

    private static final Pattern PLAN_FILE = Pattern.compile("[^.].*\\.(yaml|yml|json)|Clusterfile");

    @Option(
            names = {"-f", "--filename"},
            order = 1,
            paramLabel = "FILE",
            description = "A file, a folder of them, or - for stdin. May be repeated.")
    List<String> files = new ArrayList<>();

    @Option(
            names = "--prune",
            order = 2,
            description = "Remove the taints that a plan added earlier and no longer lists.")
    boolean prune;

    @Option(
            names = "--label-policy",
            order = 3,
            paramLabel = "POLICY",
            description = "For RKE files: enforce (the default) or rancher.")
    String labelPolicy = "enforce";

    @Option(
            names = "--ignore-not-found",
            order = 4,
            description = "A name in a plan that does not exist is only a warning.")
    boolean ignoreNotFound;

    public Input read(Invocation invocation) {
        if (files.isEmpty() || files.contains("")) {
            throw new FedctlException("name a plan or a report with -f FILE");
        }
        LabelPolicy policy = LabelPolicy.parse(labelPolicy);
        List<TaintPlan> plans = new ArrayList<>();
        for (String file : files) {
            boolean folder = Files.isDirectory(Path.of(file));
            int before = plans.size();
            for (Source source : folder ? filesIn(Path.of(file)) : List.of(invocation.read(file))) {
                Optional<Report> report = folder || files.size() > 1 ? Optional.empty() : ReportJson.read(source);
                if (report.isPresent()) {
                    return replay(report.get(), invocation.terminal());
                }
                if (!plans.addAll(TaintPlan.read(source, policy)) && folder) {
                    invocation.terminal().warning(source.name() + " holds no plan, and is passed over");
                }
            }
            if (plans.size() == before) {
                throw new FedctlException((file.equals("-") ? "stdin" : file)
                        + " holds no TaintPlan, Report, sealer taints or RKE nodes");
            }
        }
        return fleet -> fleet.reconcile(plans, prune, ignoreNotFound);
    }

    private Input replay(Report approved, Terminal terminal) {
        if (prune) {
            throw new FedctlException("--prune is for plans; a report is applied exactly as it is");
        }
        if (approved.changes().stream()
                .anyMatch(entry -> entry.result() == Result.DRAINED || entry.result() == Result.PARTLY_DRAINED)) {
            terminal.warning(
                    "apply adds a drain's taints in one step, which evicts everything at once and waits for nothing; fedctl drain -f hands the workloads over without downtime");
        }
        if (approved.changes().stream()
                .anyMatch(entry -> entry.result() == Result.RESTORED || entry.result() == Result.PARTLY_RESTORED)) {
            terminal.warning("apply only opens the clusters of a restore; fedctl restore brings their workloads home");
        }
        return new Approved(approved);
    }

    private static List<Source> filesIn(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(file ->
                            PLAN_FILE.matcher(file.getFileName().toString()).matches() && Files.isRegularFile(file))
                    .sorted()
                    .map(UserFiles::read)
                    .toList();
        } catch (IOException e) {
            throw UserFiles.failure("read", folder, e);
        }
    }
}
