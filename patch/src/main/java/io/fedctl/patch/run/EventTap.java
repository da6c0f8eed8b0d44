package io.fedctl.patch.run;

import io.fedctl.patch.move.CopyProgress;
import io.fedctl.patch.move.MoveEvent;
import java.util.List;
import java.util.function.Consumer;

/** Passes everything on to a listener, and the moves to a consumer as well. */
public record EventTap(RunContext.Listener listener, Consumer<MoveEvent> events) implements RunContext.Listener {
    @Override
    public void progress(int done, int total) {
        listener.progress(done, total);
    }

    @Override
    public void status(String message) {
        listener.status(message);
    }

    @Override
    public void warning(String message) {
        listener.warning(message);
    }

    @Override
    public void waiting(List<String> lines) {
        listener.waiting(lines);
    }

    @Override
    public void leaseRenewal(boolean succeeded) {
        listener.leaseRenewal(succeeded);
    }

    @Override
    public void copying(CopyProgress progress) {
        listener.copying(progress);
    }

    @Override
    public void move(MoveEvent event) {
        listener.move(event);
        events.accept(event);
    }
}
