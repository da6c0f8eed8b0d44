package io.fedctl.cli.view;

import static java.util.Comparator.comparing;

import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Words;
import io.fedctl.patch.move.CopyProgress;
import io.fedctl.patch.move.RollEvent;
import io.fedctl.patch.run.RunContext;
import java.io.StringWriter;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A running roll on stderr. A terminal gets a board that is redrawn in place, and anything else a timestamped line an event. */
public final class RollBoard implements RunContext.Listener, Consumer<RollEvent>, AutoCloseable {
    /** A cluster's latest news, and when its phase began. For one that is done, the time that its step took. */
    private record Row(RollEvent event, Instant stepBegan, Instant phaseBegan) {}

    private static final List<String> HEADINGS = List.of("CLUSTER", "STEP", "PHASE", "TIME", "WAITING FOR");
    private static final int MOST_ROWS = 14;

    private final Terminal terminal;
    private final Clock clock;
    private final Map<String, Row> rows = new LinkedHashMap<>();
    private final ScheduledExecutorService ticker = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread thread = new Thread(work, "fedctl-board");
        thread.setDaemon(true);
        return thread;
    });
    private int steps;
    private volatile boolean leaseIsRenewed = true;

    public RollBoard(Terminal terminal, Clock clock) {
        this.terminal = terminal;
        this.clock = clock;
    }

    @Override
    public synchronized void accept(RollEvent event) {
        Row last = rows.get(event.cluster());
        boolean entered = last == null || last.event().phase() != event.phase();
        if (rows.isEmpty() && terminal.redraws()) {
            var unused = ticker.scheduleAtFixedRate(this::draw, 1, 1, TimeUnit.SECONDS);
        }
        steps = event.steps();
        rows.put(
                event.cluster(),
                new Row(
                        event,
                        last == null || last.event().phase() == RollEvent.Phase.PENDING
                                ? event.time()
                                : last.stepBegan(),
                        last == null || entered ? event.time() : last.phaseBegan()));
        if (terminal.redraws()) {
            draw();
        } else if (entered || !event.waitingFor().isEmpty()) {
            status("cluster/" + event.cluster() + " " + event.phase()
                    + (event.step() > 0
                            ? " (step " + event.step() + " of " + Math.max(event.step(), event.steps()) + ")"
                            : "")
                    + (event.waitingFor().isEmpty() ? "" : ": waiting for " + event.waitingFor()));
        }
    }

    @Override
    public void status(String message) {
        terminal.status(terminal.redraws() ? message : clock.instant().truncatedTo(ChronoUnit.SECONDS) + " " + message);
    }

    @Override
    public void warning(String message) {
        terminal.warning(message);
    }

    @Override
    public void leaseRenewal(boolean succeeded) {
        leaseIsRenewed = succeeded;
    }

    public boolean leaseIsRenewed() {
        return leaseIsRenewed;
    }

    @Override
    public void copying(CopyProgress progress) {
        terminal.copying(progress);
    }

    @Override
    public synchronized void close() {
        ticker.shutdown();
        terminal.show(List.of());
    }

    /** A large fleet shows the clusters around the present step. */
    private synchronized void draw() {
        if (ticker.isShutdown()) {
            return;
        }
        List<Row> all = rows.values().stream()
                .sorted(comparing(row -> row.event().phase() == RollEvent.Phase.DONE
                        ? 0
                        : row.event().phase() == RollEvent.Phase.PENDING ? 2 : 1))
                .toList();
        int done = (int) all.stream()
                .filter(row -> row.event().phase() == RollEvent.Phase.DONE)
                .count();
        int first = Math.max(0, Math.min(done - 2, all.size() - MOST_ROWS));
        List<Row> shown = all.subList(first, Math.min(all.size(), first + MOST_ROWS));
        StringWriter text = new StringWriter();
        Table.of(HEADINGS, shown.stream().map(this::cells)).print(new Page(text, false, Map.of()));
        text.append(done + " of " + Words.count(all.size(), "cluster") + " done"
                + (shown.size() < all.size() ? "; " + (all.size() - shown.size()) + " not shown" : ""));
        terminal.show(text.toString().lines().toList());
    }

    private List<String> cells(Row row) {
        RollEvent event = row.event();
        Duration time =
                switch (event.phase()) {
                    case PENDING -> Duration.ZERO;
                    case DONE -> Duration.between(row.stepBegan(), row.phaseBegan());
                    default -> Duration.between(row.phaseBegan(), clock.instant());
                };
        return List.of(
                event.cluster(),
                event.step() == 0 ? "-" : event.step() + "/" + Math.max(event.step(), steps),
                event.phase().toString(),
                time.toSeconds() < 1 ? "-" : Durations.format(time.truncatedTo(ChronoUnit.SECONDS)),
                event.waitingFor().isEmpty() ? "-" : event.waitingFor());
    }
}
