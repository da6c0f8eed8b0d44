package io.fedctl.patch.controller;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toMap;

import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.roll.Driver;
import io.fedctl.karmada.roll.LeaseTakeover;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.karmada.roll.RollRecord;
import io.fedctl.patch.run.RunContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Makes this process the driver of the roll that has a reason. */
record LeaseAcquirer(RunContext context, String reason) {
    LeaseAcquirer {
        if (reason.isBlank()) {
            throw new FedctlException(
                    "a roll needs --reason, such as a ticket's ID; its progress is stored under that name");
        }
    }

    Roll read() {
        return Roll.read(reason, context.fleet());
    }

    /** The roll once nobody drives it. */
    Roll awaitNoDriver(Roll first) {
        return new Controller(
                        context,
                        context.writer(),
                        Ledger.NONE,
                        new CommandRunner(context, (command, progress) -> Optional.empty()),
                        ProbeMonitor.none(context))
                .run(LeaseTakeover.begin(first, context.clock().instant()))
                .latest();
    }

    /**
     * Claims the clusters, and takes the lease on the first. If that fails halfway, those that joined the roll leave it again,
     * so that they stand in nobody's way.
     */
    LeaseKeeper acquire(
            Driver driver, Roll judged, List<String> clusters, UnaryOperator<Resource> note, Runnable onLoss) {
        LeaseKeeper lease = new LeaseKeeper(context, driver, judged.cluster(clusters.get(0)), note, onLoss);
        int claimed = 1;
        try {
            for (; claimed < clusters.size(); claimed++) {
                Resource seen = judged.cluster(clusters.get(claimed));
                Clock clock = context.clock();
                lease.writer().storeRecord(seen, cluster -> driver.claim(cluster, seen, false, clock.instant()));
            }
            return lease;
        } catch (FedctlException e) {
            try (lease) {
                clusters.subList(0, lease.whyLost().isEmpty() ? claimed : 0).stream()
                        .filter(not(judged.records()::containsKey))
                        .forEach(name -> context.writer().storeRecord(name, driver::forget));
            } catch (FedctlException second) {
                e.addSuppressed(second);
            }
            throw e;
        }
    }

    /** A driver that is told from every other, and that people can find. */
    static Driver driver(String user, RollRecord.Header header, List<String> names, Roll judged) {
        return new Driver(
                UUID.randomUUID().toString(),
                user + " (process " + ProcessHandle.current().pid() + " on " + machine() + ")",
                header,
                names,
                judged.fleet().values().stream().collect(toMap(Resource::name, Resource::uid)));
    }

    /** Asking for the local address instead may wait for DNS. */
    private static String machine() {
        try {
            return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
        } catch (IOException notLinux) {
            return Stream.of("HOSTNAME", "COMPUTERNAME")
                    .map(System::getenv)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse("an unnamed machine");
        }
    }
}
