package io.fedctl.patch.copy;

import io.fedctl.karmada.copy.CopyPass;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What the commands of one step have said: the first few lines, and any that shows that trying again is of no use. */
final class Messages {
    private static final int KEPT = 3;
    private static final Pattern FULL =
            Pattern.compile(": (No space left on device|(Disk q|Q)uota exceeded|File too large)( \\([0-9]+\\))?$");
    private static final Pattern DENIED = Pattern.compile(
            ": (Permission denied|Operation not permitted|(Operation n|N)ot supported|Read-only file system|(Input/output|I/O) error)( \\([0-9]+\\))?$");

    private final List<String> first = new ArrayList<>();
    private String full = "";
    private String denied = "";

    synchronized void add(String line) {
        if (first.size() < KEPT) {
            first.add(line);
        }
        full = full.isEmpty() && FULL.matcher(line).find() ? line : full;
        denied = denied.isEmpty() && DENIED.matcher(line).find() ? line : denied;
    }

    synchronized boolean isEmpty() {
        return first.isEmpty();
    }

    synchronized void refuseIfLasting(CopyPass pass) throws Refusal {
        if (!full.isEmpty()) {
            throw new Refusal(
                    "the claim " + pass.claim() + " on " + pass.to() + " is full; make it larger (" + full + ")");
        }
        if (!denied.isEmpty()) {
            throw new Refusal("the claim " + pass.claim() + " cannot be copied whole (" + denied + ")");
        }
    }

    @Override
    public synchronized String toString() {
        return first.isEmpty() ? "no explanation" : String.join("; ", first);
    }
}
