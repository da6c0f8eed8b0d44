package io.fedctl.cli.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedctl.patch.move.CopyProgress;
import io.fedctl.patch.run.RunContext;
import java.io.BufferedWriter;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Standard output for results, and standard error for errors, warnings and progress. */
public final class Terminal implements RunContext.Listener {
    private static final Duration PROGRESS_INTERVAL = Duration.ofMillis(200);
    private static final int BOARD_LINES = 10;
    private static final String ERASE_LINE = "\r\033[K";

    private final Page out;
    private final Page err;
    private final Ttys ttys;
    private final boolean redraws;
    private final Clock clock;
    private final CopyMeter copies = new CopyMeter();
    private Instant nextProgress;
    private boolean progressShown;
    private List<String> waitingFor = List.of();
    private Set<String> told = Set.of();
    private List<String> shown = List.of();
    private int boardHeight;

    /** A terminal whose progress is paced by this clock. */
    public Terminal(OutputStream out, OutputStream err, Ttys ttys, Map<String, String> variables, Clock clock) {
        this.clock = clock;
        this.nextProgress = clock.instant().plus(PROGRESS_INTERVAL);
        boolean capable = !"dumb".equals(variables.get("TERM"));
        this.out = new Page(new BufferedWriter(new OutputStreamWriter(out, UTF_8)), ttys.out(), variables);
        this.err = new Page(new BufferedWriter(new OutputStreamWriter(err, UTF_8)), ttys.err(), variables);
        this.ttys = ttys;
        this.redraws = capable && ttys.err();
    }

    public Page out() {
        return out;
    }

    public Ttys ttys() {
        return ttys;
    }

    /** Prints an error. The server's own errors start as they do in kubectl. */
    public void error(String message) {
        say(Colour.RED, message.startsWith("Error from server") ? message : "error: " + message);
    }

    @Override
    public void warning(String message) {
        say(Colour.YELLOW, "Warning: " + message);
    }

    @Override
    public void status(String message) {
        say(Colour.PLAIN, message);
    }

    @Override
    public synchronized void progress(int done, int total) {
        if (done == total) {
            flush();
        } else if (redraws && !clock.instant().isBefore(nextProgress)) {
            err.verbatim("\r" + done + "/" + total + " written");
            err.writer().flush();
            progressShown = true;
            nextProgress = clock.instant().plus(PROGRESS_INTERVAL);
        }
    }

    /** On a terminal, a few lines that are redrawn in place. Elsewhere, a line for each that is new. */
    @Override
    public synchronized void waiting(List<String> lines) {
        waitingFor = lines;
        if (redraws) {
            redraw();
        } else {
            lines.stream().filter(line -> !told.contains(line)).forEach(line -> status("waiting for " + line));
            told = lines.isEmpty() ? told : Set.copyOf(lines);
        }
    }

    @Override
    public synchronized void copying(CopyProgress progress) {
        Optional<String> forLog = copies.update(progress, clock.instant());
        if (redraws) {
            redraw();
        } else {
            forLog.ifPresent(this::status);
        }
    }

    /** Whether stderr is a terminal on which lines can be redrawn. */
    public boolean redraws() {
        return redraws;
    }

    /** Where lines can be redrawn, keeps these below the messages in place of the last ones. */
    synchronized void show(List<String> lines) {
        shown = lines;
        redraw();
    }

    private void redraw() {
        flush();
        drawBoard();
    }

    /** Wrapping is off meanwhile, so that each line takes one row and can be erased. */
    private void drawBoard() {
        if (!redraws
                || (waitingFor.isEmpty() && shown.isEmpty() && copies.lines().isEmpty())) {
            return;
        }
        List<String> board = new ArrayList<>(shown);
        copies.lines().stream().limit(BOARD_LINES).forEach(line -> board.add("  " + line));
        waitingFor.stream().limit(BOARD_LINES).forEach(line -> board.add("  waiting for " + line));
        if (waitingFor.size() > BOARD_LINES) {
            board.add("  and " + (waitingFor.size() - BOARD_LINES) + " more");
        }
        err.verbatim("\033[?7l");
        board.forEach(line -> err.line(Colour.CYAN, err.fit(line)));
        err.verbatim("\033[?7h");
        err.writer().flush();
        boardHeight = board.size();
    }

    public synchronized void flush() {
        if (boardHeight > 0) {
            err.verbatim("\033[" + boardHeight + "A\r\033[J");
            boardHeight = 0;
        }
        if (progressShown) {
            err.verbatim(ERASE_LINE);
            progressShown = false;
        }
        err.writer().flush();
        out.writer().flush();
    }

    Page err() {
        return err;
    }

    private synchronized void say(Colour colour, String message) {
        flush();
        err.line(colour, message);
        err.writer().flush();
        drawBoard();
    }
}
