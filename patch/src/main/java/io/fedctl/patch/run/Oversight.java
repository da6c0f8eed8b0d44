package io.fedctl.patch.run;

import io.fedctl.api.report.Report;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.history.Archive;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Who has a say in a run, and where it is kept for others.
 *
 * @param archive the team's history beside the user's; null if the run is kept only in its context's history
 * @param user null to name the user as the fleet knows them already
 * @param approval null unless the run carries one out
 * @param confirmation is shown the planned change before the first write, and may decline it; null to ask nobody
 */
public record Oversight(
        @Nullable Archive archive,
        @Nullable ServerUser user,
        Report.@Nullable Approval approval,
        @Nullable Predicate<Report> confirmation) {
    public static final Oversight NONE = new Oversight(null, null, null, null);

    /** The same, held to an approval unless it has one already. */
    public Oversight boundTo(Report.Approval approved) {
        return approval == null ? new Oversight(archive, user, approved, confirmation) : this;
    }

    /** Who runs it. */
    public String userOn(Fleet fleet) {
        return user == null ? fleet.user() : user.get();
    }
}
