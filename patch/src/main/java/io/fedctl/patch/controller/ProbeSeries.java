package io.fedctl.patch.controller;

import io.fedctl.api.report.ProbeResult;
import io.fedctl.api.text.Durations;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.concurrent.TaskScheduler;
import io.fedctl.patch.move.TrafficProbe;
import io.fedctl.patch.run.RunContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/** The requests of one probe, each on a thread of its own, and what has come of them. */
final class ProbeSeries {
    /** Five seconds' worth. */
    private static final int PASSES_OF_A_RECOVERY = 25;

    /** Twice what fits into the timeout, so only requests that ignore an interruption can reach it. */
    private static final int MOST_UNANSWERED = 50;

    /**
     * A request that has failed.
     *
     * @param expected whether it belongs to the outage that the run is there to end
     */
    record Failure(String probe, Instant sent, Instant ended, String why, boolean expected) {}

    private record Request(TaskScheduler.Job job, Instant sent, Deadline deadline, AtomicBoolean counted) {}

    private final TrafficProbe probe;
    private final RunContext context;
    private final List<Request> running = new ArrayList<>();
    private final List<Failure> failures = new ArrayList<>();
    private boolean recovering;
    private int requests;
    private int passesInARow;
    private long lastPass;
    private Duration longestGap = Duration.ZERO;

    ProbeSeries(TrafficProbe probe, RunContext context, boolean recovering) {
        this.probe = probe;
        this.context = context;
        this.recovering = recovering;
        this.lastPass = context.scheduler().nanoTime();
    }

    /** Sends one more request, and waits for none. */
    void send() {
        running.removeIf(request -> request.job().await(Duration.ZERO));
        running.stream().filter(request -> request.deadline().hasPassed()).forEach(this::giveUp);
        Instant sent = context.clock().instant();
        AtomicBoolean counted = new AtomicBoolean();
        if (running.size() >= MOST_UNANSWERED) {
            count(sent, counted, Optional.of("too many earlier requests have not ended"));
            return;
        }
        TaskScheduler.Job job = context.scheduler().start("probe", () -> count(sent, counted, ask()));
        running.add(new Request(job, sent, context.scheduler().deadline(TrafficProbe.TIMEOUT), counted));
    }

    /** Waits until every request is answered or overdue. Like {@link #send}, it is for one thread at a time. */
    void awaitAnswers() {
        for (Request request : running) {
            if (!context.cancellation().isCancelled()
                    && !request.job().await(request.deadline().remaining())) {
                giveUp(request);
            }
        }
    }

    synchronized List<Failure> failures() {
        return List.copyOf(failures);
    }

    synchronized ProbeResult result(Predicate<Failure> inPause, int maxFailed) {
        int paused = (int) failures.stream().filter(inPause).count();
        return new ProbeResult(
                probe.name(),
                requests,
                failures.size() - paused,
                paused,
                maxFailed,
                passesInARow > 0 ? longestGap : longestGapUntilNow());
    }

    private Optional<String> ask() {
        try {
            probe.ask();
            return Optional.empty();
        } catch (Exception | AssertionError e) {
            return Optional.of(Objects.requireNonNullElse(e.getMessage(), e.toString()));
        }
    }

    private void giveUp(Request request) {
        count(
                request.sent(),
                request.counted(),
                Optional.of("no answer within " + Durations.format(TrafficProbe.TIMEOUT)));
        request.job().interrupt();
    }

    private synchronized void count(Instant sent, AtomicBoolean counted, Optional<String> error) {
        if (counted.getAndSet(true)) {
            return;
        }
        requests++;
        if (error.isPresent()) {
            failures.add(new Failure(probe.name(), sent, context.clock().instant(), error.get(), recovering));
            passesInARow = 0;
        } else {
            longestGap = longestGapUntilNow();
            lastPass = context.scheduler().nanoTime();
            passesInARow++;
            recovering &= passesInARow < PASSES_OF_A_RECOVERY;
        }
    }

    private Duration longestGapUntilNow() {
        return Collections.max(
                List.of(longestGap, Duration.ofNanos(context.scheduler().nanoTime() - lastPass)));
    }
}
