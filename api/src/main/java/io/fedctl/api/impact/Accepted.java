package io.fedctl.api.impact;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Words;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the gates are to let pass. Nothing here lets a stranded workload pass.
 *
 * @param unknown whether a workload that cannot be judged passes
 */
public record Accepted(Set<Risk.Type> risks, boolean unknown) {
    public static final Accepted NOTHING = new Accepted(Set.of(), false);
    public static final Accepted EVERYTHING = new Accepted(Set.of(Risk.Type.values()), true);

    public Accepted {
        risks = Set.copyOf(risks);
    }

    /** Reads words such as {@code no-room} and {@code unknown}. Any other word is an error. */
    public static Accepted of(List<String> words) {
        List<String> known = EVERYTHING.words();
        for (String word : words) {
            if (word.equals("stranded")) {
                throw new FedctlException(
                        "a stranded workload is never accepted; only drain --allow-stranded goes on and takes it down");
            }
            if (!known.contains(word)) {
                throw new FedctlException("invalid value " + Words.quote(word) + "; " + Words.suggest(word, known)
                        + "it is one of " + String.join(", ", known));
            }
        }
        return new Accepted(
                Stream.of(Risk.Type.values())
                        .filter(type -> words.contains(type.toString()))
                        .collect(toSet()),
                words.contains(Verdict.UNKNOWN.toString()));
    }

    /** The words that {@link #of} reads, in a fixed order. */
    public List<String> words() {
        return Stream.concat(risks.stream().sorted(), unknown ? Stream.of(Verdict.UNKNOWN) : Stream.empty())
                .map(Object::toString)
                .toList();
    }
}
