package io.fedctl.patch.run;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Cordon;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Notes;
import io.fedctl.api.edit.SharedCordons;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Json;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The cordon of a user who may come second. A plain cordon has no note that tells whose it is, so the user's history does: if
 * fedctl set it and they did not, it gets a note of theirs, and the first user's {@code undo} leaves it.
 */
public final class SecondCordon {
    private static final Duration REMEMBERED_FOR = Duration.ofDays(30);
    private static final int MOST_RUNS = 200;

    private final RunContext context;
    private final TaintAttribution stamp;
    /** By uid, whether the latest run that closed or opened the object was this user's, and closed it. */
    private final Map<String, Boolean> closedByUser = new HashMap<>();

    private @Nullable Iterator<Report> unread;

    public SecondCordon(RunContext context, TaintAttribution stamp) {
        this.context = context;
        this.stamp = stamp;
    }

    public Edit on(Platform platform) {
        Edit cordon = platform.cordon().on(stamp);
        if (!(platform.cordon() instanceof Cordon.ByTaint byTaint)
                || context.history() == null
                || context.fleet().origin().offline()) {
            return cordon;
        }
        Taint taint = byTaint.taint();
        return object -> {
            Change change = cordon.apply(object);
            return change.needsWrite()
                            || Notes.of(object).on(taint).isPresent()
                            || !isTaintedByFedctl(object)
                            || isUsers(object, taint)
                    ? change
                    : SharedCordons.note(change, taint, stamp);
        };
    }

    /** What another tool has set, no {@code undo} can remove. */
    private static boolean isTaintedByFedctl(Resource object) {
        return object.at("metadata", "managedFields")
                .valueStream()
                .anyMatch(entry -> Json.text(entry, "manager").equals("fedctl")
                        && entry.at("/fieldsV1/f:spec").has("f:taints"));
    }

    private synchronized boolean isUsers(Resource object, Taint cordon) {
        if (unread == null) {
            unread = requireNonNull(context.history())
                    .since(context.clock().instant().minus(REMEMBERED_FOR), warning -> {})
                    .limit(MOST_RUNS)
                    .iterator();
        }
        while (!closedByUser.containsKey(object.uid()) && unread.hasNext()) {
            Report run = unread.next();
            for (Report.Entry entry : run.changes()) {
                boolean closed = cordon.isAmong(entry.transition().after().taints());
                if (entry.mayHaveChanged()
                        && closed != cordon.isAmong(entry.transition().before().taints())) {
                    closedByUser.putIfAbsent(
                            entry.uid(), closed && run.user().equals(stamp.by().get()));
                }
            }
        }
        return closedByUser.getOrDefault(object.uid(), false);
    }
}
