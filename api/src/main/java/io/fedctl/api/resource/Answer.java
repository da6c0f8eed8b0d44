package io.fedctl.api.resource;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What a read came to. Only {@link #match} opens it, so the compiler has every caller say what holds when the read has
 * failed, and nobody can take "could not see" for "not there".
 */
public sealed interface Answer<T> permits Answers.Found, Answers.Absent, Answers.Unreadable {
    static <T> Answer<T> found(T value) {
        return new Answers.Found<>(value);
    }

    /** The read succeeded, and there is no such thing. */
    static <T> Answer<T> absent() {
        return new Answers.Absent<>();
    }

    static <T> Answer<T> unreadable(ReadFailure why) {
        return new Answers.Unreadable<>(why);
    }

    /** The answer of a list that succeeded: absent if it is empty. */
    static <T> Answer<List<T>> listing(List<T> items) {
        return items.isEmpty() ? absent() : found(items);
    }

    <R> R match(Function<T, R> found, Supplier<R> absent, Function<ReadFailure, R> unreadable);

    default <R> Answer<R> map(Function<T, R> next) {
        return flatMap(value -> found(next.apply(value)));
    }

    default <R> Answer<R> flatMap(Function<T, Answer<R>> next) {
        return match(next, Answer::absent, Answer::unreadable);
    }

    /** Asks a second source unless this one found it. It is absent only if both say so. */
    default Answer<T> or(Supplier<Answer<T>> second) {
        return match(
                Answer::found,
                second,
                first -> second.get()
                        .match(
                                Answer::found,
                                () -> this,
                                other -> unreadable(first.isLasting() && !other.isLasting() ? other : first)));
    }
}
