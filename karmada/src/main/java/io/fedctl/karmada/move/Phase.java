package io.fedctl.karmada.move;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import java.util.Optional;

/** Where a binding stands, by the two annotations that fedctl keeps on it. {@code docs/architecture.md} has the diagram. */
public sealed interface Phase {
    /** No drain has left a mark on it. */
    record Home() implements Phase {}

    /** It has left some clusters, and knows the way back. */
    record Away(MovedFrom record) implements Phase {}

    /** It is on its way. The move's stage says how far. */
    record Moving(Move move) implements Phase {}

    /** A record is damaged or from a later release. It is left as it is, and the binding is not moved. */
    record Unreadable(Cause why) implements Phase {}

    static Phase of(Binding binding) {
        return binding.isMarked()
                ? binding.parsed(Phase.class, each -> Optional.of(read(each))).orElseThrow()
                : new Home();
    }

    private static Phase read(Binding binding) {
        if (CopyRecord.isOn(binding) && CopyRecord.of(binding).isEmpty()) {
            return new Unreadable(new Cause.LaterRecord(CopyRecord.ANNOTATION));
        }

        JsonNode moving = Records.read(binding, Move.ANNOTATION);
        JsonNode movedFrom = Records.read(binding, MovedFrom.ANNOTATION);
        Optional<Cause> unreadable = Records.whyUnreadable(binding, Move.ANNOTATION, moving)
                .or(() -> Records.whyUnreadable(binding, MovedFrom.ANNOTATION, movedFrom));
        if (unreadable.isPresent()) {
            return new Unreadable(unreadable.get());
        }
        Optional<Move> move = Move.of(binding, moving);
        if (move.isPresent()) {
            return new Moving(move.get());
        }
        MovedFrom record = MovedFrom.fromJson(movedFrom);
        return record.departures().isEmpty() ? new Home() : new Away(record);
    }
}
