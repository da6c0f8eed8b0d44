package io.fedctl.patch.copy;

import io.fedctl.api.FedctlException;
import io.fedctl.karmada.copy.CopyPass;
import io.fedctl.karmada.copy.PassResult;
import io.fedctl.patch.copy.MoverPod.Survey;
import io.fedctl.patch.move.CopyProgress;
import io.fedctl.patch.move.CopyProgress.Step;
import io.fedctl.patch.run.RunContext;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One pass that writes.
 *
 * <ol>
 *   <li>Copy the files whose size or time differs, and flush the target. A warm pass ends here.
 *   <li>Compare every file by checksum. A rehearsal ends here, and so does a final pass that finds both sides equal.
 *   <li>Otherwise a write has kept its file's size and time, or a hard link was broken: copy by checksum, and compare again.
 * </ol>
 */
final class RsyncPass {
    /** SELinux labels belong to the node. Naming one attribute turns off rsync's own rule for {@code system.*}. */
    private static final List<String> ALWAYS = List.of(
            "--archive",
            "--hard-links",
            "--acls",
            "--xattrs",
            "--numeric-ids",
            "--delete",
            "--filter=-x security.selinux",
            "--filter=-x system.*",
            "--outbuf=line");

    /** In place, a file needs no room for a second copy and a cut loses nothing. Compressed, a hole costs almost nothing. */
    private static final List<String> COPY = List.of("--inplace", "--sparse", "--compress", "--compress-level=1");

    private static final String BY_NANOSECOND = "--modify-window=-1";
    private static final String BY_CHECKSUM = "--checksum";

    /** A workload's own writes change the target too, so a change alone does not show that the copy will ever end. */
    private static final int MOST_TRIES_WITHOUT_GROWTH = 10;

    private final RunContext context;
    private final CopyPass pass;
    private final Mover.Supervisor supervisor;
    private final MoverPod source;
    private final MoverPod target;
    private final boolean last;
    private long total;
    private long sent;
    private long lastWork;

    RsyncPass(RunContext context, CopyPass pass, Mover.Supervisor supervisor, MoverPod source, MoverPod target) {
        this.context = context;
        this.pass = pass;
        this.supervisor = supervisor;
        this.source = source;
        this.target = target;
        this.last = pass.kind() == CopyPass.Kind.FINAL;
    }

    PassResult run() throws IOException, InterruptedException, Refusal {
        long began = context.scheduler().nanoTime();
        try {
            Survey original = source.survey();
            total = original.bytes();
            Survey copy = copy(BY_NANOSECOND);
            if (pass.kind() != CopyPass.Kind.WARM && differences(original, copy).isPresent() && last) {
                repair(original);
            }
            return new PassResult.Copied(
                    total, sent, since(began), last, last ? Optional.of(original.lastChange()) : Optional.empty());
        } finally {
            show(Step.ENDED, 0, began);
        }
    }

    private void repair(Survey original) throws IOException, InterruptedException, Refusal {
        supervisor.requireStillDue();
        target.unlinkShared();
        Optional<String> left = differences(original, copy(BY_CHECKSUM));
        if (left.isPresent()) {
            throw new Refusal("the claim " + pass.claim()
                    + " still differs after its copy; does something else write to it? " + left.get());
        }
    }

    /** A try that is cut is followed by another at once, for as long as each leaves the target changed. */
    private Survey copy(String comparison) throws IOException, InterruptedException, Refusal {
        long began = context.scheduler().nanoTime();
        Survey afterCut = null;
        int withoutGrowth = 0;
        while (true) {
            try {
                rsync(
                        Step.COPYING,
                        began,
                        Stream.concat(COPY.stream(), Stream.of(comparison)).toList());
                return target.flush();
            } catch (IOException cut) {
                Survey now = target.survey();
                withoutGrowth = afterCut == null || now.bytes() > afterCut.bytes() ? 0 : withoutGrowth + 1;
                if (now.equals(afterCut) || withoutGrowth == MOST_TRIES_WITHOUT_GROWTH) {
                    throw cut;
                }
                afterCut = now;
                supervisor.progress(Math.min(now.bytes(), total), total);
                show(Step.COPYING, Math.min(now.bytes(), total), began);
            }
        }
    }

    /** rsync exits with 0 whatever it finds, so anything that it prints counts. It does not see links that only the target has. */
    private Optional<String> differences(Survey original, Survey copy)
            throws IOException, InterruptedException, Refusal {
        Messages listed = rsync(
                Step.VERIFYING, context.scheduler().nanoTime(), List.of(BY_CHECKSUM, "--dry-run", "--itemize-changes"));
        return !listed.isEmpty()
                ? Optional.of(listed.toString())
                : Optional.of("the target has more hard links").filter(unused -> copy.links() > original.links());
    }

    private Messages rsync(Step step, long began, List<String> options)
            throws IOException, InterruptedException, Refusal {
        Relay relay = new Relay(source, target);
        int status;
        try {
            status = relay.run(
                    Stream.concat(ALWAYS.stream(), options.stream()).toList(),
                    supervisor,
                    () -> report(step, began, relay));
        } catch (IOException cut) {
            relay.messages().refuseIfLasting(pass);
            throw cut;
        } finally {
            sent += relay.carried();
        }
        if (status != 0) {
            relay.messages().refuseIfLasting(pass);
            if (last || !Relay.RAN_TO_END.contains(status)) {
                throw new FedctlException("rsync exited with status " + status + ": " + relay.messages());
            }
        }
        return relay.messages();
    }

    /** Both ends read all that is compared, one after the other or together. */
    private synchronized void report(Step step, long began, Relay relay) {
        long read = relay.readAtSource() + relay.readAtTarget();
        long done = Math.min(total, step == Step.VERIFYING ? read / 2 : relay.readAtSource());
        if (read + relay.carried() != lastWork) {
            lastWork = read + relay.carried();
            supervisor.progress(done, total);
        }
        show(step, done, began);
    }

    private void show(Step step, long done, long began) {
        context.listener()
                .copying(new CopyProgress(
                        pass.workload().namespace(), pass.claim(), pass.to(), step, done, total, since(began)));
    }

    private Duration since(long nanoTime) {
        return Duration.ofNanos(context.scheduler().nanoTime() - nanoTime);
    }
}
