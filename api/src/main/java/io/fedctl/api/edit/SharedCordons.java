package io.fedctl.api.edit;

import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import java.util.List;
import java.util.Optional;

/**
 * A cordon that several parties want. A cluster has one taint for all of them, so each who asks after the first is listed
 * in its note under {@code also}. Whoever set it then finds the note changed, and leaves the cluster closed.
 */
public final class SharedCordons {
    /** The owner in a roll's notes. No plan can have this name. */
    private static final String ROLL = "fedctl roll";

    private static final int MOST_LISTED = 10;

    private SharedCordons() {}

    /** The attribution of a roll, which notes the taints that it adds as its own and never touches another's note. */
    public static TaintAttribution ofRoll(TaintAttribution attribution) {
        return attribution.forPlan(ROLL);
    }

    public static boolean isOfRoll(TaintAttribution attribution) {
        return attribution.plan().equals(ROLL);
    }

    public static boolean isOfRoll(Note note, String reason) {
        return note.plan().equals(ROLL) && note.reason().equals(reason);
    }

    /** Those who have asked for a taint since it was noted. */
    public static List<String> joiners(Resource object, Taint taint) {
        return Notes.of(object).on(taint).map(Note::joiners).orElse(List.of());
    }

    /** Lists the attribution's user on a cordon that a roll or another user has noted. The change keeps its result. */
    static Change join(Change change, Taint cordon, TaintAttribution attribution) {
        Notes notes = Notes.of(change.after());
        Optional<Note> present = notes.on(cordon);
        if (present.isEmpty()
                || !present.equals(Notes.of(change.before()).on(cordon))
                || attribution.equals(TaintAttribution.NONE)) {
            return change;
        }
        String user = attribution.by().get();
        List<String> joiners = present.get().joiners();
        boolean own = present.get().by().equals(user) && !present.get().plan().equals(ROLL);
        return own || joiners.contains(user) || joiners.size() >= MOST_LISTED
                ? change
                : notes.with(List.of(present.get().joinedBy(attribution))).writeInto(change);
    }

    /** Gives a cordon that has no note one by the attribution's user, unless the notes cannot be read. The change keeps its result. */
    public static Change note(Change change, Taint cordon, TaintAttribution attribution) {
        Notes notes = Notes.of(change.after());
        Note plain = Note.of(cordon, new TaintAttribution(attribution.by(), attribution.at(), "", null, ""));
        return notes.whyUnreadable().isPresent()
                ? change
                : notes.with(List.of(plain)).writeInto(change);
    }
}
