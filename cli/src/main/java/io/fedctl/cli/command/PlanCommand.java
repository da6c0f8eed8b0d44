package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Result;
import io.fedctl.api.plan.LabelPolicy;
import io.fedctl.api.plan.Reconciler;
import io.fedctl.api.plan.TaintPlan;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.ReportJson;
import io.fedctl.api.text.Source;
import io.fedctl.cli.view.Terminal;
import io.fedctl.karmada.model.Work;
import io.fedctl.kube.UserFiles;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.Replays;
import io.fedctl.patch.run.Run;
import io.fedctl.patch.run.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code apply} and {@code diff} share: reading plans or a report, and bringing the fleet in line. */
abstract class PlanCommand extends ChangeCommand {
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

    @Override
    final Work prepare(Invocation invocation) {
        if (files.isEmpty() || files.contains("")) {
            throw new FedctlException("name a plan or a report with -f FILE");
        }
        LabelPolicy policy = LabelPolicy.parse(labelPolicy);
        List<TaintPlan> plans = new ArrayList<>();
        for (String file : files) {
            boolean folder = Files.isDirectory(Path.of(file));
            int before = plans.size();
            for (Source source :
                    folder ? filesIn(Path.of(file)) : List.of(invocation.io().read(file))) {
                Optional<Report> report = folder || files.size() > 1 ? Optional.empty() : ReportJson.read(source);
                if (report.isPresent()) {
                    approved(report.get());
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
        approved(null);
        return reconcile(plans, invocation.terminal());
    }

    /** Hears which Report is to be carried out; null if the files are plans. */
    void approved(@Nullable Report report) {}

    private Work replay(Report approved, Terminal terminal) {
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
        return (context, options, stamp) -> Run.execute(
                context,
                options.withAtomic(true).withReason(options.reason().isEmpty() ? approved.reason() : options.reason()),
                Replays.apply(context.fleet(), approved, stamp, options.parallel()));
    }

    private Work reconcile(List<TaintPlan> plans, Terminal terminal) {
        return (context, options, stamp) -> Run.execute(
                context,
                options,
                new Reconciler(plans, stamp, prune, ignoreNotFound)
                        .assign(context.fleet(), terminal::warning).stream()
                                .map(each -> new Task(Found.of(each.type(), each.object()), each.edit()))
                                .toList());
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
