package io.fedctl.patch.controller;

import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Words;
import io.fedctl.patch.concurrent.TaskScheduler;
import io.fedctl.patch.move.RollEvent;
import io.fedctl.patch.move.RollNotification;
import io.fedctl.patch.move.RollNotifier;
import io.fedctl.patch.run.RunContext;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Hands a roll's news to the user's notifier in the background, in order. A notifier that fails or hangs costs a warning. */
final class NotificationQueue {
    private static final Duration LONGEST_CALL = Duration.ofSeconds(30);

    /** At the end, first for the backlog and then for the last event. Together they fit into the time that a signal leaves. */
    private static final Duration PATIENCE_AT_THE_END = Duration.ofSeconds(5);

    private static final int LONGEST_TEXT = 1000;

    private final RunContext context;
    private final Optional<RollNotifier> notifier;
    private final String reason;
    private final String run;
    private final String user;
    private final Deque<RollNotification> backlog = new ArrayDeque<>();
    private final Set<String> warned = ConcurrentHashMap.newKeySet();

    /** Empty while there is nothing to send. */
    private Optional<TaskScheduler.Job> sender = Optional.empty();

    private volatile Optional<TaskScheduler.Job> call = Optional.empty();

    NotificationQueue(RunContext context, Optional<RollNotifier> notifier, String reason, String run, String user) {
        this.context = context;
        this.notifier = notifier;
        this.reason = reason;
        this.run = run;
        this.user = user;
    }

    synchronized void add(RollNotification.Type type, Optional<RollEvent> cluster, String what) {
        if (notifier.isPresent()) {
            backlog.add(event(type, cluster, what));
            sender = sender.or(() -> Optional.of(context.scheduler().start("notify", this::sendBacklog)));
        }
    }

    /** Sends the last event, which matters most, and so is not held back by a backlog. */
    void end(RollNotification.Type type, String what) {
        if (sender().filter(job -> !job.await(PATIENCE_AT_THE_END)).isPresent()) {
            warn("it has fallen behind, so " + Words.count(dropBacklog() + 1L, "event") + " may not have been sent");
            call.ifPresent(TaskScheduler.Job::interrupt);
        }
        if (notifier.isPresent()) {
            send(event(type, Optional.empty(), what), PATIENCE_AT_THE_END);
        }
    }

    private RollNotification event(RollNotification.Type type, Optional<RollEvent> cluster, String what) {
        String text = "roll " + Words.quote(reason) + ": " + what;
        return new RollNotification(
                type,
                context.clock().instant(),
                reason,
                run,
                user,
                cluster,
                text.substring(0, Math.min(text.length(), LONGEST_TEXT)));
    }

    private void sendBacklog() {
        for (Optional<RollNotification> next = take(); next.isPresent(); next = take()) {
            send(next.get(), LONGEST_CALL);
        }
    }

    private void send(RollNotification event, Duration longest) {
        TaskScheduler.Job job = context.scheduler().start("notification", () -> {
            try {
                notifier.orElseThrow().send(event);
            } catch (Exception | AssertionError e) {
                warn(Objects.requireNonNullElse(e.getMessage(), e.toString()));
            }
        });
        call = Optional.of(job);
        if (!job.await(longest)) {
            warn("it was stopped after " + Durations.format(longest));
            job.interrupt();
        }
    }

    private synchronized Optional<RollNotification> take() {
        sender = sender.filter(job -> !backlog.isEmpty());
        return Optional.ofNullable(backlog.poll());
    }

    private synchronized Optional<TaskScheduler.Job> sender() {
        return sender;
    }

    private synchronized int dropBacklog() {
        int dropped = backlog.size();
        backlog.clear();
        return dropped;
    }

    private void warn(String why) {
        if (warned.add(why)) {
            context.listener().warning("a notification failed: " + why);
        }
    }
}
