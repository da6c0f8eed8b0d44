package io.fedctl.karmada.drain;

import io.fedctl.api.edit.Result;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The last word on one cluster.
 *
 * @param result empty to keep that of its last edit
 * @param error empty if all went well
 * @param advice the words that end the error, for a run that is no step of a roll
 * @param remarks warnings for the Report
 */
public record Conclusion(String cluster, Optional<Result> result, String error, String advice, List<String> remarks) {
    static Conclusion of(String cluster, Result result, List<String> remarks) {
        return new Conclusion(cluster, Optional.of(result), "", "", remarks);
    }

    static Conclusion failure(String cluster, String error, String advice) {
        return new Conclusion(cluster, Optional.empty(), error, advice, List.of());
    }

    public boolean isFailure() {
        return !error.isEmpty();
    }

    /** The same, unless there is an error. */
    public Conclusion unless(String newError, String newAdvice) {
        return newError.isEmpty() ? this : new Conclusion(cluster, Optional.empty(), newError, newAdvice, remarks);
    }

    Conclusion remarking(List<String> more) {
        return new Conclusion(
                cluster,
                result,
                error,
                advice,
                Stream.concat(remarks.stream(), more.stream()).toList());
    }
}
